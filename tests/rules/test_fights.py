"""E1 to E4 and E6."""

import pytest

from rules.rule_sets import RULE_SETS
from tests.rules.table import TOOLS, Table


def seated(rules="pf2e", order=("Mira", "Orcs", "Bram"), **fields):
    t = Table(rules)
    for name in ("Mira", "Bram", "Pip"):
        t.add(name)
    t.do("start_fight", order=list(order), **fields)
    return t


@pytest.fixture
def t():
    return seated()


def order(t):
    fight = t.game.underway.fight
    return " ".join(f"{place.name}{'*' if place is fight.current else ''}" for place in fight.order)


def turns(t, count, **dice):
    """What each press of Next rolls. A key such as Mira_flat always shows that face."""
    typed = {key.replace("_", ":"): [face] for key, face in dice.items()}
    return [[roll.key for roll in t.play({"do": "next_turn", "dice": typed}).dice.rolls] for _ in range(count)]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_clock_stands_still_until_the_last_turn_ends(rules):
    t = seated(rules)
    turns(t, 2)
    assert (order(t), t.time) == ("Mira Orcs Bram*", 0)
    turns(t, 1)
    assert (order(t), t.time, t.game.underway.fight.round) == ("Mira* Orcs Bram", 6, 2)


def test_the_dead_and_the_benched_are_skipped_and_with_nobody_left_it_is_over():
    t = seated(order=["Mira", "Bram", "Pip"])
    t.do("damage", patient="Bram", amount=60)
    t.do("bench", patient="Pip")
    turns(t, 1)
    assert (order(t), t.time) == ("Mira* Bram Pip", 6)
    t.do("damage", patient="Mira", amount=60)
    turns(t, 1)
    assert t.game.underway.fight is None


def test_what_a_fight_refuses(t):
    t.refused("not_applicable", "start_fight", order=["Pip"])
    t.refused("invalid", "edit_fight", order=["Mira", "mira"])
    t.refused("invalid", "edit_fight", order=[])
    t.refused("invalid", "leave_fight", name="Pip")
    t.refused("not_applicable", "advance", by="3 seconds")
    t.do("end_fight")
    for command in ("next_turn", "end_fight", "delay"):
        t.refused("not_applicable", command)


def test_the_turn_stays_with_whoever_has_it_or_passes_on_if_they_leave(t):
    t.do("edit_fight", order=["Bram", "Mira", "Pip", "Orcs"])
    assert order(t) == "Bram Mira* Pip Orcs"
    t.do("remove_character", patient="Mira")
    assert order(t) == "Bram Pip* Orcs"


def test_a_place_follows_a_new_name_but_not_onto_another_place(t):
    t.edit("Bram", new_name="Abram")
    assert order(t) == "Mira* Orcs Abram"
    t.refused("invalid", "edit_character", name="Abram", new_name="orcs")


def test_a_bare_name_that_gets_a_sheet_rolls_in_its_turn(t):
    t.add("orcs", npc=True)
    t.do("bleed", patient="orcs", damage="1d4")
    assert turns(t, 3) == [[], ["orcs:bleed", "orcs:flat"], []]


def test_a_latecomer_goes_by_the_numbers_although_someone_has_fallen_to_the_top():
    t = seated(order=["Orcs", "Mira", "Pip", "Bram"], initiative={"Orcs": 20, "Mira": 15, "Pip": 8, "Bram": 4})
    t.do("damage", patient="Bram", amount=30)
    t.do("join_fight", name="Wolf", initiative=15)
    t.do("join_fight", name="Rat")
    assert order(t) == "Bram Orcs* Mira Wolf Pip Rat"


def test_a_turn_starts_with_fast_healing_and_stunned_and_ends_with_the_rest(t):
    t.hurt("Bram", 10)
    t.do("add_effect", patient="Bram", effect="fast_healing", value=3, duration="1 round")
    t.do("set_condition", patient="Bram", condition="stunned", value=4)
    t.do("set_condition", patient="Bram", condition="frightened", value=2)
    turns(t, 2)
    assert (t["Bram"].health, t.conditions("Bram")) == (23, {"stunned": 1, "frightened": 2})
    turns(t, 1)
    assert (t["Bram"].effects, t.conditions("Bram")) == ([], {"stunned": 1, "frightened": 1})


def test_the_check_comes_first_and_then_bleeding_before_a_save(t):
    t.add_staged_ailment()
    t.infect("Bram", "Venom")
    t.do("bleed", patient="Bram", damage="1d4")
    t.do("edit_fight", order=["Bram", "Mira", "Orcs"])
    t.do("damage", patient="Bram", amount=30)
    rolled = turns(t, 3, Bram_recovery=10, Bram_save=10)
    assert rolled == [[], ["Bram:recovery"], ["Bram:bleed", "Bram:flat", "Bram:save"]]
    assert (t.time, t["Bram"].dying_due, t.case("Bram", "Venom").due) == (6, 18, 18)


def test_those_outside_the_order_roll_as_the_round_ends(t):
    t.do("bleed", patient="Pip", damage="1d4")
    assert turns(t, 3) == [[], [], ["Pip:bleed", "Pip:flat"]]


def test_two_bites_after_ones_turn_put_the_end_back_one_round():
    t = Table("pf2e")
    t.add("Bram")
    t.add_staged_ailment(max_duration="4 rounds")
    t.do("start_fight", order=["Bram", "Spider"])
    t.do("next_turn")
    for _ in range(2):
        t.infect("Bram", "Venom")
    case = t.case("Bram", "Venom")
    assert (case.stage, case.due, case.ends) == (2, 12, 30)


def test_a_delay_takes_the_end_of_the_turn_at_once_and_not_again(t):
    t.do("bleed", patient="Mira", damage="1d4")
    t.do("delay", {"Mira:flat": [2]}, after="Bram")
    assert (order(t), t.rolled) == ("Orcs* Bram Mira", ["Mira:bleed", "Mira:flat"])
    assert turns(t, 6) == [[], [], [], [], [], ["Mira:bleed", "Mira:flat"]]


def test_a_turn_that_was_had_is_not_had_again_when_the_fight_ends(t):
    t.do("bleed", patient="Mira", damage="1d4")
    turns(t, 1, Mira_flat=2)
    t.do("end_fight")
    assert not t.advance("1 round").dice.rolls
    assert t.advance("1 round").dice.rolls


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("pf2e", "Mira Bram Orcs*"),
        ("standard", "Mira Bram Orcs*"),
        ("pool", "Mira Orcs* Bram"),
        ("dnd5e", "Mira Orcs* Bram"),
    ],
)
def test_who_moves_up_on_falling(rules, expected):
    t = seated(rules)
    turns(t, 1)
    t.do("damage", patient="Bram", amount=30)
    assert order(t) == expected


def test_whoever_falls_in_their_own_turn_stays_and_checks_a_round_later(t):
    t.do("damage", patient="Mira", amount=30)
    assert order(t) == "Mira* Orcs Bram"
    assert turns(t, 3) == [[], [], ["Mira:recovery"]]


def test_a_round_plays_the_turns_that_are_left(t):
    t.do("bleed", patient="Bram", damage="1d4")
    turns(t, 1)
    t.advance("1 round")
    assert (order(t), t.time, t.rolled) == ("Mira* Orcs Bram", 6, ["Bram:bleed", "Bram:flat"])


@pytest.mark.parametrize(
    "fields",
    [
        {"do": "advance", "by": "7 seconds"},
        {"do": "camp"},
        {"do": "patch_up"},
        {"do": "journey", "days": 1},
        {"do": "long_rest", "characters": ["Pip"]},
        {"do": "treat_wounds", "healer": "Mira", "patient": "Bram"},
    ],
    ids=lambda fields: fields["do"],
)
def test_anything_longer_ends_the_fight(t, fields):
    t.edit("Mira", medicine_ranks=2, medicine_bonus=12, equipment=TOOLS)
    t.hurt("Bram", 5)
    t.play(fields)
    assert t.time > 6 and t.game.underway.fight is None


@pytest.mark.parametrize("rules", ["standard", "pool", "pf2e"])
@pytest.mark.parametrize("npc", [False, True])
def test_a_nonlethal_blow_of_any_size_leaves_anyone_stable(rules, npc):
    t = Table(rules)
    t.add("Cy", npc=npc)
    t.do("damage", patient="Cy", amount=99, nonlethal=True)
    assert t.sheet("Cy", "status", "health", "conditions") == ("stable", 0, {})


def test_a_heroic_npc_falls_like_a_hero_but_halts_nothing():
    t = Table("pf2e")
    t.add("Captain", npc=True, heroic=True, hurt=29)
    t.do("bleed", patient="Captain", damage="1")
    t.advance("2 rounds", {"Captain:flat": [15], "Captain:recovery": [10]})
    assert (t["Captain"].dying, t.time, t.game.halt) == (2, 12, None)
