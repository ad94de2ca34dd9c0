"""Injuries, scars and the saves of a fight, as a phone has them (K5, W4, W5, E10)."""

import pytest

from patients.page_parts import figure
from rules.settings import Settings
from tests.patients.player.table import BLIGHT, words

WRIST = {"part": "arm", "grave": True, "mends_in": "2 days", "difficulty": 1, "scar": "A stiff left wrist"}


@pytest.fixture(autouse=True)
def maimed(table):
    table.do("add_injury", name="Bent wrist", festers=BLIGHT["name"], description="It won't turn.", **WRIST)
    table.do("injure", patient="Bram", injury="Bent wrist")


def test_a_player_asks_to_dress_an_injury_and_rolls_it_and_the_scar_stays(table, mira, bram):
    table.do("edit_character", name="Mira", own_dice=True)
    assert "Bent wrist Arm, not dressed It won't turn." in bram.screen
    assert "Bram Hurt Bent wrist, not dressed" in mira.screen
    mira.ask("Dress Injury: Bent wrist", "Bram")
    [grant] = table.grants().values()
    grant()
    table.do("advance", by="10 minutes")
    assert "Roll your check: 1d20 Dress Injury on Bram" in mira.screen
    mira.roll(dice="18")
    assert "Arm, dressed, mends on Day 3" in bram.screen
    table.do("advance", by="2 days")
    assert "A stiff left wrist Arm, a scar" in bram.screen
    assert (mira.sheet("Bram")["injuries"], mira.sheet("Bram")["scars"]) == ({}, ["A stiff left wrist"])


def test_surgery_is_offered_with_its_risks_and_no_unknown_ailment(table, mira):
    table.do("edit_character", name="Mira", equipment=["surgeons_kit", "operating_place"])
    dialog = words(mira.get("treatments", patient="Bram"))
    assert "a failure deals 1d6 damage" in dialog and "Zyxwort" not in dialog
    mira.ask("Operate: Bent wrist", "Bram")
    [grant] = table.grants().values()
    grant()
    assert table.character("Mira").treatment.action == "operate"


def test_forensics_finds_injuries(table, mira):
    table.do("forensics", healer="Mira", patient="Bram", dice={"Mira:check": [15]})
    assert mira.sheet("Mira")["findings"] == ["Bram was hurt by a hidden dagger. Injuries: Bent wrist."]


def test_marks_stand_apart_and_on_the_side_that_a_name_gives():
    light = {"part": "arm", "grave": False}
    injuries = dict.fromkeys(("Cut left hand", "Torn right elbow", "Gash", "Burn", "Bite"), light)
    marks = figure.marks(injuries, [("Old burn", "arm")], Settings(), 0)
    assert len({(mark.x, mark.y) for mark in marks}) == 6
    assert marks[0].x > 60 > marks[1].x and marks[0].y > marks[1].y


def test_a_save_against_damage_comes_to_the_phone_by_name_and_with_no_dc(table, bram):
    table.do("edit_character", name="Bram", own_dice=True)
    table.do("damage", patient="Bram", amount=8, save={"dc": 17, "save": "reflex"})
    assert "Roll your Reflex save: 1d20 Against damage" in bram.screen
    bram.roll(dice="18")
    assert "Bram makes a Reflex save. Bram loses 4 health." in bram.journal
    assert "17" not in bram.journal
