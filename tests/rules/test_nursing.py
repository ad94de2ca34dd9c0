"""Treat Disease, Treat Poison and the help held for a save (T4, T5, T8, F5)."""

import pytest

from rules.time.durations import DAY, HOUR
from tests.rules.table import COLD, FOOD, PLAGUE, TOOLS, pool


def check(total, healer="Mira"):
    return {f"{healer}:check": [{"total": total}]}


def fever(t, **fields):
    """Bram is at stage 2 of a staged disease, with a save due in a day."""
    t.add_staged_ailment("Fever", **{"kind": "disease", "stages": [{"duration": "1 day"}] * 4} | fields)
    t.do("expose", {"Bram:save": [1]}, patient="Bram", ailment="Fever")


@pytest.mark.parametrize("kind", ["disease", "parasite", "poison", "toxin", "venom", "curse", "other"])
def test_which_action_takes_which_kind(t, kind):
    t.add_pool_ailment(kind=kind)
    t.infect("Bram", "Rot")
    t.edit("Mira", sup=0)
    for command, kinds in {"treat_disease": "disease parasite", "treat_poison": "poison toxin venom"}.items():
        t.cannot("supplies" if kind in kinds.split() else "not_applicable", command, ailment="Rot", override=True)


@pytest.mark.parametrize("command, ailment", [("treat_poison", FOOD), ("treat_disease", PLAGUE)])
def test_both_need_the_case_training_tools_and_sup(t, command, ailment):
    t.cannot("not_applicable", command, ailment=ailment)
    t.infect("Bram", ailment)
    for change, code in [
        ({"sup": 0}, "supplies"),
        ({"equipment": []}, "equipment"),
        ({"medicine_ranks": 0}, "untrained"),
    ]:
        t.edit("Mira", **change)
        t.cannot(code, command, ailment=ailment)


@pytest.mark.parametrize("total, dice", [(26, 6), (16, 4), (15, 3), (6, 2)])
def test_treat_poison_changes_only_the_next_save(t, total, dice):
    t.infect("Bram", FOOD)
    t.treat("treat_poison", check(total), ailment=FOOD)
    assert (t["Mira"].sup, t.time) == (4, 0)
    t.advance("2 hours", {"Bram:mortality": pool(0, 6), "Bram:save": pool(0, dice + 3)})


@pytest.mark.parametrize("totals, dice", [((16, 26, 16), 6), ((6, 6), 2), ((26, 6, 16, 6), 5)])
def test_the_best_help_and_the_worst_harm_count(t, totals, dice):
    t.infect("Bram", FOOD)
    for total in totals:
        t.treat("treat_poison", check(total), ailment=FOOD, override=True)
    t.advance("1 hour", {"Bram:save": pool(0, dice)})


def test_the_lock_covers_every_poison_and_waits_for_the_treated_one(t):
    t.add("Oda", medicine_ranks=1, equipment=TOOLS, sup=1)
    t.add_pool_ailment("Slow", kind="toxin", interval="3 days")
    t.infect("Bram", "Slow")
    t.do("infect", patients=["Bram", "Oda"], ailment=FOOD)
    t.treat("treat_poison", check(10), ailment="Slow")
    t.treat("treat_poison", ailment=FOOD, patient="Oda")
    t.treat("treat_poison", ailment="Slow", healer="Oda")
    t.advance("1 hour")
    t.cannot("cooldown", "treat_poison", ailment=FOOD)
    t.do("end_case", patients=["Bram", "Oda"], ailment=FOOD)
    t.advance("2 days")
    assert t.cannot("cooldown", "treat_poison", ailment="Slow").until == 3 * DAY
    t.advance("23 hours")
    t.treat("treat_poison", ailment="Slow")


@pytest.mark.parametrize(
    "command", [{"do": "end_case"}, {"do": "infect"}, {"do": "expose", "dice": {"Bram:save": [19, 19]}}]
)
def test_the_lock_lifts_with_the_case_or_any_save_against_it(t, command):
    t.add_staged_ailment()
    t.infect("Bram", "Venom")
    t.infect("Bram", FOOD)
    t.treat("treat_poison", check(15), ailment="Venom")
    t.play(command | {"patient": "Bram", "ailment": "Venom"})
    t.treat("treat_poison", ailment=FOOD)
    assert all(case.help == 0 for case in t["Bram"].cases if case is not t.case("Bram", FOOD))


def test_the_lock_lifts_after_a_day_with_no_save_due(t):
    t.add_staged_ailment(stages=[{}])
    t.infect("Bram", "Venom")
    t.treat("treat_poison", ailment="Venom")
    t.advance("86399 seconds")
    t.cannot("cooldown", "treat_poison", ailment="Venom")
    t.advance("1 second")
    t.treat("treat_poison", ailment="Venom")


def test_the_lock_waits_through_an_onset(t):
    t.add_staged_ailment(onset="2 days")
    t.infect("Bram", "Venom")
    t.treat("treat_poison", ailment="Venom")
    t.advance("2 days")
    assert t.cannot("cooldown", "treat_poison", ailment="Venom").until == 2 * DAY + 6


def test_treat_disease_takes_8_hours_or_more_and_has_no_cooldown(t):
    t.infect("Bram", COLD)
    t.cannot("invalid", "treat_disease", ailment=COLD, duration="479 minutes")
    t.treat("treat_disease", check(11) | {"Bram:save": []}, ailment=COLD)
    t.treat("treat_disease", check(2) | {"Bram:save": []}, ailment=COLD, duration="1 day")
    assert (t.time, t["Mira"].sup) == (32 * HOUR, 3)
    t.advance("1 week", {"Bram:save": pool(2, 2)})


@pytest.mark.parametrize("total, dice", [(30, 6), (20, 4)])
@pytest.mark.parametrize("mortality", [2, 5])
def test_an_extra_save_that_is_tied_or_lost_does_nothing(t, total, dice, mortality):
    t.infect("Bram", PLAGUE)
    rolls = {"Bram:mortality": pool(mortality, 5), "Bram:save": pool(2, dice)}
    t.treat("treat_disease", check(total) | rolls, ailment=PLAGUE)
    case = t.case("Bram", PLAGUE)
    assert (t["Bram"].ailment_damage, case.intervals, case.due, case.skip_next) == (0, 0, DAY, False)


@pytest.mark.parametrize(
    "ailment, diagnosed, ends", [(PLAGUE, True, True), (PLAGUE, False, False), (COLD, True, False)]
)
def test_a_won_extra_save_ends_only_a_case_that_this_healer_could_cure(t, ailment, diagnosed, ends):
    t.infect("Bram", ailment)
    t.treat("diagnose", {"Bram:check": pool(3, 3)}, healer="Bram", ailment=ailment)
    t.treat("diagnose", {"Mira:check": pool(4 * diagnosed, 4)}, ailment=ailment)
    t.treat("treat_disease", check(20) | {"Bram:mortality": [{"hits": 0}], "Bram:save": pool(1, 4)}, ailment=ailment)
    assert (not t.ailments("Bram")) is ends


def test_a_skipped_roll_counts_as_an_interval_and_not_as_a_save(t):
    t.infect("Bram", PLAGUE)
    t.treat("treat_disease", check(20) | {"Bram:mortality": pool(0, 5), "Bram:save": pool(1, 4)}, ailment=PLAGUE)
    t.treat("treat_symptoms", {"Mira:check": pool(2, 4)}, ailment=PLAGUE)
    assert (t.advance("16 hours").dice.rolls, t.case("Bram", PLAGUE).intervals) == ([], 1)
    t.treat("treat_symptoms", {"Mira:check": pool(0, 4)}, ailment=PLAGUE)
    t.advance("1 day", {"Bram:save": pool(5, 5)})


@pytest.mark.parametrize("hits, total, dice", [(2, 20, 5), (2, 30, 6)])
def test_the_extra_save_takes_the_better_help_and_uses_it_up(t, hits, total, dice):
    t.infect("Bram", PLAGUE)
    t.treat("treat_symptoms", {"Mira:check": pool(hits, 4)}, ailment=PLAGUE)
    t.treat("treat_disease", check(total) | {"Bram:save": pool(0, dice)}, ailment=PLAGUE)
    t.cannot("cooldown", "treat_symptoms", ailment=PLAGUE)
    t.advance("16 hours", {"Bram:save": pool(3, 3)})


@pytest.mark.parametrize("face, stage, due", [(1, 2, 24), (14, 2, 24), (15, 1, 32), (20, None, None)])
def test_a_staged_extra_save_can_only_help_and_moves_the_timer_with_the_stage(t, face, stage, due):
    fever(t)
    t.treat("treat_disease", check(15) | {"Bram:save": [1, face]}, ailment="Fever")
    case = t.case("Bram", "Fever")
    assert (t.stage(ailment="Fever"), case and case.due / HOUR) == (stage, due)


def test_under_virulence_an_extra_success_counts_and_a_failure_breaks_no_run(t):
    fever(t, virulent=True)
    for face in (15, 2):
        t.treat("treat_disease", check(15) | {"Bram:save": [face, face]}, ailment="Fever")
    assert (t.stage(ailment="Fever"), t.case("Bram", "Fever").due) == (2, DAY)
    t.advance("8 hours", {"Bram:save": [15]})
    assert t.stage(ailment="Fever") == 1


def test_the_extra_save_renews_a_try_at_diagnosis(t):
    fever(t)
    t.treat("diagnose", {"Mira:check": pool(1, 4)}, ailment="Fever")
    t.cannot("cooldown", "diagnose", ailment="Fever")
    t.treat("treat_disease", check(15) | {"Bram:save": [2, 2]}, ailment="Fever")
    t.treat("diagnose", ailment="Fever")


@pytest.mark.parametrize("command, kind, hours", [("treat_poison", "poison", 0), ("treat_disease", "disease", 8)])
@pytest.mark.parametrize("total, bonus", [(25, 4), (15, 2), (14, 0), (5, -2)])
def test_in_pathfinder_both_change_the_next_save_and_lock_until_it(pf, command, kind, hours, total, bonus):
    fever(pf, kind=kind)
    pf.treat(command, check(total) | {"Bram:save": []}, ailment="Fever")
    assert pf.time == hours * HOUR
    pf.cannot("cooldown", command, ailment="Fever")
    assert [roll.bonus for roll in pf.advance("2 days", {"Bram:save": [9, 9]}).dice.rolls] == [bonus, 0]
    pf.treat(command, ailment="Fever", wait=False)


def test_ward_medic_treats_a_disease_with_one_check_and_goes_on_without_the_cured(pf):
    fever(pf)
    pf.add("Cy")
    pf.do("infect", patients=["Mira", "Cy"], ailment="Fever")
    ward = {"healer": "Mira", "patients": ["Mira", "Bram", "Cy"], "ailment": "Fever"}
    pf.edit("Mira", medicine_ranks=3)
    pf.refused("too_many", "treat_disease", **ward)
    pf.edit("Mira", feats=["ward-medic"])
    pf.do("treat_disease", wait=False, **ward)
    pf.do("end_case", patient="Mira", ailment="Fever")
    pf.advance("8 hours", {"Mira:check": [5]})
    assert [pf.case(name, "Fever").help for name in ("Bram", "Cy")] == [2, 2]
