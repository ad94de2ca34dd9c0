"""Damage types, defences, temporary health and nonlethal blows (E5, E6, F6, G2, G6)."""

import pytest

from rules.rule_sets import RULE_SETS
from tests.rules.table import Table

NUMBERED = ["standard", "pool", "pf2e"]
FIFTH = ["dnd5e", "dnd5e_2014"]


def bram(rules="pf2e", health=50, **sheet):
    t = Table(rules)
    t.add("Bram", health, **sheet)
    return t


def lost(t, dice=None, **blow):
    before = t["Bram"].health
    t.do("damage", dice, patient="Bram", **blow)
    return before - t["Bram"].health


@pytest.mark.parametrize("rules", NUMBERED)
@pytest.mark.parametrize(
    ("sheet", "type", "taken"),
    [
        ({"resistances": {"Fire": 5}}, " FIRE ", 7),
        ({"resistances": {"fire": 5}}, "cold", 12),
        ({"resistances": {"fire": 5}}, None, 12),
        ({"resistances": {"all": 5}}, None, 7),
        ({"resistances": {"fire": 20}}, "fire", 0),
        ({"resistances": {"physical": 3, "slashing": 5, "all": 2}}, "slashing", 7),
        ({"resistances": {"physical": 3}}, "bleed", 9),
        ({"resistances": {"physical": 3}}, "fire", 12),
        ({"weaknesses": {"physical": 3, "piercing": 5}}, "piercing", 17),
        ({"weaknesses": {"fire": 5}, "resistances": {"fire": 15}}, "fire", 2),
        ({"weaknesses": {"fire": 5}, "immunities": ["fire"]}, "fire", 0),
        ({"immunities": ["physical"]}, "bludgeoning", 0),
        ({"immunities": ["all"]}, None, 0),
    ],
)
def test_immunity_then_the_highest_weakness_then_the_highest_resistance(rules, sheet, type, taken):
    assert lost(bram(rules, **sheet), amount=12, type=type) == taken


@pytest.mark.parametrize("rules", FIFTH)
@pytest.mark.parametrize(
    ("sheet", "taken"),
    [
        ({"resistances": ["fire"]}, 5),
        ({"resistances": ["fire", "all"]}, 5),
        ({"resistances": {"fire": 2}}, 5),
        ({"weaknesses": ["fire"]}, 22),
        ({"resistances": ["fire"], "weaknesses": ["fire"]}, 10),
    ],
)
def test_fifth_edition_halves_and_then_doubles(rules, sheet, taken):
    assert lost(bram(rules, **sheet), amount=11, type="fire") == taken


def test_a_resistance_needs_its_number_where_they_have_one():
    Table("pf2e").refused("invalid", "add_character", name="Bram", max_health=9, resistances=["fire"])


def test_each_part_meets_its_own_defence_and_all_are_one_blow():
    t = bram(resistances={"slashing": 5}, weaknesses={"fire": 2})
    parts = [{"amount": 8, "type": "slashing"}, {"amount": 3, "type": "fire"}]
    assert lost(t, parts=parts) == 8
    t.hurt("Bram", 42)
    t.do("damage", patient="Bram", parts=parts)
    assert t["Bram"].dying == 2


@pytest.mark.parametrize("beside", [{"amount": 3}, {"type": "fire"}, {"roll": "1d6"}])
def test_parts_stand_alone(beside):
    bram().refused("invalid", "damage", patient="Bram", parts=[{"amount": 1}], **beside)


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("status", ["dying", "stable"])
def test_a_blow_that_comes_to_nothing_leaves_the_fallen_as_they_are(rules, status):
    t = bram(rules, immunities=["fire"])
    t.do("set_status", patient="Bram", status=status)
    before = t.sheet("Bram", "status", "dying", "own")
    t.do("damage", patient="Bram", amount=500, type="fire", critical=True)
    assert t.sheet("Bram", "status", "dying", "own") == before


def test_massive_damage_counts_what_gets_through():
    t = bram(health=10, resistances={"fire": 1}, weaknesses={"cold": 1})
    t.add("Ana", 10, weaknesses={"cold": 1})
    t.do("damage", patient="Bram", amount=20, type="fire")
    t.do("damage", patient="Ana", amount=19, type="cold")
    assert (t["Bram"].status, t["Ana"].status) == ("dying", "dead")


@pytest.mark.parametrize("rules", ["standard", "pf2e"])
def test_defences_cover_bleeding(rules):
    t = bram(rules, resistances={"physical": 2})
    t.do("bleed", patient="Bram", damage="1d6")
    t.advance("1 round", {"Bram:bleed": [5], "Bram:flat": [1]})
    assert t["Bram"].health == 47


def test_defences_cover_stages():
    t = bram(resistances={"poison": 3})
    t.add_staged_ailment(stages=[{"duration": "1 round", "damage": "1d8", "damage_type": "poison"}])
    t.infect("Bram", "Venom", {"Bram:damage": [8]})
    assert t["Bram"].health == 45


@pytest.mark.parametrize(("immunity", "kind"), [("poison", "venom"), ("poison", "toxin"), ("disease", "parasite")])
@pytest.mark.parametrize("add", [Table.add_staged_ailment, Table.add_pool_ailment])
def test_the_immune_roll_nothing_when_exposed(add, immunity, kind):
    t = bram("standard", immunities=[immunity])
    add(t, "Bane", kind=kind)
    t.do("expose", patients=["Bram"], ailment="Bane")
    assert (t.rolled, t.ailments("Bram")) == ([], [])


def test_one_roll_serves_all_and_a_save_halves_it_before_resistance():
    t = bram(resistances={"fire": 2})
    t.add("Ana", 50)
    blast = {"patients": ["Ana", "Bram"], "roll": "2d6", "type": "fire", "one_roll": True}
    t.do("damage", {"Bram:damage": [6, 5]}, saved=["bram"], **blast)
    assert (t["Bram"].health, t["Ana"].health) == (47, 39)
    t.refused("invalid", "damage", patient="Ana", amount=4, saved=["Bram"])


def test_a_save_halves_two_parts_of_one_type_apart():
    assert lost(bram(), parts=[{"amount": 7, "type": "fire"}] * 2, saved=["Bram"]) == 6


def test_a_blow_may_carry_an_ailment_to_those_who_live():
    t = bram()
    t.add("Guard", 5, npc=True)
    t.add_staged_ailment()
    t.do("damage", {"Bram:save": [10]}, patients=["Bram", "Guard"], amount=21, ailment="venom")
    assert (t["Bram"].health, t.stage(), t.rolled) == (29, 1, ["Bram:save"])
    t.refused("invalid", "damage", patient="Bram", amount=1, ailment="Nothing")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_temporary_health_goes_first_after_resistance_and_the_higher_stays(rules):
    t = bram(rules, temp_health=4, resistances={"fire": 5})
    t.do("give_temp_health", patient="Bram", amount=3)
    assert t["Bram"].temp_health == 4
    assert (lost(t, amount=10, type="fire"), t["Bram"].temp_health) == (1, 0)


@pytest.mark.parametrize("rules", [*NUMBERED, "dnd5e_2014"])
@pytest.mark.parametrize("npc", [False, True])
def test_a_nonlethal_blow_leaves_anyone_stable_however_hard(rules, npc):
    t = bram(rules, health=10, npc=npc)
    t.do("damage", patient="Bram", amount=99, nonlethal=True, critical=True)
    assert t.sheet("Bram", "status", "health", "dying") == ("stable", 0, 0)
    assert "wounded" not in t.conditions("Bram")


def test_in_2024_a_nonlethal_blow_leaves_one_point_and_an_hour_unconscious():
    t = bram("dnd5e", health=10)
    t.do("damage", patient="Bram", amount=99, nonlethal=True)
    t.advance("59 minutes")
    assert (t.sheet("Bram", "status", "health"), t.conditions("Bram")) == (("alive", 1), {"unconscious": 1})
    t.advance("1 minute")
    assert t.conditions("Bram") == {}
    t.do("damage", patient="Bram", amount=1, nonlethal=True)
    t.do("heal", patient="Bram", amount=1)
    assert (t["Bram"].health, t.conditions("Bram")) == (2, {})


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_nonlethal_blow_leaves_the_stable_stable(rules):
    t = bram(rules)
    t.do("set_status", patient="Bram", status="stable")
    t.do("damage", patient="Bram", amount=3, nonlethal=True)
    assert t.sheet("Bram", "status", "health") == ("stable", 0)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_heroic_npc_falls_as_a_hero_does(rules):
    t = bram(rules, health=10, npc=True, heroic=True)
    t.do("damage", patient="Bram", amount=10)
    assert t["Bram"].status == "dying"


def test_clearing_the_dead_keeps_a_body_with_clues():
    t = bram("standard", npc=True)
    t.hurt("Bram", 50)
    t.do("add_body", name="The Abbot", died="1 day", cause="a fall", clues=[{"dc": 15, "text": "A bruise"}])
    t.do("clear_dead")
    assert [one.name for one in t.game.cast.everyone()] == ["The Abbot"]
    t.refused("not_applicable", "clear_dead")


@pytest.mark.parametrize("rules", FIFTH)
@pytest.mark.parametrize(("amount", "status"), [(49, "dying"), (50, "dead")])
def test_what_is_left_after_resistance_and_temporary_health_may_kill(rules, amount, status):
    t = bram(rules, health=10, temp_health=5, resistances=["fire"])
    t.do("damage", patient="Bram", amount=amount, type="fire")
    assert t["Bram"].status == status


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_nonlethal_blow_that_temporary_health_softens_knocks_nobody_out(rules):
    t = bram(rules, health=10, temp_health=5)
    t.do("damage", patient="Bram", amount=14, nonlethal=True)
    assert (t.sheet("Bram", "status", "health"), t.conditions("Bram")) == (("alive", 1), {})


def test_the_knocked_out_start_dying_at_the_next_lethal_blow_and_are_not_wounded():
    t = bram(health=10)
    t.do("damage", patient="Bram", amount=10, nonlethal=True)
    t.do("damage", patient="Bram", amount=1)
    assert t.sheet("Bram", "status", "dying") == ("dying", 1)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_temporary_health_raises_nobody(rules):
    t = bram(rules, health=10)
    t.do("damage", patient="Bram", amount=10)
    t.do("give_temp_health", patient="Bram", amount=5)
    assert t.sheet("Bram", "status", "health") == ("dying", 0)
