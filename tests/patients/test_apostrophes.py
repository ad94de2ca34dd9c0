"""A curly apostrophe is a straight one. Release 1.0.0 told them apart, so its campaigns may hold both."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from patients import engine, models
from patients.transfer.restoring import restore
from rules.refusal import Refusal
from tests.patients.stored import Stored
from tests.patients.transfer.games import exported

STRAIGHT, CURLY = "D'Arcy", "D’Arcy"
ROT = {"kind": "disease", "dc": 10, "stages": [{"duration": "1 day"}]}


@pytest.fixture
def t(user, gm_client):
    return Stored(user, gm_client)


@pytest.fixture
def twins(t, monkeypatch):
    with monkeypatch.context() as as_it_was:
        as_it_was.setattr("rules.values.names._STRAIGHT", {})
        for name in (STRAIGHT, CURLY):
            t.do("add_character", name=name, max_health=20, groups=[f"{name} men"])
            t.do("add_crowd", name=f"{name} kin", count=2, max_health=20)
            t.do("add_ailment", name=f"{name} rot", **ROT)
    migration = import_module("patients.migrations.0004_straight_group_keys")
    migration.straighten(apps, SimpleNamespace(connection=connection))
    return t


@pytest.mark.parametrize(("saved", "typed"), [(STRAIGHT, CURLY), (CURLY, STRAIGHT), (CURLY, "d‘arcy")])
def test_either_spelling_is_the_same_name(t, saved, typed):
    t.do("add_character", name=saved, max_health=20)
    t.do("add_crowd", name=f"{saved} kin", count=2, max_health=20)
    t.do("add_ailment", name=f"{saved} rot", **ROT)
    t.do("damage", patients=[saved, typed, f"{typed} kin 2"], amount=3)
    assert [one.health for one in t.game.cast.everyone()] == [17, 20, 17]
    t.do("expose", patient=typed, ailment=f"{typed} rot", dice={f"{typed}:save": [1]})
    assert len(t[saved].cases) == 1
    for command, fields in (
        ("add_character", {"name": typed, "max_health": 9}),
        ("add_character", {"name": f"{typed} kin 1", "max_health": 9}),
        ("add_ailment", {"name": f"{typed} rot", **ROT}),
    ):
        with pytest.raises(Refusal, match="already"):
            t.do(command, **fields)


def test_each_twin_is_reached_by_their_own_spelling(twins):
    twins.do("damage", patients=[STRAIGHT, CURLY], amount=1)
    twins.do("damage", patients=[CURLY, f"{CURLY} kin 1", f"{STRAIGHT} kin 2"], amount=2)
    assert [one.health for one in twins.game.cast.everyone()] == [19, 20, 18, 17, 18, 20]
    twins.do("edit_ailment", ailment=f"{CURLY} rot", dc=30)
    library = twins.game.library
    assert [library.ailments[library.ailment_number(f"{name} rot")].dc for name in (STRAIGHT, CURLY)] == [10, 30]


def test_an_import_updates_the_twin_that_it_spells(twins):
    twins.do("edit_character", name=CURLY, equipment=["lamp"])
    for name, health in ((STRAIGHT, 30), (CURLY, 40)):
        assert twins.api("POST", "/import", f"name,hp,gear\n{name},{health},rope".encode()).status_code == 200
    sheets = [(twins[name].max_health, twins[name].equipment) for name in (STRAIGHT, CURLY)]
    assert sheets == [(30, ["rope"]), (40, ["lamp", "rope"])]


def test_twin_groups_are_one(twins):
    assert len(engine.load(twins.campaign).cast.group(f"{CURLY} kin")) == 4
    assert not models.Character.objects.filter(group_keys__contains="’").exists()


def test_twins_come_back_by_undo_and_from_an_export(twins, user):
    before = twins.state
    twins.do("edit_character", name=CURLY, new_name="Young D'Arcy")
    twins.do("remove_character", patient=STRAIGHT)
    copy = restore(user, exported(twins.campaign))
    for campaign in (twins.campaign, copy):
        for _ in range(2):
            engine.run(campaign.pk, {"do": "undo"})
    assert twins.state == before
    assert engine.load(copy, everyone=True).cast.everyone() == before[-1]
