"""Who can act, a turn taken ahead of the clock, and Camp (C6, C8, C9)."""

import pytest

from rules.events import FeatSpent, RestChanged
from rules.time.durations import DAY, HOUR, MINUTE


@pytest.mark.parametrize("condition", ["unconscious", "paralyzed", "petrified", "stunned", "incapacitated"])
def test_a_helpless_healer_treats_nobody(t, condition):
    t.do("set_condition", patient="Mira", condition=condition, duration="1 minute")
    assert t.cannot("incapacitated", "treat_wounds").message == f"Mira is {condition} and can't act."
    t.refused("untrained", "patch_up")
    t.advance("1 minute")
    t.treat("treat_wounds")


def test_a_stage_can_make_a_healer_helpless(pf):
    pf.add_staged_ailment(stages=[{"conditions": {"paralyzed": 1}}])
    pf.infect("Mira", "Venom")
    pf.cannot("incapacitated", "treat_wounds")


@pytest.fixture
def played(pf):
    """Bram has had his turn."""
    pf.do("bleed", patient="Bram", damage="1")
    pf.do("turn", {"Bram:flat": [20]}, character="Bram")
    return pf


def test_a_fall_after_ones_turn_waits_for_the_round_after(played):
    played.hurt("Bram", 19)
    played.refused("not_applicable", "turn", character="Bram")
    played.advance("1 round", {"Bram:recovery": []})
    played.advance("1 round", {"Bram:recovery": [11]})
    assert played["Bram"].status == "stable"


def test_a_bite_after_ones_turn_gets_all_its_saves(played):
    played.add_staged_ailment(max_duration="3 rounds")
    played.infect("Bram", "Venom")
    played.advance("1 round", {"Bram:save": []})
    played.advance("1 minute", {"Bram:save": [10, 10]})
    assert played.ailments("Bram") == []


def test_a_turn_covers_only_its_own_round(played):
    played.advance("1 round")
    played.do("bleed", patient="Bram", damage="1d4")
    played.advance("1 round", {"Bram:bleed": [2]})


def began(t):
    return {(e.who.name, e.time) for e in t.events(RestChanged) if (e.rest, e.how) == ("long", "began")}


def test_a_busy_healer_sleeps_after_the_treatment_and_camp_waits_for_them(t):
    t.advance("20 hours")
    t.treat("treat_wounds", wait=False)
    t.do("camp")
    assert began(t) == {("Bram", 20 * HOUR), ("Mira", 20 * HOUR + 10 * MINUTE)}
    assert (t.time, t["Mira"].rest) == (28 * HOUR + 10 * MINUTE, None)


def test_a_short_rest_is_finished_first(t):
    t.do("short_rest", characters=["Bram"], wait=False)
    t.do("camp")
    assert began(t) == {("Mira", 0), ("Bram", HOUR)}


def test_an_earlier_camp_the_next_day_waits_for_the_limit_on_rests(pf):
    pf.advance("14 hours")
    pf.do("camp")
    pf.advance("15 hours")
    pf.do("camp")
    assert (began(pf), pf.time) == ({("Mira", 14 * HOUR + DAY), ("Bram", 14 * HOUR + DAY)}, 22 * HOUR + DAY)


def test_the_rest_is_still_owed_after_a_halt(t):
    t.treat("treat_wounds", wait=False)
    left = t.do("camp", stop_at=MINUTE).remaining
    t.advance(f"{left} seconds")
    assert (began(t), t.time) == ({("Mira", 10 * MINUTE)}, 22 * HOUR)


def test_a_nurse_sleeps_before_taking_the_next_patient(t):
    t.edit("Bram", groups=["Ward"], wound_damage=0)
    t.add_staged_ailment(kind="disease", stages=[{"duration": "1 week"}] * 4, dc=90)
    t.infect("Bram", "Venom")
    t.do("add_order", healer="Mira", action="treat_disease", group="Ward")
    t.do("camp")
    assert ("Mira", 8 * HOUR) in began(t)


def test_the_medics_second_use_is_announced(pf):
    pf.edit("Mira", feats=["battle-medicine", "medic-dedication"])
    pf.treat("battle_medicine")
    assert pf.events(FeatSpent) == []
    pf.treat("battle_medicine")
    assert [(event.feat, event.until) for event in pf.events(FeatSpent)] == [("medic_dedication", DAY)]
