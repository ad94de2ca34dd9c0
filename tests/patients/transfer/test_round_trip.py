import codecs
import gzip
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from campaigns import tokens
from campaigns.access import campaigns_of
from campaigns.models import Campaign
from campaigns.rows import number_in
from patients import engine
from patients.engine import documents
from patients.gm import demo
from patients.models import Entry, Record
from patients.transfer import exporting, parts, reading, writing
from patients.transfer.restoring import restore
from tests.factories import UserFactory
from tests.patients.transfer.games import document, exported, played, state
from tests.rules import random_games


def journal_rows(campaign):
    entries = Entry.objects.filter(campaign=campaign).order_by("id")
    records = Record.objects.filter(entry__campaign=campaign).order_by("entry_id", "character")
    return (
        [(entry.number, entry.event_count, documents.events(entry.preview)) for entry in entries],
        [(number_in(one.entry_id), number_in(one.character), documents.events(one.events)) for one in records],
    )


def test_a_restored_campaign_holds_the_same(campaign):
    owner = UserFactory()
    copy = restore(owner, exported(campaign))
    assert document(copy) == document(campaign)
    assert journal_rows(copy) == journal_rows(campaign)
    assert list(copy.members.values_list("user", "owner")) == [(owner.pk, True)]


def test_a_restored_campaign_redoes_undoes_and_plays_on_the_same(user, campaign):
    copy = restore(user, exported(campaign))
    undos = [{"do": "undo"}] * (campaign.head + 1)
    for fields in [{"do": "redo"}, *undos, *[{"do": "redo"}] * campaign.head, {"do": "advance", "by": "2 days"}]:
        rolls = [engine.run(one.pk, fields).game.dice.rolls for one in (campaign, copy)]
        assert rolls[0] == rolls[1]
        assert state(copy) == state(campaign)
    assert rolls[0]


def test_the_parts_of_an_advance_still_undo_as_one(user, campaign):
    time = campaign.time
    first = engine.run(campaign.pk, {"do": "advance", "by": "1 minute"})
    engine.run(campaign.pk, {"do": "advance", "by": "1 minute"}, continues=first.campaign.head)
    assert engine.run(restore(user, exported(campaign)).pk, {"do": "undo"}).game.time == time


@pytest.mark.once
@pytest.mark.parametrize("rules", random_games.RULES)
@settings(max_examples=8, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_whatever_was_played_restores(user, rules, data):
    """A restore checks every state that undo and redo lead to, so one export covers the whole game."""
    undos = [{"do": "undo"}] * data.draw(st.integers(0, 8))
    campaign = played(user, rules, [*data.draw(random_games.games(rules, 40)), *undos])
    copy = restore(user, exported(campaign))
    assert document(copy) == document(campaign)
    for one in (campaign, copy):
        engine.run(one.pk, {"do": "advance", "by": "1 hour", "through": True})
    assert state(copy) == state(campaign)


def test_an_export_of_version_1_restores(user, campaign):
    export = document(campaign)
    assert export["version"] == 3
    assert state(restore(user, json.dumps(export | {"version": 1}).encode())) == state(campaign)


def test_an_export_from_before_a_shelf_was_added_restores(user):
    campaign = engine.create(user, "Old", "pf2e")
    export = document(campaign)
    assert export["library"].pop("powers") == {}
    assert state(restore(user, json.dumps(export).encode())) == state(campaign)


@pytest.mark.parametrize("rules", random_games.RULES)
def test_a_new_campaign_restores(user, rules):
    campaign = engine.create(user, "Empty", rules)
    assert document(restore(user, exported(campaign))) == document(campaign)


@pytest.mark.parametrize("rules", demo.RULE_SETS)
def test_the_demo_restores(user, rules):
    campaign = demo.create(user, rules)
    assert document(restore(user, exported(campaign))) == document(campaign)


def test_an_export_saved_again_by_another_program_restores(user, campaign):
    text = json.dumps(document(campaign), sort_keys=True, indent=2).replace("\n", "\r\n")
    assert state(restore(user, codecs.BOM_UTF8 + text.encode())) == state(campaign)


def test_the_size_of_a_batch_changes_nothing(campaign, monkeypatch):
    whole = exported(campaign)
    monkeypatch.setattr(reading, "MOST_EVENTS", 3)
    assert exported(campaign) == whole


@pytest.mark.django_db(transaction=True)
def test_a_command_during_an_export_does_not_wait_and_is_not_in_it(user, campaign, monkeypatch):
    def play():
        engine.run(campaign.pk, {"do": "advance", "by": "5 minutes"})
        connection.close()

    def interrupted(one):
        monkeypatch.undo()
        with ThreadPoolExecutor() as other:
            other.submit(play).result()
        return exporting._steps(one)

    before = exported(campaign)
    monkeypatch.setattr(exporting, "_steps", interrupted)
    assert exported(campaign) == before != exported(campaign)


@pytest.mark.parametrize("chunk", [30, 37, 1000])
def test_where_a_file_is_cut_for_reading_changes_nothing(user, campaign, monkeypatch, chunk):
    text = json.dumps(document(campaign) | {"campaign": document(campaign)["campaign"] | {"name": '🐛 "]}'}}, indent=1)
    monkeypatch.setattr(parts, "CHUNK", chunk)
    assert document(restore(user, gzip.compress(text.encode()))) == json.loads(text)


def test_a_restore_that_was_killed_is_nobodys_and_is_cleared_away(user, campaign, monkeypatch):
    whole = exported(campaign)
    with monkeypatch.context() as killed, pytest.raises(SystemExit):
        killed.setattr(writing, "_batches", lambda *_: sys.exit())
        restore(user, whole)
    assert list(campaigns_of(user)) == [campaign]
    monkeypatch.setattr(writing, "ABANDONED", timedelta(0))
    monkeypatch.setattr(writing, "MOST_ROWS", 2)
    copy = restore(user, whole)
    assert set(Campaign.objects.all()) == {campaign, copy}
    assert exported(copy) == whole


def test_the_api_exports_and_restores(client, user, campaign):
    headers = {"Authorization": f"Bearer {tokens.issue(user, 'test')}"}
    body = client.get(f"/api/campaigns/{campaign.pk}/export", headers=headers).getvalue()
    made = client.post("/api/restore", body, "application/json", headers=headers)
    assert made.status_code == 201
    assert state(Campaign.objects.get(pk=made.json()["id"])) == state(campaign)
    refused = client.post("/api/restore", body[:-9], "application/json", headers=headers)
    assert (refused.status_code, refused.json()["error"]) == (400, "invalid")


def test_an_export_holds_nothing_of_players_links(client, user, campaign):
    before, headers = exported(campaign), {"Authorization": f"Bearer {tokens.issue(user, 'test')}"}
    link = client.post(
        f"/api/campaigns/{campaign.pk}/player-links", {"character": "Bram"}, "application/json", headers=headers
    )
    assert link.status_code == 201
    assert exported(campaign) == before


@pytest.mark.parametrize(("rules", "remedy"), [("pf2e", "Heal"), ("dnd5e", "Cure Wounds")])
def test_stocks_wards_bodies_the_schedule_a_journey_and_a_fight_restore(user, rules, remedy):
    campaign = engine.create(user, "Everything", rules, "1")
    ailments = [entry.name for entry in engine.load(campaign).library.ailments.values()][:3]
    for fields in [
        *({"do": "add_character", "name": name, "max_health": 30} for name in ("Ada", "Bram", "Cole")),
        {"do": "set_stock", "character": "Ada", "stock": "Slots", "left": 1, "max": 3, "refills": "1 hour"},
        {"do": "give_remedy", "character": "Ada", "remedy": remedy, "stock": "Slots"},
        {"do": "edit_character", "name": "Ada", "wards": [{"against": ["poison"], "bonus": 1}]},
        {
            "do": "add_body",
            "name": "Stranger",
            "died": "2 days",
            "cause": "a fall",
            "clues": [{"dc": 9, "text": "Mud"}],
        },
        {"do": "schedule", "name": "Ambush", "in": "30 hours", "note": "Bandits", "every": "3 days"},
        {"do": "journey", "days": 5},
        {"do": "start_fight", "order": ["Ada", "Bram", "Cole", "The trap"]},
        *({"do": "infect", "patients": ["Bram", "Cole"], "ailment": name} for name in ailments),
        {"do": "damage", "patient": "Cole", "amount": 99},
    ]:
        game = engine.run(campaign.pk, fields).game
    assert game.underway.fight and game.underway.journey
    copy = restore(user, exported(campaign))
    for fields in [*[{"do": "next_turn"}] * 4, {"do": "end_fight"}, {"do": "go_on"}, *[{"do": "undo"}] * 14]:
        for one in (campaign, copy):
            engine.run(one.pk, fields)
        assert state(copy) == state(campaign)
