"""When Hit Dice can be spent, how long rests take, and what conditions make of a blow (G1, G4, G8, F8, E5, R7)."""

import pytest

from rules.body.saving import save_check
from rules.time.durations import DAY, HOUR
from tests.rules.table import TOOLS, Table


def rested(rules="dnd5e"):
    t = Table(rules)
    t.add("Odo", hit_dice={"d8": 3}, hurt=20)
    t.do("short_rest", characters=["Odo"])
    return t


@pytest.mark.parametrize(
    "since",
    [
        [{"do": "damage", "patient": "Odo", "amount": 1}],
        [{"do": "start_fight", "order": ["Goblins"]}],
        [{"do": "start_fight", "order": ["Odo"]}, {"do": "end_fight"}],
        [{"do": "set_status", "patient": "Odo", "status": "stable"}],
    ],
)
def test_the_moment_for_hit_dice_passes(since):
    t = rested()
    t.do("spend_hit_dice", {"Odo:healing": [1]}, character="Odo")
    for command in since:
        t.play(command)
    t.refused("not_applicable", "spend_hit_dice", character="Odo")


def test_in_2014_hit_dice_can_be_spent_at_0_hp():
    t = rested("dnd5e_2014")
    t.do("set_status", patient="Odo", status="stable")
    t.do("spend_hit_dice", {"Odo:healing": [5]}, character="Odo")
    assert t.sheet("Odo", "status", "health") == ("alive", 5)


@pytest.mark.parametrize("rules, wait", [("dnd5e", 16 * HOUR), ("dnd5e_2014", None)])
def test_rests_take_as_long_as_the_house_rules_say(rules, wait):
    t = Table(rules, short_rest="8 hours", long_rest="7 days")
    t.add("Odo")
    assert t.do("short_rest", characters=["Odo"]).time == 8 * HOUR
    assert t.do("long_rest", characters=["Odo"]).time == 8 * HOUR + 7 * DAY
    if wait:
        assert t.refused("cooldown", "long_rest", characters=["Odo"]).until == t.time + wait
    else:
        t.do("long_rest", characters=["Odo"])


@pytest.mark.parametrize("rules, health", [("pf2e", 29), ("dnd5e", 30), ("standard", 30)])
def test_half_of_1(rules, health):
    t = Table(rules)
    t.add("Odo")
    t.do("damage", patient="Odo", amount=1, saved=["Odo"])
    assert t["Odo"].health == health


def test_the_petrified_resist_all_damage_but_not_twice():
    t = Table("dnd5e")
    t.add("Odo", resistances=["fire"])
    t.do("set_condition", patient="Odo", condition="petrified")
    t.do("damage", patient="Odo", parts=[{"amount": 9}, {"amount": 8, "type": "fire"}])
    assert t["Odo"].health == 22


def test_in_pathfinder_the_quickened_shed_stunned_faster_and_the_fallen_are_unconscious():
    t = Table("pf2e")
    t.add("Odo")
    t.do("set_condition", patient="Odo", condition="quickened")
    t.do("set_condition", patient="Odo", condition="stunned", value=5)
    t.advance("1 round")
    assert t.conditions("Odo")["stunned"] == 1
    t.hurt("Odo", 30)
    assert save_check(t.game, t["Odo"], "reflex", 10).bonus == -4


@pytest.mark.parametrize("rules", ["dnd5e", "dnd5e_2014"])
def test_someone_whom_exhaustion_killed_comes_back_one_level_short_of_it(rules):
    t = Table(rules)
    t.add("Odo")
    t.do("set_condition", patient="Odo", condition="exhaustion", value=6)
    t.do("use_remedy", patient="Odo", remedy="Revivify")
    assert t.sheet("Odo", "status", "exhaustion") == ("alive", 5)


def test_next_event_stops_when_someone_can_be_treated_again():
    t = Table()
    t.add("Mira", medicine_ranks=1, equipment=TOOLS)
    t.add("Bram", hurt=20)
    t.treat("treat_wounds", {"Mira:check": [10]})
    assert t.do("next_event").time == HOUR
