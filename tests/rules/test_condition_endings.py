"""Conditions that turns, saves and concentration end (E7, E9, G9)."""

import pytest

from rules import chances
from rules import events as e
from rules.body import effects
from rules.body.saving import save_check
from rules.rule_sets import RULE_SETS
from tests.rules.table import Table

WISDOM = {"dc": 15, "save": "wisdom"}


def party(rules="dnd5e"):
    t = Table(rules)
    t.add("Ana")
    t.add("Cy")
    return t


def fight(rules="dnd5e"):
    t = party(rules)
    t.do("start_fight", order=["Ana", "Ghoul", "Cy"], foes=[{"name": "Ghoul", "count": 2, "health": 20}])
    return t


def give(t, patient, condition="dazed", dice=None, **endings):
    t.do("set_condition", dice, patient=patient, condition=condition, **endings)


def lasts_until(t, patient, condition="dazed"):
    """Presses Next until it has ended, and gives the round and the turn that have then begun."""
    for _ in range(20):
        fight = t.do("next_turn").underway.fight
        if condition not in t.conditions(patient):
            return fight.round, fight.current.name
    return None


@pytest.mark.parametrize("rules", RULE_SETS)
def test_rounds_are_counted_from_the_turn_in_which_it_was_given(rules):
    t = fight(rules)
    t.do("next_turn")
    give(t, "Ana", duration="2 rounds")
    assert lasts_until(t, "Ana") == (3, "Ghoul")


@pytest.mark.parametrize(
    "whose, at, ended",
    [
        ("Cy", "start", (1, "Cy")),
        ("Cy", "end", (2, "Ana")),
        ("Ana", "start", (2, "Ana")),
        ("Ghoul 2", "end", (1, "Cy")),
    ],
)
def test_it_may_last_until_someones_next_turn(whose, at, ended):
    t = fight()
    give(t, "Ana", until={"turn_of": whose, "at": at})
    assert lasts_until(t, "Ana") == ended


@pytest.mark.parametrize("gone", [{"do": "leave_fight", "name": "Ghoul"}, {"do": "damage", "amount": 20}])
@pytest.mark.parametrize("ending", [{"duration": "1 round"}, {"until": {"turn_of": "Ghoul", "at": "end"}}])
def test_with_its_place_gone_it_ends_with_that_round(gone, ending):
    t = fight()
    t.do("next_turn")
    give(t, "Ana", **ending)
    t.do("next_turn")
    t.play(gone if "name" in gone else gone | {"patients": ["Ghoul 1", "Ghoul 2"]})
    assert lasts_until(t, "Ana") == (3, "Ana")


def test_after_the_fight_it_runs_out_by_the_clock():
    t = fight()
    give(t, "Ana", duration="2 rounds")
    give(t, "Ana", "prone", until={"turn_of": "Ana", "at": "end"})
    t.do("next_turn")
    t.do("end_fight")
    t.advance("1 round")
    assert t.conditions("Ana") == {"dazed": 1}
    t.advance("1 round")
    assert t.conditions("Ana") == {}


def test_a_death_taken_back_after_the_fight_leaves_nothing_running_for_ever():
    t = fight("pf2e")
    give(t, "Cy", duration="2 rounds")
    for amount in (30, 1, 1, 1):
        t.hurt("Cy", amount)
    t.do("end_fight")
    t.do("heroic_recovery", patient="Cy")
    assert "dazed" in t.conditions("Cy")
    t.advance("2 rounds")
    assert "dazed" not in t.conditions("Cy")


def test_it_follows_a_renamed_place():
    t = fight()
    give(t, "Cy", until={"turn_of": "Ana", "at": "start"})
    t.edit("Ana", new_name="Anna")
    assert lasts_until(t, "Cy") == (2, "Anna")


def test_a_delay_ends_what_would_end_with_that_turn_and_begins_no_new_one():
    t = fight()
    give(t, "Cy", until={"turn_of": "Ghoul", "at": "end"})
    t.do("next_turn")
    t.do("delay")
    assert t.conditions("Cy") == {}
    give(t, "Cy", until={"turn_of": "Ghoul", "at": "start"})
    assert lasts_until(t, "Cy") == (2, "Ghoul")


def test_the_turn_in_which_it_is_given_brings_no_save():
    t = fight()
    give(t, "Ana", save_ends=WISDOM)
    for _ in range(3):
        t.do("next_turn", {"Ana:save": []})
    t.do("next_turn", {"Ana:save": [15]})
    assert t.conditions("Ana") == {}


def test_outside_a_fight_the_save_comes_each_round_until_the_duration_ends():
    t = party("standard")
    give(t, "Ana", save_ends=WISDOM, duration="3 rounds")
    t.advance("1 minute", {"Ana:save": [2, 2]})
    assert t.conditions("Ana") == {}
    t.refused("not_applicable", "set_condition", patient="Cy", condition="dazed", until={"turn_of": "Ana", "at": "end"})


def test_each_giving_ends_by_itself_and_the_best_bonus_counts():
    t = party("pf2e")
    give(t, "Ana", "blessed", value=2, save_bonus=1, duration="1 minute")
    give(t, "Ana", "blessed", value=1, save_bonus="+3")
    give(t, "Ana", "cursed", save_bonus=-2)
    assert (t.conditions("Ana")["blessed"], save_check(t.game, t["Ana"], "will", 10).bonus) == (2, 1)
    t.do("end_effect", patient="Ana", number=t["Ana"].effects[1].number)
    assert (t.conditions("Ana")["blessed"], save_check(t.game, t["Ana"], "will", 10).bonus) == (2, -1)


def test_dice_that_hinder_are_rolled_for_each_save_and_count_in_its_odds():
    t = party()
    give(t, "Ana", "baned", save_bonus="-1d4")
    check = save_check(t.game, t["Ana"], "wisdom", 15)
    assert chances.results(check, t.game.rules.checks, t.game.settings)["success"] == pytest.approx(3.5 / 20)
    give(t, "Ana", dice={"Ana:bonus": [3], "Ana:save": [17]}, save=WISDOM)
    assert "dazed" in t.conditions("Ana")


def test_real_dice_for_a_bonus_and_for_its_save_are_asked_for_together():
    t = party()
    t.edit("Ana", own_dice=True)
    give(t, "Ana", "blessed", save_bonus="1d4")

    def asked(dice):
        refusal = t.refused("needs_roll", "set_condition", dice, patient="Ana", condition="dazed", save=WISDOM)
        return refusal.needs

    bonus, save = asked({})
    assert [(need.key, need.sides) for need in (bonus, save)] == [("Ana:bonus", 4), ("Ana:save", 20)]
    # Each is still the same roll once the other is in, so what is half typed for it stays.
    assert asked({"Ana:bonus": [3]}) == [save]
    assert asked({"Ana:save": [12]}) == [bonus]


def test_what_is_left_is_said_in_words_and_names_nobody_hidden_to_players():
    t = fight()
    t.edit("Ghoul 1", shown=False)
    give(t, "Cy", duration="3 rounds", save_ends=WISDOM, held_by="Ghoul 1")
    (effect,) = t["Cy"].effects
    assert effects.what_ends(t.game, t["Cy"], effect) == "3 rounds, DC 15 Wis save ends, held by Ghoul 1"
    assert effects.what_ends(t.game, t["Cy"], effect, for_players=True) == "3 rounds, Wis save ends, held by someone"


def test_a_new_name_is_remembered_with_how_it_was_last_given():
    t = party()
    give(t, "Ana", "Raging", duration="1 minute")
    give(t, "Ana", "prone")
    give(t, "Cy", "raging", duration="10 minutes", save_bonus="1d4")
    (own,) = t.game.underway.own_conditions
    assert (own.name, own.duration, own.save_bonus) == ("raging", "10 minutes", "1d4")


@pytest.mark.parametrize("ending", [{}, {"duration": "1 hour"}])
def test_one_character_can_bear_only_so_many(ending):
    t = party()
    for number in range(100):
        give(t, "Ana", f"hex {number}", **ending)
    t.refused("invalid", "set_condition", patient="Ana", condition="one more", **ending)


@pytest.mark.parametrize(
    "breaking",
    [
        {"do": "damage", "amount": 30},
        {"do": "damage", "amount": 30, "nonlethal": True},
        {"do": "set_condition", "condition": "incapacitated"},
        {"do": "set_condition", "condition": "concentrating", "value": 0},
        {"do": "set_status", "status": "dead"},
        {"do": "remove_character"},
    ],
)
def test_concentration_breaks_with_no_roll_and_frees_the_held(breaking):
    t = party()
    give(t, "Cy", held_by="Ana")
    t.play(breaking | {"patient": "Ana"})
    assert (t.conditions("Cy"), t.rolled) == ({}, [])


def test_an_ailment_that_paralyzes_breaks_concentration():
    t = party()
    t.do("add_ailment", name="Numb", kind="poison", dc=12, effect={"conditions": {"paralyzed": 1}, "lasts": "1 hour"})
    give(t, "Cy", held_by="Ana")
    t.infect("Ana", "Numb")
    assert (t.conditions("Ana"), t.conditions("Cy")) == ({"paralyzed": 1}, {})
    t.refused("incapacitated", "set_condition", patient="Cy", condition="dazed", held_by="Ana")


@pytest.mark.parametrize("rules, dc", [("dnd5e", 30), ("dnd5e_2014", 40)])
def test_temporary_hp_count_toward_the_dc_which_2024_caps(rules, dc):
    t = party(rules)
    t.edit("Ana", temp_health=90)
    give(t, "Ana", "concentrating")
    t.do("damage", patient="Ana", amount=80)
    assert [event.roll.target for event in t.events(e.SaveMade)] == [dc]


def test_holding_another_condition_or_spell_ends_the_first():
    t = fight()
    give(t, "Ana", "concentrating", on="hold person")
    give(t, "Ghoul 1", "paralyzed", held_by="Ana")
    give(t, "Ghoul 2", "paralyzed", held_by="Ana")
    assert (t["Ana"].concentration.spell, t.conditions("Ghoul 1")) == ("hold person", {"paralyzed": 1})
    give(t, "Cy", "blessed", held_by="Ana")
    assert (t.conditions("Ghoul 1"), t.conditions("Ghoul 2"), t.conditions("Ana")) == ({}, {}, {"concentrating": 1})
    give(t, "Ana", "concentrating", on="bless")
    give(t, "Ana", "concentrating", on="fly")
    assert (t.conditions("Cy"), t["Ana"].concentration.spell) == ({}, "fly")


def test_concentration_ends_when_the_last_of_the_held_dies_or_leaves():
    t = fight()
    t.do("set_condition", patients=["Ghoul 1", "Ghoul 2"], condition="paralyzed", held_by="Ana")
    t.do("damage", patient="Ghoul 1", amount=20)
    assert t.conditions("Ana") == {"concentrating": 1}
    t.do("end_fight")
    assert (t.conditions("Ana"), t["Ana"].concentration) == ({}, None)


def test_a_ward_against_a_condition_helps_the_save_to_avoid_it():
    t = party()
    t.edit("Ana", wards=[{"against": ["poison"], "condition": "poisoned", "advantage": 1}])
    give(t, "Ana", "poisoned", {"Ana:save": [2, 15]}, save=WISDOM)
    give(t, "Ana", "dazed", {"Ana:save": [2]}, save=WISDOM)
    assert t.conditions("Ana") == {"dazed": 1}


def test_only_fifth_edition_holds_conditions():
    party("pf2e").refused("invalid", "set_condition", patient="Cy", condition="dazed", held_by="Ana")


def test_temporary_health_given_in_a_fight_counts_its_rounds_too():
    t = fight()
    t.do("next_turn")
    t.do("give_temp_health", patient="Cy", amount=10, duration="1 round")
    seen = []
    for _ in ("Cy", "Ana", "Ghoul"):
        t.do("next_turn")
        seen.append(t["Cy"].temp_health)
    assert seen == [10, 10, 0]
