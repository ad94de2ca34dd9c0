"""Sleep, blocked healing, shorter conditions, reminders, immunities and revival (S7, S9, Z3, Z5, Z6, E5, G8)."""

import pytest

from rules.events import Reminded
from tests.rules.table import Table


@pytest.fixture
def t():
    table = Table("dnd5e")
    table.add("Bram")
    return table


def give(t, dice=None, name="Taint", kind="poison", **fields):
    t.do("add_ailment", name=name, kind=kind, dc=12, **fields)
    t.infect("Bram", name, dice)


def potion(t):
    t.do("use_remedy", {"Bram:healing": [4, 4]}, patient="Bram", remedy="Potion of Healing")


@pytest.mark.parametrize("rules", ["standard", "pf2e", "dnd5e"])
def test_a_sleeper_wakes_ten_minutes_after_the_last_case_that_knocked_them_out(rules):
    t = Table(rules)
    t.add("Bram")
    for name, lasts in (("Poppy", "5 minutes"), ("Hemp", "20 minutes")):
        give(t, name=name, max_duration=lasts, stages=[{"conditions": {"unconscious": 1}}])
    t.advance("29 minutes")
    assert t.conditions("Bram") == {"unconscious": 1}
    t.advance("1 minute")
    assert t.conditions("Bram") == {}


def test_a_case_that_never_knocked_them_out_does_not_wake_them():
    t = Table("pf2e")
    t.add("Bram")
    t.do("set_condition", patient="Bram", condition="unconscious", value=1)
    give(t, max_duration="1 minute", stages=[{"text": "Drowsy"}, {"conditions": {"unconscious": 1}}])
    t.advance("1 hour")
    assert t.conditions("Bram") == {"unconscious": 1}


def test_a_cases_own_damage_stays_until_it_ends(t):
    give(t, effect={"damage": "6", "lasts": "1 hour"}, blocks_healing="own")
    t.hurt("Bram", 3)
    potion(t)
    assert t["Bram"].health == 24
    t.refused("not_applicable", "use_remedy", patient="Bram", remedy="Potion of Healing")
    t.advance("1 hour")
    potion(t)
    assert t["Bram"].health == 30


def test_damage_that_the_gm_healed_is_no_longer_held(t):
    give(t, effect={"damage": "6", "lasts": "1 hour"}, blocks_healing="own")
    t.do("heal", patient="Bram", amount=4)
    t.hurt("Bram", 8)
    potion(t)
    assert t["Bram"].health == 28


def test_a_block_on_rests_stops_only_a_long_rests_healing(t):
    give(t, effect={"damage": "20", "lasts": "1 week"}, blocks_healing="rests")
    t.do("long_rest", characters=["Bram"])
    assert t["Bram"].health == 10
    potion(t)
    assert t["Bram"].health == 20


def test_only_other_damage_wakes_a_sleeper_and_the_case_runs_on(t):
    effect = {"conditions": {"poisoned": 1, "unconscious": 1}, "wakes_on_damage": True}
    give(t, effect=effect, repeat={"every": "1 minute", "damage": "1", "successes": None})
    t.advance("1 minute", {"Bram:save": [1]})
    assert (t["Bram"].health, t.conditions("Bram")) == (29, {"poisoned": 1, "unconscious": 1})
    t.hurt("Bram", 1)
    assert (t.ailments("Bram"), t.conditions("Bram")) == (["Taint"], {"poisoned": 1})


def test_nonlethal_damage_knocks_out_even_an_npc():
    t = Table("pf2e")
    t.add("Bram", npc=True)
    give(t, effect={"damage": "40", "nonlethal": True})
    assert t["Bram"].status == "stable"


def test_shorter_conditions_end_in_turn_wait_on_the_bench_and_come_back_with_a_dose(t):
    conditions = {"poisoned": 1, "blinded": 1, "deafened": 1}
    give(
        t,
        effect={
            "conditions": conditions,
            "lasts": "1 hour",
            "shorter": {"blinded": "1 minute", "deafened": "5 minutes"},
        },
    )
    t.advance("1 minute")
    assert set(t.conditions("Bram")) == {"poisoned", "deafened"}
    t.do("bench", patient="Bram")
    t.advance("1 day")
    t.do("bench", patient="Bram", benched=False)
    t.advance("3 minutes")
    assert set(t.conditions("Bram")) == {"poisoned", "deafened"}
    t.advance("1 minute")
    assert set(t.conditions("Bram")) == {"poisoned"}
    t.infect("Bram", "Taint")
    assert t.conditions("Bram") == conditions


def test_repeats_use_their_own_save_and_another_dose_the_first(t):
    t.edit("Bram", saves={"constitution": 5, "dexterity": -1})
    give(t, effect={"conditions": {"poisoned": 1}}, repeat={"every": "1 round", "save": "dexterity"})
    t.advance("1 round", {"Bram:save": [10]})
    assert [roll.total for roll in t.game.dice.rolls] == [9]
    t.do("expose", {"Bram:save": [10]}, patient="Bram", ailment="Taint")
    assert [roll.total for roll in t.game.dice.rolls] == [15]


def test_where_there_is_no_exhaustion_one_success_lifts_fatigue_and_the_case():
    t = Table("pf2e")
    t.add("Bram")
    give(
        t, kind="disease", effect={"exhaustion": 2}, repeat={"every": "1 day", "lifts_exhaustion": True, "successes": 3}
    )
    t.advance("1 day", {"Bram:save": [15]})
    assert (t.ailments("Bram"), t.conditions("Bram")) == ([], {})


def test_the_gm_is_reminded_at_the_start_with_each_roll_and_at_a_fall(t):
    def reminders():
        return [event.text for event in t.events(Reminded)]

    give(t, reminder="They can't lie.", repeat={"every": "1 hour", "successes": None})
    assert reminders() == ["They can't lie."]
    t.advance("2 hours")
    assert len(reminders()) == 2
    t.hurt("Bram", 29)
    assert reminders() == []
    t.hurt("Bram", 1)
    assert reminders() == ["They can't lie."]


def test_an_ailment_that_leaves_no_case_still_reminds(t):
    give(t, reminder="Paralyzed at 0 HP.", effect={"damage": "3"})
    assert (t.ailments("Bram"), len(t.events(Reminded))) == ([], 1)


@pytest.mark.parametrize(
    "form",
    [
        {"effect": {"conditions": {"frightened": 1, "blinded": 1, "prone": 1}, "exhaustion": 2}, "dc": 12},
        {"stages": [{"conditions": {"frightened": 1, "blinded": 1, "prone": 1, "exhaustion": 2}}], "dc": 12},
        {
            **{"mortality": 0, "transmission": 0, "difficulty": 1, "interval": "1 day", "max_intervals": 2},
            "conditions": {"frightened": 1, "blinded": 1, "prone": 1, "exhaustion": 2},
        },
    ],
)
def test_no_form_gives_a_condition_or_exhaustion_to_the_immune(form):
    t = Table()
    t.add("Bram", immunities=["Frightened", "blinded", "exhaustion"])
    t.do("add_ailment", name="Dread", kind="curse", **form)
    t.infect("Bram", "Dread")
    assert (t.conditions("Bram"), t["Bram"].exhaustion) == ({"prone": 1}, 0)


def test_the_revived_have_again_what_has_not_run_out(t):
    give(t, name="Brief", effect={"conditions": {"blinded": 1}, "lasts": "3 rounds"})
    give(t, name="Long", effect={"conditions": {"deafened": 1}}, repeat={"every": "1 hour"})
    t.hurt("Bram", 60)
    t.advance("5 rounds")
    t.do("use_remedy", patient="Bram", remedy="Revivify")
    assert (t.ailments("Bram"), t.case("Bram", "Long").due) == (["Long"], t.time + 3600)
    assert [t.game.library.ailments[case.ailment].name for case in t["Bram"].past_cases] == ["Brief"]


def test_old_cases_are_dropped_but_never_their_notes(t):
    give(t, effect={"lasts": "1 hour"})
    t.do("edit_case", patient="Bram", ailment="Taint", notes="From the duke's cup")
    for _ in range(60):
        t.do("end_case", patient="Bram", ailment="Taint")
        t.infect("Bram", "Taint")
    assert (len(t["Bram"].past_cases), t["Bram"].past_cases[0].notes) == (51, "From the duke's cup")


@pytest.mark.parametrize("onset", [None, "1 round"])
def test_a_poison_that_killed_at_once_runs_on_in_the_revived_and_strikes_no_second_time(t, onset):
    t.edit("Bram", npc=True)
    effect = {"damage": "30", "conditions": {"poisoned": 1, "blinded": 1}, "shorter": {"blinded": "1 minute"}}
    give(t, effect=effect | {"lasts": "1 hour"}, onset=onset)
    t.advance("2 rounds")
    t.do("use_remedy", patient="Bram", remedy="Revivify")
    assert t.conditions("Bram") == {"poisoned": 1, "blinded": 1}
    t.advance("10 minutes")
    assert (t["Bram"].health, t.conditions("Bram")) == (1, {"poisoned": 1})
    t.advance("50 minutes")
    assert t.ailments("Bram") == []


def test_a_delayed_blow_that_killed_leaves_the_revived_no_case(t):
    t.edit("Bram", npc=True)
    give(t, effect={"damage": "30"}, onset="1 round")
    t.advance("1 round")
    t.do("use_remedy", patient="Bram", remedy="Revivify")
    assert t.ailments("Bram") == []


@pytest.mark.parametrize("rules", ["standard", "pf2e"])
def test_persistent_damage_that_a_stage_began_is_the_cases_own(rules):
    t = Table(rules)
    t.add("Bram", hurt=5)
    t.do("add_remedy", name="Salve", heals="20")
    give(t, stages=[{"duration": "1 day", "persistent": {"bleed": "3"}}], blocks_healing="own")
    t.advance("1 round", {"Bram:flat": [20]})
    t.do("use_remedy", patient="Bram", remedy="Salve")
    assert t["Bram"].wound_damage == 3
    t.do("end_case", patient="Bram", ailment="Taint")
    t.do("use_remedy", patient="Bram", remedy="Salve")
    assert t["Bram"].wound_damage == 0
