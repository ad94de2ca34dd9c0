"""The sums of a prognosis, against each other, against icepool and against runs of the real engine."""

from dataclasses import replace

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.odds import branching, care, pool_sum
from rules.odds.copies import left_alone
from rules.odds.outlook import FOR_A_PAGE, THOROUGH, Effort
from rules.odds.prognosis import prognosis, with_care
from rules.odds.sampling import sampled
from rules.time.durations import DAY, WEEK
from tests.rules.table import PLAGUE, TOOLS, Table

pytestmark = pytest.mark.once

RUNS = Effort(sums=0, branches=0, instants=10**6, runs=1500)
FEVER = {"name": "Fever", "kind": "disease", "mortality": 2, "transmission": 0, "difficulty": 1}
VENOM = {"name": "Venom", "kind": "venom", "dc": 17, "max_duration": "4 rounds"}
STAGES = [
    {"duration": "1 round", "damage": "1d4"},
    {"duration": "1 round", "damage": "3", "conditions": {"drained": 1}},
]


def with_fever(rules="standard", patient=(), fever=(), **chosen):
    t = Table(rules, **chosen)
    t.do("add_ailment", **{**FEVER, "interval": "1 day", "max_intervals": 3, **dict(fever)})
    t.add("Bram", **{"max_health": 4, "physical": 1, **dict(patient)})
    t.infect("Bram", "Fever")
    return t


def foresee(t, effort=THOROUGH):
    return prognosis(t.game, t["Bram"], effort)


def played_every_way(t):
    """The same question, put to the real engine with every outcome of every roll."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pool_sum, "can_sum", lambda game, patient: False)
        return foresee(t, replace(THOROUGH, branches=10**6))


def assert_sums_agree(t):
    quick, slow = foresee(t, replace(THOROUGH, branches=0)), played_every_way(t)
    assert quick.exact and slow.exact
    assert quick.death == pytest.approx(slow.death, abs=1e-10)
    return quick.death


def assert_runs_agree(t):
    summed, runs = foresee(t), sampled(t.game, [left_alone(t.game, t["Bram"])], RUNS)
    assert summed.exact and 0.05 < summed.death < 0.95
    assert abs(summed.death - runs.death) < 1.5 * runs.margin < 0.04


@settings(max_examples=20)
@given(
    rules=st.sampled_from(["standard", "pool"]),
    interval=st.sampled_from(["1 round", "2 rounds", "1 minute", "4 days", "1 week", "1 month"]),
    onset=st.sampled_from([None, "3 days"]),
    npc=st.booleans(),
    hurt=st.integers(0, 1),
    wait=st.sampled_from(["1 second", "5 seconds"]),
    round_length=st.sampled_from([6, 20]),
)
def test_the_quick_sum_is_what_the_engine_does(rules, interval, onset, npc, hurt, wait, round_length):
    patient, fever = {"max_health": 2, "npc": npc}, {"interval": interval, "onset": onset}
    t = with_fever(rules, patient, fever, round_length=round_length)
    t.advance(wait)
    if hurt:
        t.hurt("Bram", hurt)
    assert 0 < assert_sums_agree(t) < 1


@pytest.mark.parametrize(
    "fields", [{"help": 2}, {"harm": 1}, {"skip_next": True, "help": 1}, {"intervals": 2}, {"intervals": 9}]
)
def test_what_a_case_holds_counts(fields):
    t = with_fever(patient={"npc": True, "max_health": 2})
    plain = foresee(t).death
    t["Bram"].cases[0] = replace(t["Bram"].cases[0], **fields)
    assert assert_sums_agree(t) != pytest.approx(plain)


def test_changes_settings_and_effects_count():
    fever = {"changes": [{"from": 2, "mortality": 4}], "resisted_by": "mental"}
    t = with_fever("pool", {"max_health": 15, "hurt": 9, "mental": 2}, fever, net_hit="tenth", pool_sides=10, hit_on=6)
    plain = assert_sums_agree(t)
    t.do("add_effect", patient="Bram", effect="save_advantage", value=2, duration="2 days")
    assert 0 < assert_sums_agree(t) < plain


def test_penalties_that_outlast_the_damage_keep_the_weeks_running():
    t = with_fever("pool", {"npc": True, "max_health": 3}, {"interval": "5 days", "max_intervals": 5})
    plain = foresee(t).death
    t["Bram"].wound_penalties, t["Bram"].healing_due = 2, 2 * DAY
    assert assert_sums_agree(t) != pytest.approx(plain)


@pytest.mark.parametrize("rules", ["standard", "pool"])
@pytest.mark.parametrize("interval", ["1 round", "1 week"])
def test_someone_already_dying(rules, interval):
    t = with_fever(rules, fever={"interval": interval})
    t.advance("2 seconds")
    t.hurt("Bram", 4)
    t["Bram"].healing_due = 20  # in the midst of the recovery checks
    assert assert_sums_agree(t) > 0.3


def test_two_pool_cases_at_once():
    t = with_fever(patient={"max_health": 3}, fever={"max_intervals": 2})
    t.do("add_ailment", **{**FEVER, "name": "Ague", "interval": "12 hours", "max_intervals": 2})
    t.infect("Bram", "Ague")
    assert_sums_agree(t)


def test_a_rest_that_is_under_way_heals():
    t = with_fever(patient={"npc": True, "hurt": 3}, long_rest_heals=3)
    t.do("long_rest", characters=["Bram"], wait=False)
    found = foresee(t)
    assert found.exact and found.death == pytest.approx(foresee(with_fever(patient={"npc": True})).death)


def test_dying_with_no_case_against_icepool():
    def recovery(dying, face):
        if dying in (0, 4):
            return dying
        result = (face >= 10 + dying) + (face >= 20 + dying) + (face > dying) + (face == 20) - (face == 1)
        return min(4, max(0, dying + (2, 1, -1, -2)[min(3, max(0, result))]))

    t = Table()
    t.add("Bram", hurt=30)
    expected = icepool.map(recovery, 1, icepool.d20, repeat=80).probability(4)
    assert foresee(t).exact and foresee(t).death == pytest.approx(float(expected), abs=1e-10)


def test_in_a_fight_the_death_save_comes_before_the_bleeding():
    """One failure from death: only a 20 saves him, and only if it comes before the damage. Then he has 1 health."""
    t = Table("dnd5e")
    t.add("Bram", hurt=30)
    t.do("advance", by="2 rounds", through=True, dice={"Bram:recovery": [5, 5]})
    t.do("bleed", patient="Bram", damage="1")
    assert foresee(t).course[1].dead == 1
    t.do("start_fight", order=["orcs", "Bram"])
    assert foresee(t).exact and foresee(t).course[1].dead == pytest.approx(19 / 20)


def test_a_pool_patient_who_is_dying_dies():
    t = Table("pool")
    t.add("Bram", hurt=30)
    assert (foresee(t).death, foresee(t).course[-1].time) == (1, 60)


def test_the_plague_against_runs():
    t = Table()
    t.add("Bram", max_health=12)
    t.infect("Bram", PLAGUE)
    assert_runs_agree(t)


@pytest.mark.parametrize("rules", ["standard", "pf2e"])
def test_bleeding_against_runs(rules):
    t = Table(rules)
    t.add("Bram", max_health=12)
    t.do("bleed", patient="Bram", damage="1d6")
    assert_runs_agree(t)


@pytest.mark.parametrize("rules", ["standard", "pf2e"])
def test_a_staged_case_against_runs(rules):
    t = Table(rules)
    t.do("add_ailment", **VENOM, stages=STAGES)
    t.add("Bram", max_health=8, fortitude=3)
    t.infect("Bram", "Venom")
    assert_runs_agree(t)


def test_bleeding_beside_a_pool_case_is_summed_too():
    t = with_fever(patient={"max_health": 6})
    t.do("bleed", patient="Bram", damage="1")
    assert_runs_agree(t)


def test_a_wound_heals_by_the_week():
    t = Table()
    t.add("Bram", hurt=2)
    found = foresee(t)
    assert found.exact and found.death == 0
    assert [(moment.time, moment.band) for moment in found.course] == [(n * WEEK, (28 + n,) * 3) for n in range(3)]


def test_others_and_exposures_play_no_part_and_nothing_changes():
    t = with_fever(patient={"groups": ["Ward"], "own_dice": True})
    alone = foresee(t).death
    t.add("Mira", medicine_ranks=4, equipment=TOOLS)
    t.do("add_order", healer="Mira", action="treat_disease", group="Ward")
    t.do(
        "expose",
        patient="Bram",
        ailment=PLAGUE,
        ongoing=True,
        dice={f"{PLAGUE}:transmission": [1] * 4, "Bram:resist": [1]},
    )
    before = t.copy().cast.everyone()
    assert foresee(t).death == alone
    assert foresee(t, replace(RUNS, runs=50)) == foresee(t, replace(RUNS, runs=50))
    assert t.game.cast.everyone() == before


@pytest.mark.parametrize(("effort", "hours", "health"), [(FOR_A_PAGE, 336, 60), (THOROUGH, 1000, 100)])
def test_weeks_of_hourly_rolls_are_still_summed(effort, hours, health):
    t = with_fever(patient={"max_health": health, "physical": 3}, fever={"interval": "1 hour", "max_intervals": hours})
    found = foresee(t, effort)
    runs = sampled(t.game, [left_alone(t.game, t["Bram"])], replace(RUNS, runs=30))
    assert found.exact and abs(found.death - runs.death) < runs.margin


def test_too_much_to_sum_is_sampled_and_what_never_ends_widens_the_margin():
    t = with_fever(patient={"max_health": 10**6}, fever={"interval": "1 round", "max_intervals": 10**6})
    found = foresee(t, replace(FOR_A_PAGE, sums=10_000, instants=500))
    assert (found.exact, found.runs, found.unfinished, found.margin) == (False, 10, 1, 1)


def test_care_is_offered_best_first_and_lowers_the_chance_of_death():
    t = Table("pool")
    t.add("Bram", max_health=10)
    t.add("Osric", medicine_ranks=1, equipment=TOOLS)
    t.add("Mira", medicine_ranks=4, equipment=TOOLS)
    t.infect("Bram", PLAGUE)
    offers = care.on_offer(t.game, t["Bram"])
    named = [(t.game.cast.get(offer.healer).name, offer.treatment.action) for offer in offers]
    assert named == [("Mira", "treat_symptoms"), ("Osric", "treat_symptoms"), ("Mira", "cure"), ("Osric", "cure")]
    for offer in offers[::2]:
        treated = with_care(t.game, t["Bram"], offer, replace(RUNS, runs=150), until=14 * DAY)
        assert 0 < treated.death + treated.margin < foresee(t).death - 0.1


def test_a_sum_that_cannot_be_finished_is_given_up_before_much_is_spent_on_it(monkeypatch):
    t = Table()
    t.do("add_character", name="Bram", max_health=60)
    t.do("add_ailment", name="Venom", kind="venom", dc=15, stages=[{"duration": "1 hour", "damage": "1d4"}] * 3)
    t.do("infect", patient="Bram", ailment="Venom")
    played = []
    game_of = branching.game_of
    monkeypatch.setattr(branching, "game_of", lambda *arguments: played.append(1) or game_of(*arguments))
    assert not prognosis(t.game, t.game.cast.named("Bram"), FOR_A_PAGE).exact
    assert 0 < len(played) < FOR_A_PAGE.branches / 10
