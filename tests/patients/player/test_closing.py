"""Requests that close by themselves."""

import pytest

from patients.engine import real_dice
from patients.models import PlayerRequest
from patients.player.offers import A_HEALER
from tests.patients.player.table import VENOM

POISON = VENOM["name"]


@pytest.mark.parametrize(
    "command, fields",
    [
        ("remove_character", {"patient": "Bram"}),
        ("remove_character", {"patient": "Mira"}),
        ("edit_character", {"name": "Bram", "npc": True}),
        ("heal", {"patient": "Bram", "amount": 10}),
        ("undo", {}),
        ("treat_wounds", {"healer": "Mira", "patient": "Bram", "wait": False}),
        ("treat_wounds", {"healer": "Quillon", "patient": "Bram", "dice": {"Quillon:check": [8]}}),
    ],
)
def test_a_request_closes_when_it_is_met_or_pointless(table, mira, command, fields):
    table.do("heal", patient="Bram", amount=10)
    table.do("damage", patient="Bram", amount=10)
    mira.ask("Treat Wounds", "Bram")
    table.do(command, **fields)
    assert not PlayerRequest.objects.exists()
    assert "Waiting" not in mira.screen


def test_a_request_outlasts_what_leaves_the_need(table, mira):
    table.do("bleed", patient="Bram", damage="1")
    for label in ("Stop Bleeding", "Treat Wounds", "Examine", "Treat Disease"):
        mira.ask(label, "Bram")
    asked = table.requests()
    table.do("heal", patient="Bram", amount=1)
    table.do("first_aid", healer="Quillon", patient="Bram", treat="stop_bleeding", dice={"Quillon:check": [8]})
    table.do("diagnose", healer="Quillon", patient="Bram")
    table.do("undo")
    assert table.requests() == asked


def test_a_blind_request_does_not_tell_whether_there_is_a_case(table, mira):
    table.do("infect", patient="Bram", ailment=POISON)
    mira.ask("Treat Poison", "Bram")
    table.do("treat_poison", healer="Quillon", patient="Bram", ailment=POISON)
    table.do("end_case", patient="Bram", ailment=POISON)
    assert table.requests() == ["Treat Poison for Bram"]


def test_a_request_for_a_known_case_ends_with_it(table, mira):
    table.do("infect", patient="Bram", ailment=POISON)
    table.diagnose("Mira", "Bram", POISON)
    mira.ask(f"Treat Poison: {POISON}", "Bram")
    table.do("damage", patient="Bram", amount=1)
    assert len(table.requests()) == 1
    table.do("end_case", patient="Bram", ailment=POISON)
    assert table.requests() == []


@pytest.mark.parametrize(
    "command, fields, waits",
    [
        ("diagnose", {"healer": "Mira"}, True),
        ("heal", {"amount": 9}, True),
        ("heal", {"amount": 10}, False),
        ("treat_wounds", {"healer": "Quillon", "wait": False}, False),
    ],
)
def test_asking_for_a_healer_is_met_by_any_care(table, bram, command, fields, waits):
    bram.post("ask", patient="Bram", offer=A_HEALER.key)
    table.do(command, patient="Bram", **fields)
    assert bool(table.requests()) == waits


@pytest.mark.parametrize("player_actions", ["ask", "allow"])
def test_a_request_outlasts_a_cancelled_roll_and_closes_with_a_finished_one(table, mira, player_actions):
    table.do("change_settings", settings={"player_actions": player_actions})
    table.do("edit_character", name="Mira", own_dice=True)
    table.do("bleed", patient="Bram", damage="1")
    mira.ask("Stop Bleeding", "Bram")
    if player_actions == "ask":
        next(iter(table.grants().values()))()
    assert mira.roll_id
    real_dice.give_up(table.campaign.pk)
    assert table.requests() == ["Stop Bleeding for Bram"]
    next(iter(table.grants().values()))()
    mira.roll(dice="9")
    assert (mira.roll_id, table.requests()) == (None, [])
