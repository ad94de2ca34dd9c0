"""Several changes in one line, a slip put right, and the foe whose turn it is."""

import pytest

from rules.refusal import Refusal
from tests.patients.gm.test_row_field_fights import enter, fields, fight, line
from tests.rules.table import Table


def party(rules="standard"):
    t = Table(rules)
    t.add("Mira", 40)
    t.add("Bram", 60)
    return t


@pytest.mark.parametrize("rules", ["standard", "pool", "pf2e", "dnd5e"])
@pytest.mark.parametrize(
    "typed",
    [
        "-7 prone",
        "-7, prone",
        "prone, -7",
        "takes 7, prone",
        "-7 and knocked prone",
        "-7 fire prone",
        "-7 from a wolf, prone",
    ],
)
def test_a_blow_and_a_condition(rules, typed):
    t = party(rules)
    enter(t, typed)
    assert t["Bram"].health == 53 and "prone" in t["Bram"].conditions


def test_several_conditions_and_whose_length_it_is():
    t = party("pf2e")
    enter(t, "prone and sickened 2", "Mira", "Bram")
    assert t["Mira"].conditions == t["Bram"].conditions == {"prone": 1, "sickened": 2}
    for typed, lengths in {
        "blinded and deafened for 1 minute": ["1 minute", "1 minute"],
        "prone, deafened for 1 minute": [None, "1 minute"],
        "blinded for 1 round and deafened for 1 minute": ["1 round", "1 minute"],
    }.items():
        assert [given.get("duration") for given in fields(t, typed)["conditions"]] == lengths


def test_a_number_next_to_a_condition_with_values_still_lowers_it():
    t = party("pf2e")
    assert fields(t, "-2 sickened") == {"do": "change_condition", "condition": "sickened", "by": -2}
    assert fields(t, "-2, sickened")["amount"] == fields(t, "-2 sickened 1")["amount"] == 2


def test_the_slain_get_no_condition():
    t = fight()
    enter(t, "-25 prone", "Ghoul 1", "Bram")
    assert t["Ghoul 1"].dead and "prone" in t["Bram"].conditions


@pytest.mark.parametrize(
    "typed", ["-8d6 fire dc 15 dex prone", "-8 saved, prone", "+7, prone and blinded", "-7 not prone"]
)
def test_what_could_be_meant_two_ways_is_queried(typed):
    with pytest.raises(Refusal):
        fields(party("dnd5e"), typed)


@pytest.mark.parametrize(("rules", "doubles"), [("standard", True), ("pf2e", True), ("dnd5e", False)])
def test_the_line_says_if_a_save_can_double_the_damage(rules, doubles):
    assert ("critical failure double" in line(party(rules), "-6d6 fire reflex 15 half")["text"]) is doubles


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("deafend for 1 minute", "deafened for 1 minute"), ("-12 Fier", "-12 fire"), ("sikened 2", "sickened 2")],
)
def test_a_slip_is_offered_put_right(typed, meant):
    answer = line(party(), typed)
    assert answer["suggestion"]["line"] == answer["completions"][0]["line"] == meant


def test_on_a_foes_turn_its_venom_comes_first():
    t = fight()
    assert "venom" not in line(t, "-5 bite")["text"]
    t.do("next_turn")
    t.do("next_turn")
    assert line(t, "")["examples"][0] == ("-8 giant spider", "a blow with Spider Venom")
    for typed in ("-5 bite", "-5 venom", "-5 sp"):
        assert line(t, typed)["completions"][0]["line"] == "-5 Giant Spider"
    assert "To carry Spider Venom" in line(t, "-5 bite")["text"]
    assert "To carry" not in line(t, "-5 bite giant spider")["text"]
    assert fields(t, "-5 bite giant spider")["by"] == "Giant Spider"


@pytest.mark.parametrize("typed", ["8d6 fire dex save 15", "8d6 fire dex 15", "fire 8d6 dc 15 dex"])
def test_a_blast_as_it_is_said(typed):
    assert fields(party("dnd5e"), typed)["save"] == {"dc": 15, "save": "dexterity"}


def test_real_dice_for_a_blow_are_asked_for_before_its_condition():
    t = party("dnd5e")
    t.do("edit_character", name="Bram", own_dice=True)
    t.do("set_condition", patient="Bram", condition="concentrating")
    t.refused("needs_roll", "damage_and_conditions", patient="Bram", amount=7, conditions=[{"condition": "prone"}])
