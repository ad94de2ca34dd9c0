"""D1 to D5: checks, pools, typed dice and own dice."""

from collections import Counter
from statistics import mean, variance

import pytest

from rules import commands
from rules.dice import rerolls
from rules.dice.checks import Checks
from rules.dice.source import DiceSource
from tests.rules.table import FOOD, PLAGUE, TOOLS, Table, pool


@pytest.mark.parametrize(
    "total, natural, result",
    [
        *[(25, 10, "critical_success"), (24, 10, "success"), (15, 10, "success"), (14, 10, "failure")],
        *[(6, 10, "failure"), (5, 10, "critical_failure")],
        *[(25, 20, "critical_success"), (15, 20, "critical_success"), (14, 20, "success"), (5, 20, "failure")],
        *[(25, 1, "success"), (15, 1, "failure"), (14, 1, "critical_failure"), (5, 1, "critical_failure")],
    ],
)
def test_the_degrees_of_a_check_against_15(total, natural, result):
    assert Checks().degree(total, natural, 15) == result


@pytest.mark.parametrize(
    "levels, faces, total", [(0, [7], 7), (2, [7, 12, 3], 12), (-1, [20, 7], 7), (-2, [9, 4, 18], 4)]
)
def test_each_level_adds_a_d20(t, levels, faces, total):
    roll = t.treat("treat_wounds", {"Mira:check": faces}, advantage=levels, bonus=2).dice.rolls[0]
    assert (roll.total, roll.natural, roll.bonus, roll.target) == (total + 2, total, 2, 15)


def test_levels_cancel_one_for_one(t):
    t.edit("Mira", medicine_ranks=3)
    assert t.do("lore", {"Mira:check": [18, 5]}, healer="Mira", dc=10, advantage=-4).dice.rolls[0].total == 5


@pytest.mark.parametrize("fields, dice", [({}, 6), ({"advantage": 2}, 8), ({"bonus": -1}, 5), ({"advantage": -9}, 0)])
def test_bonuses_and_levels_are_dice_in_a_pool(pools, fields, dice):
    pools.treat("diagnose", {"Mira:check": pool(0, dice)}, **fields)
    assert pools.rolled == ["Mira:check"]


def test_five_and_six_are_hits(pools):
    assert pools.treat("diagnose", {"Mira:check": [1, 2, 3, 4, 5, 6]}).dice.rolls[0].total == 2


def test_both_sides_are_always_rolled(pools):
    pools.add_pool_ailment(mortality=0)
    pools.infect("Bram", "Rot")
    pools.advance("1 day")
    assert [(roll.key, len(roll.faces)) for roll in pools.game.dice.rolls] == [("Bram:mortality", 0), ("Bram:save", 3)]


def test_pathfinder_has_a_bonus_but_no_advantage(pf):
    pf.cannot("invalid", "treat_wounds", advantage=1)
    pf.refused("invalid", "add_effect", patient="Bram", effect="save_advantage", value=1, duration="1 hour")
    assert pf.treat("treat_wounds", {"Mira:check": [2]}, bonus=3).dice.rolls[0].result == "success"


@pytest.mark.parametrize("effect, faces, total", [("save_bonus", [9], 11), ("save_advantage", [3, 9, 4], 9)])
def test_help_on_saves_lasts_up_to_and_including_its_last_instant(t, effect, faces, total):
    t.add_staged_ailment()
    t.infect("Bram", "Venom")
    t.do("add_effect", patient="Bram", effect=effect, value=2, duration="1 round")
    assert [roll.total for roll in t.advance("2 rounds", {"Bram:save": [*faces, 8]}).dice.rolls] == [total, 8]


def test_help_on_saves_is_dice_against_a_pool_ailment_until_the_gm_ends_it(t):
    t.infect("Mira", FOOD)
    t.do("add_effect", patient="Mira", effect="save_bonus", value=2, duration="1 day")
    t.advance("1 hour", {"Mira:save": pool(5, 5)})
    number = t["Mira"].effects[0].number
    t.do("end_effect", patient="Mira", number=number)
    t.refused("not_applicable", "end_effect", patient="Mira", number=number)
    t.advance("1 hour", {"Mira:save": pool(3, 3)})


@pytest.mark.parametrize("effect, value", [("save_bonus", 0), ("fast_healing", -1), ("save_advantage", 100)])
def test_an_effect_must_do_something_within_reason(t, effect, value):
    t.refused("invalid", "add_effect", patient="Bram", effect=effect, value=value, duration="1 hour")


def test_the_clock_ends_a_condition_and_uncovers_a_weaker_one(t):
    t.do("set_condition", patient="Bram", condition="Clumsy", value=1)
    t.do("set_condition", patient="Bram", condition="clumsy", value=3, duration="1 minute")
    t.advance("59 seconds")
    assert t.conditions("Bram") == {"clumsy": 3}
    t.advance("1 second")
    assert t.conditions("Bram") == {"clumsy": 1}


def test_faces_are_used_in_order_then_rolled_and_spares_are_ignored(t):
    dice = {"mira:CHECK": [20, 3], "Bram:healing": [8, 7], "Bram:damage": [4]}
    check, healing = t.play({"do": "treat_wounds", "healer": "Mira", "patient": "Bram", "dice": dice}).dice.rolls
    assert (check.key, check.faces, healing.faces[:2], len(healing.faces)) == ("Mira:check", [20], [8, 7], 4)


@pytest.mark.parametrize(
    "whole, result",
    [
        ({"total": 20}, "success"),
        ({"total": 20, "natural": 20}, "critical_success"),
        ({"total": 20, "natural": 1}, "failure"),
    ],
)
def test_a_typed_total_includes_the_bonus_and_keeps_no_faces(t, whole, result):
    t.edit("Mira", medicine_ranks=2, medicine_bonus=19)
    roll = t.treat("treat_wounds", {"Mira:check": [whole]}, dc=20, advantage=2).dice.rolls[0]
    assert (roll.total, roll.faces, roll.result) == (20, [], result)


def test_typed_healing_includes_the_extra(t):
    t.edit("Mira", medicine_ranks=2, medicine_bonus=5)
    t.treat("treat_wounds", {"Mira:check": [15], "Bram:healing": [{"total": 19}]}, dc=20)
    assert t["Bram"].health == 29


def test_typed_hits_and_faces_mix(t):
    t.infect("Mira", FOOD)
    t.advance("2 hours", {"Mira:mortality": [{"hits": 3}, 6, 6, 1], "Mira:save": [1, 1, 6, {"hits": 1}]})
    assert t["Mira"].ailment_damage == 3


def test_a_flat_checks_total_is_its_natural(t):
    t.hurt("Bram", 10)
    assert t.advance("1 round", {"Bram:recovery": [{"total": 20}]}).dice.rolls[0].result == "critical_success"


@pytest.mark.parametrize(
    "dice",
    [
        *({"Mira:check": [face]} for face in (0, 21, -3, 1.5, "7", True, None, [7])),
        *({"Mira:check": [whole]} for whole in ({}, {"hits": 2}, {"total": 9, "hits": 1}, {"total": 9, "natural": 21})),
        *({"Mira:check": [15], "Bram:healing": [entry]} for entry in (9, {"total": 1}, {"total": 17}, {"hits": 1})),
        *({key: [1]} for key in ("check", "Mira:luck", "Nobody:check", "Mira:transmission", f"{PLAGUE}:save")),
        {"Bram:mortality": [7]},
        {"Mira:check": 15},
    ],
)
def test_impossible_dice(t, dice):
    t.cannot("invalid", "treat_wounds", dice)


@pytest.mark.parametrize("entry", [7, {"hits": 5}, {"hits": -1}, {"total": 3}])
def test_impossible_dice_for_a_pool_of_four(t, entry):
    t.cannot("invalid", "diagnose", {"Mira:check": [entry]})


def test_the_hits_of_a_huge_pool_spread_as_those_of_its_dice_would():
    dice = DiceSource("many")
    hits = [dice.draw_hits(9000, 1 / 3) for _ in range(2000)]
    assert (mean(hits), variance(hits)) == (pytest.approx(3000, abs=4), pytest.approx(2000, rel=0.12))
    assert dice.position == 2000 and DiceSource("many").draw_hits(9000, 1 / 3) == hits[0]


def test_the_same_seed_gives_the_same_dice_and_each_face_is_as_likely():
    assert DiceSource("a").draw(20, 20) == DiceSource("a").draw(20, 20) != DiceSource("b").draw(20, 20)
    for sides in (6, 20, 100, 101):
        counts = Counter(DiceSource("fair").draw(1000 * sides, sides))
        assert sorted(counts) == list(range(1, sides + 1))
        assert min(counts.values()) > 880 and max(counts.values()) < 1120


@pytest.mark.parametrize("typed", [[15, 1], [{"total": 16}]])
def test_typing_one_roll_leaves_the_others_as_they_were(typed):
    def healing(check):
        t = Table(advantage="highest_d6")
        t.add("Mira", medicine_ranks=1, medicine_bonus=0, equipment=TOOLS, hurt=20)
        return t.treat("treat_wounds", {"Mira:check": check}, patient="Mira", advantage=1).dice.rolls[1].faces

    assert healing(typed) == healing([16, 2])


def needs(refusal):
    return [(need.key, need.count, need.sides) for need in refusal.needs]


def test_a_healer_rolls_their_check_and_their_healing_but_not_a_botch(t):
    t.edit("Mira", own_dice=True)
    assert needs(t.cannot("needs_roll", "treat_wounds", advantage=1)) == [("Mira:check", 2, 20)]
    assert needs(t.cannot("needs_roll", "treat_wounds", {"Mira:check": [20]})) == [("Bram:healing", 4, 8)]
    t.treat("treat_wounds", {"Mira:check": [1]})
    assert t.rolled == ["Mira:check", "Bram:damage"]


def test_a_patient_does_not_roll_the_healing_they_get(t):
    t.edit("Bram", own_dice=True)
    t.treat("treat_wounds", {"Mira:check": [15]})
    assert t.rolled == ["Mira:check", "Bram:healing"]


ROUND, LATER = {"do": "advance", "by": "1 round"}, {"do": "advance", "by": "1 hour"}


@pytest.mark.parametrize(
    "before, command, need",
    [
        ({"do": "infect", "ailment": FOOD}, LATER, ("Bram:save", 3, 6)),
        ({"do": "infect", "ailment": "Venom"}, ROUND, ("Bram:save", 1, 20)),
        ({"do": "bleed", "damage": "1d4"}, ROUND, ("Bram:flat", 1, 20)),
        ({"do": "damage", "amount": 10}, ROUND, ("Bram:recovery", 1, 20)),
        (None, {"do": "expose", "patient": "Bram", "ailment": PLAGUE}, ("Bram:resist", 3, 6)),
        (None, {"do": "damage", "patient": "Bram", "amount": 1, "kind": "ailment"}, ("Bram:soak", 3, 6)),
    ],
)
def test_the_rolls_that_a_patient_makes(t, before, command, need):
    t.add_staged_ailment()
    if before:
        t.play(before | {"patient": "Bram"})
    t.edit("Bram", own_dice=True)
    fields = {name: value for name, value in command.items() if name != "do"}
    assert needs(t.refused("needs_roll", command["do"], **fields)) == [need]
    t.play(command | {"roll_the_rest": True})
    assert need[0] in t.rolled


def test_the_rolls_of_one_instant_are_asked_for_together_and_the_clock_can_stop_short(t):
    t.add("Cy", own_dice=True)
    t.edit("Mira", own_dice=True)
    t.do("infect", patients=["Mira", "Cy"], ailment=FOOD)
    waiting = t.refused("needs_roll", "advance", by="1 day")
    assert needs(waiting) == [("Mira:save", 3, 6), ("Cy:save", 3, 6)]
    assert t.advance("1 day", stop_at=waiting.needs[0].time - 1).time == 3599


def test_secret_checks_hidden_cases_and_empty_pools_are_not_asked_for(t):
    t.edit("Mira", own_dice=True)
    t.treat("forensics")
    t.add("Cy", own_dice=True, physical=0)
    t.infect("Cy", FOOD)
    t.infect("Mira", FOOD, hidden=True)
    t.advance("1 hour", {"Mira:mortality": pool(0, 3)})
    assert {"Mira:save", "Cy:save"} <= set(t.rolled)


def test_a_reroll_changes_one_roll_of_a_command(t):
    t.infect("Mira", FOOD)
    before, command = t.game, {"do": "advance", "by": "3 hours", "dice": {"Mira:mortality": pool(0, 9)}}
    first = t.play(command).dice.rolls
    faces = rerolls.fresh_faces(first[3], below=lambda sides: sides - 1)
    t.game = before
    game = t.copy()
    game.dice.keep(rerolls.with_roll_replaced(first, first[3], faces))
    commands.play(game, commands.parse(command | {"dice": {}}))
    again = game.dice.rolls
    expected = [roll.faces for roll in first]
    expected[3] = [6, 6, 6]
    assert [roll.faces for roll in again] == expected != [roll.faces for roll in first]
