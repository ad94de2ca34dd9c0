"""Decisions in an outbreak: precautions (X3), exposed nurses, shared diagnoses and the cured (J4)."""

import pytest

from rules import events as e
from rules.odds.census import Census
from tests.rules.table import TOOLS, Table

CAUGHT = {"Rot:transmission": [{"hits": 3}], "Mira:resist": [{"hits": 0}]}


def ward(**settings):
    t = Table(**settings)
    t.add_pool_ailment(vectors=["airborne"], mortality=0, symptoms=["fever"])
    t.add("Mira", medicine_ranks=3, equipment=TOOLS, sup=9)
    t.do("add_crowd", name="Miner", count=3, max_health=20)
    t.infect("Miner 1", "Rot")
    return t


@pytest.mark.parametrize("exposed", [False, True])
def test_a_nurse_catches_it_only_if_exposed(exposed):
    t = ward()
    t.do("add_order", healer="Mira", group="Miner", action="treat_symptoms", exposed=exposed)
    t.advance("1 day", CAUGHT)
    assert t.ailments("Mira") == (["Rot"] if exposed else [])


def test_an_exposed_nurse_brings_it_to_the_ward_until_the_nursing_ends():
    t = ward()
    t.do("end_case", patient="Miner 1", ailment="Rot")
    t.infect("Mira", "Rot")
    t.do("nurse", healers=["Mira"], group="Miner", exposed=True)
    t.advance("1 day", {"Rot:transmission": [{"hits": 0}]})
    assert [event.who.name for event in t.events(e.Exposed)] == ["Miner 2", "Miner 3"]
    t.do("end_nursing", group="Miner")
    t.advance("1 day")
    assert not t.events(e.Exposed)


@pytest.mark.parametrize("shared", [False, True])
def test_one_diagnosis_serves_the_cases_of_now_and_of_later(shared):
    t = ward(shared_diagnosis=shared)
    t.add("Stranger")
    t.infect("Miner 2", "Rot")
    t.treat("diagnose", {"Mira:check": [{"hits": 6}]}, patient="Miner 1", ailment="Rot")
    for name in ("Miner 3", "Stranger"):
        t.infect(name, "Rot")
    known = [bool(t.case(name, "Rot").diagnosed_by) for name in ("Miner 1", "Miner 2", "Miner 3", "Stranger")]
    assert known == [True, shared, shared, False]


def test_precautions_add_dice_against_the_vectors_at_large():
    t = ward()
    t.edit("Miner 2", precautions={"air": 1, "vermin": 5})
    t.do("add_order", healer="Mira", group="Miner", action="cure", exposed=True)
    t.do("take_measures", group="Miner", precautions=2, healer="Mira", per_day=4)
    assert {(order.per_day, order.exposed) for order in t["Mira"].orders} == {(4, True)}
    t.advance("1 day", {"Miner 2:resist": [6] * 6, "Miner 3:resist": [6] * 5, "Mira:resist": [6] * 5})
    t.do("drop_precautions", group="Miner")
    assert t["Miner 2"].precautions == t["Mira"].precautions == {}


def test_precautions_against_nothing_are_refused():
    t = ward()
    t.do("end_case", patient="Miner 1", ailment="Rot")
    t.refused("not_applicable", "take_measures", group="Miner", precautions=2)
    t.refused("invalid", "take_measures", group="Miner")


def test_the_cured_are_counted_apart():
    t = ward()
    t.infect("Miner 2", "Rot")
    t.treat("diagnose", {"Mira:check": [{"hits": 6}]}, patient="Miner 1", ailment="Rot")
    t.treat("cure", {"Mira:check": [{"hits": 6}]}, patient="Miner 1", ailment="Rot")
    t.do("end_case", patient="Miner 2", ailment="Rot")
    counts = Census("Miner", t.game.cast.group("Miner")).at(t.time)
    assert counts == {"well": 1, "sick": 0, "recovered": 1, "cured": 1, "dead": 0}
