"""Z1 to Z4."""

import pytest

from rules.body.modifiers import conditions_of
from tests.rules.table import TOOLS, Table

DAILY = {"every": "1 day"}


def table(rules="dnd5e", **fields):
    t = Table(rules)
    t.add("Bram")
    t.do("add_ailment", **{"name": "Bane", "kind": "poison", "dc": 15, "effect": {}} | fields)
    return t


def expose(t, save=None, **dice):
    typed = {"save": [save] if save else [], **dice}
    t.do("expose", {f"Bram:{key}": faces for key, faces in typed.items()}, patients=["Bram"], ailment="Bane")


def held(t):
    return conditions_of(t.game, t["Bram"])


@pytest.mark.parametrize("rules", ["standard", "pf2e", "dnd5e"])
@pytest.mark.parametrize(("save", "health"), [(1, 23), (14, 23), (15, 27), (20, 27)])
def test_a_success_takes_half_rounded_down_and_criticals_are_plain(rules, save, health):
    t = table(rules, effect={"damage": "2d6", "half_on_success": True})
    expose(t, save, damage=[3, 4])
    assert (t["Bram"].health, t.ailments("Bram")) == (health, [])


def test_half_of_one_is_nothing():
    t = table(effect={"damage": "1d4", "half_on_success": True})
    expose(t, 15, damage=[1])
    assert t["Bram"].health == 30


def test_a_failure_waits_for_the_onset_and_a_success_does_not():
    t = table(onset="1d4 hours", effect={"damage": "1d6", "half_on_success": True, "exhaustion": 2})
    expose(t, 15, damage=[4])
    expose(t, 2, duration=[2])
    t.advance("119 minutes", {"Bram:damage": []})
    t.advance("1 minute", {"Bram:damage": [5]})
    assert (t.sheet("Bram", "health", "exhaustion"), t.ailments("Bram")) == ((23, 2), [])


@pytest.mark.parametrize("rules", ["standard", "pf2e", "dnd5e"])
@pytest.mark.parametrize(("save", "names"), [(11, {"sickened"}), (10, {"sickened", "unconscious"})])
def test_failing_by_5_adds_conditions_and_all_end_with_the_case(rules, save, names):
    worse = {"conditions": {"sickened": 1}, "conditions_if_failed_by_5": {"unconscious": 1}, "lasts": "1 hour"}
    t = table(rules, effect=worse)
    expose(t, save)
    assert held(t).keys() == names
    t.advance("1 hour")
    assert (held(t), t.ailments("Bram")) == ({}, [])


def test_infecting_is_a_plain_failure():
    t = table(effect={"conditions": {"poisoned": 1}, "conditions_if_failed_by_5": {"paralyzed": 1}})
    t.infect("Bram", "Bane", {"Bram:save": []})
    t.advance("1 year")
    assert held(t) == {"poisoned": 1}


def test_exhaustion_is_fatigue_in_pathfinder():
    t = table("pf2e", effect={"exhaustion": 2})
    expose(t, 10)
    assert (held(t), t.ailments("Bram")) == ({"fatigued": 1}, [])


def test_a_success_guards_for_its_time():
    t = table(immune_for="1 hour", effect={"exhaustion": 1})
    expose(t, 15)
    t.advance("59 minutes")
    expose(t)
    t.advance("1 minute")
    expose(t, 2)
    assert t["Bram"].exhaustion == 1


@pytest.mark.parametrize("defence", [{"resistances": ["cold"]}, {"immunities": ["cold"]}])
def test_whoever_resists_the_type_rolls_nothing(defence):
    t = table(kind="other", spares="cold", effect={"exhaustion": 1})
    t.edit("Bram", **defence)
    expose(t)
    assert t["Bram"].exhaustion == 0


def test_a_poisons_damage_is_poison_unless_it_says():
    t = table(effect={"damage": "1d8"})
    t.edit("Bram", resistances=["poison"])
    expose(t, 2, damage=[7])
    assert t["Bram"].health == 27


def test_the_duration_follows_the_onset_and_drops_its_last_save():
    t = table(onset="1 day", effect={"lasts": "3 days"}, repeat=DAILY)
    expose(t, 2)
    t.advance("95 hours", {"Bram:save": [2, 2]})
    assert t.ailments("Bram") == ["Bane"]
    t.advance("1 hour", {"Bram:save": []})
    assert t.ailments("Bram") == []


@pytest.mark.parametrize(("always", "damage", "health"), [(False, [2], 28), (True, [1, 2, 3], 24)])
def test_successes_count_in_any_order_at_the_repeats_dc(always, damage, health):
    t = table(repeat=DAILY | {"dc": 10, "successes": 2, "damage": "1d4", "always": always})
    expose(t, 12)
    t.advance("1 week", {"Bram:save": [10, 9, 10], "Bram:damage": damage})
    assert (t["Bram"].health, t.ailments("Bram")) == (health, [])


def test_with_no_number_enough_it_runs_on():
    t = table(repeat=DAILY | {"successes": None})
    expose(t, 2)
    t.advance("3 days", {"Bram:save": [20] * 3})
    assert t.case("Bram", "Bane").successes == 3


@pytest.mark.parametrize("rules", ["standard", "pf2e", "dnd5e"])
def test_it_keeps_rests_from_removing_exhaustion_while_it_runs(rules):
    t = table(rules, keeps_exhaustion=True, effect={"exhaustion": 1, "lasts": "1 day"})
    expose(t, 10)
    t.do("long_rest", characters=["Bram"])
    assert t["Bram"].exhaustion or "fatigued" in held(t)
    t.advance("1 day")
    t.do("long_rest", characters=["Bram"])
    assert (t["Bram"].exhaustion, held(t)) == (0, {})


@pytest.mark.parametrize("rules", ["standard", "pf2e", "dnd5e"])
def test_a_drain_lowers_the_maximum_until_the_case_ends(rules):
    t = table(rules, drains=True, effect={"damage": "8", "lasts": "1 hour"})
    expose(t, 10)
    assert t.sheet("Bram", "health", "full_health") == (22, 22)
    t.advance("1 hour")
    assert t.sheet("Bram", "health", "full_health") == (22, 30)


def test_a_maximum_of_0_kills():
    t = table(drains=True, repeat=DAILY | {"damage": "15"})
    expose(t, 2)
    t.advance("2 days", {"Bram:save": [2, 2]})
    assert t["Bram"].dead


def test_more_of_a_disease_does_nothing():
    t = table(kind="parasite", effect={"exhaustion": 1, "lasts": "1 day"})
    expose(t, 2)
    expose(t)
    t.infect("Bram", "Bane")
    assert t["Bram"].exhaustion == 1


@pytest.mark.parametrize(("save", "health", "cases"), [(2, 22, ["Bane"]), (15, 26, [])])
def test_a_second_dose_that_is_failed_starts_the_duration_again(save, health, cases):
    t = table(effect={"damage": "4", "lasts": "1 hour"})
    expose(t, 2)
    t.advance("30 minutes")
    expose(t, save)
    t.advance("59 minutes")
    assert (t["Bram"].health, t.ailments("Bram")) == (health, cases)


def test_treat_diseases_extra_save_counts_and_cannot_harm():
    t = table("standard", kind="disease", repeat={"every": "1 week", "damage": "5"})
    t.add("Mira", medicine_ranks=1, sup=5, equipment=TOOLS)
    expose(t, 10)
    t.treat("treat_disease", {"Mira:check": [15], "Bram:save": [9, 9]}, ailment="Bane")
    assert (t["Bram"].health, t.ailments("Bram")) == (30, ["Bane"])
    t.treat("treat_disease", {"Mira:check": [15], "Bram:save": [2, 15]}, ailment="Bane")
    assert t.ailments("Bram") == []


def test_treat_poison_helps_the_next_repeat():
    t = table("pf2e", repeat={"every": "1 round"})
    t.add("Mira", medicine_ranks=1, medicine_bonus=0, equipment=TOOLS)
    expose(t, 10)
    t.treat("treat_poison", {"Mira:check": [15]}, ailment="Bane")
    t.advance("1 round", {"Bram:save": [13]})
    assert t.ailments("Bram") == []


def test_dice_pool_has_none():
    Table("pool").refused("not_applicable", "add_ailment", name="Bane", kind="other", dc=5, effect={})
