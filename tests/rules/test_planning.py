"""Patching up, standing orders, and the advice that both follow (O3, O4)."""

import pytest

from rules.care import advice
from rules.events import Treated, TreatmentBegan
from rules.state import Treatment
from rules.time.durations import DAY, HOUR
from tests.rules.table import COLD, FOOD, PLAGUE, TOOLS, pool


def patch_up(t, dice=None, **fields):
    """Who began on whom, and at which minute."""
    t.play({"do": "patch_up", "dice": dice or {}, **fields})
    return [
        (event.time // 60, event.who.name, *(patient.name for patient in event.patients))
        for event in t.events(TreatmentBegan)
    ]


def test_the_most_wounded_who_is_off_cooldown_comes_first_and_a_tie_goes_to_the_oldest(t):
    t.edit("Bram", wound_damage=20)
    t.edit("Mira", wound_damage=2, medicine_bonus=5)
    t.add("Cy", hurt=2)
    t.add("Guard", hurt=25, npc=True)
    visits = patch_up(t, {"Mira:check": [15] * 4, "Bram:healing": [8] * 4})
    assert visits == [(0, "Mira", "Bram"), (10, "Mira", "Mira"), (20, "Mira", "Cy"), (60, "Mira", "Bram")]
    assert (t.time, t.game.halt, t["Guard"].wound_damage) == (70 * 60, None, 25)


def test_healers_work_side_by_side_and_a_busy_one_joins_when_free(t):
    t.edit("Mira", medicine_bonus=15)
    t.add("Oda", medicine_ranks=1, medicine_bonus=15, equipment=TOOLS)
    for name in "ABC":
        t.add(name, hurt=1)
    t.treat("forensics", wait=False)
    visits = patch_up(t, {"Oda:check": [9, 9], "Mira:check": [15, 15]}, patients=list("CBA"))
    assert visits == [(0, "Oda", "A"), (10, "Mira", "B"), (10, "Oda", "C")]


def test_a_weaker_healer_leaves_alone_those_whom_their_cooldown_would_keep_from_a_faster_one(pf):
    pf.edit("Mira", medicine_bonus=14, feats=["continual-recovery"])
    pf.edit("Bram", wound_damage=35)
    pf.add("Dabbler", medicine_ranks=1, medicine_bonus=5, equipment=TOOLS)
    pf.add("Cy", max_health=60, hurt=35)
    assert {healer for _, healer, _ in patch_up(pf)} == {"Mira"}


def test_a_weaker_healer_takes_those_whom_the_faster_one_cannot_reach_in_the_hour(t):
    t.edit("Bram", wound_damage=0)
    t.edit("Mira", medicine_bonus=20)
    t.add("Dabbler", medicine_ranks=1, medicine_bonus=10, equipment=TOOLS)
    for name in "ABCDEFG":
        t.add(name, hurt=2)
    assert patch_up(t)[:2] == [(0, "Mira", "A"), (0, "Dabbler", "G")]


def test_a_treatment_that_would_do_more_harm_than_good_is_never_started(t):
    t.edit("Mira", medicine_bonus=-5)
    assert (patch_up(t), t.time, t.game.halt) == ([], 0, "gave_up")


def test_an_assurance_that_cannot_succeed_is_neither_offered_nor_repeated(pf):
    pf.edit("Mira", level=1, medicine_ranks=1, medicine_bonus=-5, feats=["assurance-medicine"])
    best = advice.best_healer(pf.game, [pf["Mira"]], pf["Bram"], Treatment("treat_wounds"))
    assert best.visit.treatment.switches == []
    assert patch_up(pf) == []


def test_nothing_starts_that_would_end_after_the_time_limit(pf):
    pf.edit("Mira", feats=["continual-recovery"])
    assert [minute for minute, *_ in patch_up(pf, {"Mira:check": [2, 2]}, within="25 minutes")] == [0, 10]
    assert (pf.time, pf.game.halt, pf["Mira"].treatment) == (20 * 60, "gave_up", None)


@pytest.mark.parametrize("bonus, damage, dc", [(0, 90, 15), (12, 90, 20), (25, 90, 30), (60, 2, 15)])
def test_the_dc_with_the_best_expected_change_and_the_lowest_on_a_tie(t, bonus, damage, dc):
    t.edit("Mira", medicine_ranks=9 if bonus > 12 else 2, medicine_bonus=bonus)
    t.edit("Bram", wound_damage=damage)
    patch_up(t)
    assert t.game.dice.rolls[0].target == dc


def test_feats_are_used_where_they_help(pf):
    pf.edit("Mira", level=6, medicine_bonus=0, feats=["assurance-medicine", "ward-medic", "continual-recovery"])
    pf.add("Cy", hurt=13)
    visits = patch_up(pf, {"Bram:healing": [8] * 8, "Cy:healing": [8, 8]})
    assert visits == [(0, "Mira", "Bram", "Cy"), *((minute, "Mira", "Bram") for minute in (10, 20, 30))]
    assert "Mira:check" not in pf.rolled


def test_patching_up_gives_up_after_a_day(t):
    assert len(patch_up(t, {"Mira:check": [10] * 30})) == 24
    assert (t.time, t.game.halt, t.game.remaining, t["Mira"].treatment) == (DAY, "gave_up", 0, None)


def test_patching_up_halts_when_someone_starts_dying(t):
    t.hurt("Bram", 9)
    patch_up(t, {"Mira:check": [1]})
    assert (t.time, t.game.halt) == (600, "dying")


@pytest.mark.parametrize(
    "name, change, code",
    [
        ("Bram", {"wound_damage": 0, "ailment_damage": 5}, "not_applicable"),
        ("Mira", {"medicine_ranks": 0}, "untrained"),
        ("Mira", {"equipment": []}, "untrained"),
        ("Mira", {"wound_damage": 30}, "untrained"),
    ],
)
def test_patching_up_needs_a_wound_and_a_healer(t, name, change, code):
    t.edit(name, **change)
    t.refused(code, "patch_up")


@pytest.fixture
def ward(t):
    """Three monks with a cold, of whom the last is the sickest."""
    t.do("add_crowd", name="Monk", count=3, max_health=30)
    t.do("infect", group="Monk", ailment=COLD)
    t.hurt("Monk 3", 5)
    return t


def order(t, action, dice=None, healer="Mira", **fields):
    return t.do("add_order", dice, healer=healer, action=action, group="Monk", **fields)


def seen(t):
    return [(event.time / HOUR, event.action, event.patients[0].name) for event in t.events(Treated)]


def test_an_order_sees_the_sickest_first_and_so_many_a_day(ward):
    order(ward, "treat_symptoms", per_day=2)
    assert seen(ward) == [(0, "treat_symptoms", "Monk 3"), (0, "treat_symptoms", "Monk 1")]
    ward.advance("6 days")
    assert seen(ward) == [(24, "treat_symptoms", "Monk 2")]
    ward.do("end_order", healer="Mira", action="treat_symptoms", group="monk")
    ward.advance("1 week")
    assert seen(ward) == []
    ward.refused("not_applicable", "end_order", healer="Mira", action="treat_symptoms", group="Monk")


def test_a_patient_with_two_cases_counts_once(ward):
    ward.infect("Monk 3", PLAGUE)
    order(ward, "diagnose", per_day=2)
    assert [name for *_, name in seen(ward)] == ["Monk 3", "Monk 3", "Monk 1"]


def test_a_new_case_is_diagnosed_and_then_cured_as_soon_as_the_clock_moves(ward):
    order(ward, "cure")
    order(ward, "diagnose", {"Mira:check": pool(12, 12)})
    ward.add_pool_ailment()
    ward.infect("Monk 2", "Rot")
    ward.advance("1 second", {"Mira:check": pool(8, 8)})
    assert (seen(ward), ward.ailments("Monk 2")) == ([(0, "diagnose", "Monk 2"), (0, "cure", "Monk 2")], [COLD])


def test_treat_disease_goes_on_until_the_sup_is_gone_and_two_healers_share_the_ward(ward):
    ward.add("Oda", medicine_ranks=1, equipment=TOOLS, sup=1)
    ward.edit("Mira", sup=2)
    order(ward, "treat_disease")
    order(ward, "treat_disease", healer="Oda")
    ward.advance("2 days")
    assert [(hour, name) for hour, _, name in seen(ward)] == [(8, "Monk 3"), (8, "Monk 1"), (16, "Monk 3")]


def test_a_healer_whose_patient_another_cures_takes_the_next_at_once(t):
    t.add("Oda", medicine_ranks=7, equipment=TOOLS)
    t.do("add_crowd", name="Monk", count=2, max_health=30)
    t.do("infect", group="Monk", ailment=PLAGUE)
    order(t, "treat_disease")
    t.treat("diagnose", {"Oda:check": pool(2, 10)}, healer="Oda", patient="Monk 1")
    order(t, "cure", {"Oda:check": pool(10, 10)}, healer="Oda")
    assert t["Mira"].treatment.patients == [t["Monk 2"].number]


def test_an_order_goes_on_when_a_lock_runs_out(pf):
    pf.add_staged_ailment(kind="disease", stages=[{}])
    pf.do("add_crowd", name="Monk", count=1, max_health=30)
    pf.infect("Monk 1", "Venom")
    order(pf, "treat_disease")
    pf.advance("2 days")
    assert [hour for hour, *_ in seen(pf)] == [8, 40]


def test_who_can_be_given_an_order(ward, pools):
    fields = {"healer": "Bram", "action": "treat_disease", "group": "Monk"}
    ward.refused("untrained", "add_order", **fields)
    ward.refused("invalid", "add_order", **fields | {"group": "Nuns"})
    ward.do("set_status", patient="Bram", status="dead")
    ward.refused("incapacitated", "add_order", **fields)
    pools.edit("Bram", groups=["Monk"])
    pools.refused("not_applicable", "add_order", **fields)


def test_a_patient_is_offered_what_their_state_calls_for(t):
    def offered():
        return [treatment.action for treatment in advice.treatments_for(t.game, t["Bram"])]

    t.infect("Bram", FOOD)
    assert offered() == [
        "treat_poison",
        "treat_wounds",
        "diagnose",
        "cure",
        "treat_symptoms",
        "use_power",
        "examine",
        "forensics",
    ]
    t.do("set_status", patient="Bram", status="dead")
    assert offered() == ["forensics"]


def test_the_best_healer_is_one_who_can_or_else_the_nearest_to_it(t):
    def best():
        return advice.best_healer(t.game, t.game.cast.party(), t["Bram"], Treatment("treat_wounds"))

    t.add("Oda", medicine_ranks=2, medicine_bonus=15)
    assert best().visit.healer.name == "Mira"
    t.edit("Oda", equipment=TOOLS)
    command = best().visit.action.command(best().visit)
    assert command == {"do": "treat_wounds", "healer": "Oda", "patients": ["Bram"], "dc": 20}
    t.play(command)
    assert (best().visit.healer.name, best().refusal.code, best().overridable) == ("Oda", "cooldown", True)
