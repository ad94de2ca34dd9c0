"""First Aid, Treat Wounds, Forensics and Lore in standard (T1, T2, T6, T7)."""

import pytest

from patients.wording.findings import worded
from rules.events import Learned, Overridden
from tests.rules.table import PLAGUE, TOOLS, pool


def found(t):
    return [worded(finding) for finding in t["Mira"].findings]


@pytest.mark.parametrize(
    "face, status, exhaustion",
    [(20, "stable", 0), (15, "stable", 0), (14, "dying", 0), (6, "dying", 0), (5, "dying", 1)],
)
def test_stabilize(t, face, status, exhaustion):
    t.hurt("Bram", 10)
    t.treat("first_aid", {"Mira:check": [face]}, treat="stabilize")
    assert t.sheet("Bram", "status", "exhaustion", "health", "conditions") == (status, exhaustion, 0, {})
    assert (t.time, t["Mira"].sup) == (0, 5)


@pytest.mark.parametrize(
    "face, dice, bleeds, health",
    [(20, {"Bram:healing": [3]}, False, 13), (10, {}, False, 10), (9, {}, True, 10), (1, {"Bram:bleed": [4]}, True, 6)],
)
def test_stop_bleeding(t, face, dice, bleeds, health):
    t.do("bleed", patient="Bram", damage="1d6", dc=30)
    t.treat("first_aid", {"Mira:check": [face], "Bram:flat": [], **dice}, treat="stop_bleeding")
    assert (bool(t["Bram"].bleeding), t["Bram"].health) == (bleeds, health)


def test_a_botched_stop_bleeding_raises_dying_at_once(t):
    t.hurt("Bram", 10)
    t.do("bleed", patient="Bram", damage="1d6")
    t.treat("first_aid", {"Mira:check": [1]}, treat="stop_bleeding")
    assert t["Bram"].dying == 2


@pytest.mark.parametrize("treat", ["stabilize", "stop_bleeding"])
def test_first_aid_needs_its_trouble(t, treat):
    t.do("set_status", patient="Bram", status="stable")
    t.cannot("not_applicable", "first_aid", treat=treat)


def test_first_aid_is_once_a_round_for_each_healer_and_patient(t):
    t.add("Cy", sup=1)
    t.do("bleed", patients=["Bram", "Cy"], damage="1")
    t.hurt("Bram", 10)
    t.treat("first_aid", {"Mira:check": [9]}, treat="stabilize")
    t.treat("first_aid", {"Mira:check": [10]}, treat="stop_bleeding", patient="Cy")
    t.treat("first_aid", {"Cy:check": [10]}, treat="stabilize", healer="Cy")
    t.advance("5 seconds")
    t.cannot("cooldown", "first_aid", treat="stop_bleeding")
    t.advance("1 second", {"Bram:flat": [2]})
    t.treat("first_aid", treat="stop_bleeding")


@pytest.mark.parametrize("fields, sup", [({}, 0), ({"equipment": TOOLS}, 1), ({"powers": ["healing touch"]}, 1)])
def test_first_aid_needs_no_training_and_spends_a_sup_in_place_of_tools(t, fields, sup):
    t.add("Cy", sup=1, **fields)
    t.hurt("Bram", 10)
    t.treat("first_aid", {"Cy:check": [9]}, healer="Cy", treat="stabilize")
    assert t["Cy"].sup == sup


def test_first_aid_with_neither_tools_nor_sup(t):
    t.edit("Mira", equipment=[], sup=0)
    t.hurt("Bram", 10)
    t.cannot("supplies", "first_aid", treat="stabilize")
    t.treat("first_aid", treat="stabilize", override=True)
    assert t["Mira"].sup == 0


@pytest.mark.parametrize("dc, ranks, extra", [(15, 1, 0), (20, 2, 10), (25, 5, 30), (30, 9, 50)])
@pytest.mark.parametrize("over", [10, 0, -9, -10])
def test_treat_wounds(t, dc, ranks, extra, over):
    dice, change = {
        10: ({"Bram:healing": [1, 2, 3, 4]}, 10 + extra),
        0: ({"Bram:healing": [3, 4]}, 7 + extra),
        -9: ({"Bram:healing": []}, 2 * ranks if ranks > 1 else 0),
        -10: ({"Bram:damage": [6]}, -6),
    }[over]
    t.edit("Mira", medicine_ranks=ranks - 1)
    t.cannot("untrained", "treat_wounds", dc=dc)
    t.edit("Mira", medicine_ranks=ranks)
    t.treat("treat_wounds", {"Mira:check": [10], **dice}, dc=dc, bonus=dc + over - 10)
    assert (t["Bram"].health, t["Mira"].sup, t.time) == (10 + change, 5, 600)


def test_the_bonus_follows_the_ranks_unless_the_sheet_gives_one(t):
    t.edit("Mira", medicine_ranks=4, medicine_bonus=None)
    assert t.treat("treat_wounds").dice.rolls[0].bonus == 4


def test_a_shift_moves_the_dc_and_not_the_extra_or_the_ranks(t):
    game = t.treat("treat_wounds", {"Mira:check": [10], "Bram:healing": [1, 1]}, dc_shift=5, bonus=10)
    assert (game.dice.rolls[0].target, t["Bram"].health) == (20, 12)
    t.cannot("invalid", "treat_wounds", dc=17)


def test_the_hour_counts_from_the_start_and_binds_every_healer(t):
    t.add("Oda", medicine_ranks=1, equipment=TOOLS)
    t.treat("treat_wounds", wait=False)
    t.cannot("cooldown", "treat_wounds", healer="Oda")
    t.advance("3599 seconds", {"Mira:check": [10]})
    assert t.cannot("cooldown", "treat_wounds", healer="Oda").message == "Treat Wounds opens again for Bram at 09:00."
    t.advance("1 second")
    t.treat("treat_wounds", healer="Oda")


def test_treat_wounds_takes_wound_damage_alone_and_oneself(t):
    t.hurt("Mira", 6, kind="ailment")
    t.cannot("not_applicable", "treat_wounds", patient="Mira")
    t.hurt("Mira", 2)
    t.treat("treat_wounds", {"Mira:check": [15], "Mira:healing": [8, 8]}, patient="Mira")
    assert t.sheet("Mira", "wound_damage", "ailment_damage") == (0, 6)


def test_pathfinders_feats_do_nothing_in_standard(t):
    t.edit("Mira", medicine_ranks=4, feats=["ward-medic", "assurance-medicine", "risky-surgery"])
    t.hurt("Mira", 1)
    t.refused("too_many", "treat_wounds", healer="Mira", patients=["Mira", "Bram"])
    t.cannot("untrained", "treat_wounds", assurance=True)
    t.cannot("untrained", "treat_wounds", risky_surgery=True)


def test_an_override_sets_aside_a_cooldown_and_equipment_and_says_so(t):
    t.treat("treat_wounds", {"Mira:check": [10]})
    t.edit("Mira", equipment=[])
    t.treat("treat_wounds", {"Mira:check": [10]}, override=True)
    assert [event.text for event in t.events(Overridden)] == [
        "Mira needs healer's tools.",
        "Treat Wounds opens again for Bram at 09:00.",
    ]
    t.cannot("untrained", "treat_wounds", dc=20, override=True)


@pytest.mark.parametrize(
    "face, findings",
    [
        (14, []),
        (15, ["Cy died of a spear, and was also hurt by a fall."]),
        (20, ["Cy died of a spear (Day 1, 09:00), and was also hurt by a fall (Day 1, 08:00)."]),
    ],
)
def test_forensics_tells_the_cause_and_on_a_critical_the_time(t, face, findings):
    t.add("Cy", npc=True)
    t.hurt("Cy", 3, cause="a fall")
    t.advance("1 hour")
    t.hurt("Cy", 30, cause="a spear")
    t.edit("Mira", medicine_ranks=0, equipment=[])
    t.treat("forensics", {"Mira:check": [face]}, patient="Cy")
    assert (found(t), t.time) == (findings, 4200)


def test_the_gm_sets_the_dc_and_length_of_forensics(t):
    t.treat("forensics", {"Mira:check": [5]}, dc=5, duration="1 hour")
    assert (found(t), t.time) == (["Bram was hurt by a wound."], 3600)
    t.cannot("invalid", "forensics", duration="599 seconds")
    t.cannot("not_applicable", "forensics", patient="Mira")


def test_forensics_names_an_ailment_only_once_it_is_diagnosed_or_over(t):
    t.add("Cy")
    t.infect("Cy", PLAGUE)
    t.advance("1 day", {"Cy:mortality": pool(1, 5), "Cy:save": pool(0, 3)})
    t.treat("forensics", {"Mira:check": [15]}, patient="Cy")
    t.do("end_case", patient="Cy", ailment=PLAGUE)
    t.treat("forensics", {"Mira:check": [15]}, patient="Cy")
    assert found(t) == ["Cy was hurt by something not yet diagnosed.", f"Cy was hurt by {PLAGUE}."]


@pytest.mark.parametrize("best, learned", [(15, True), (14, False)])
def test_lore_is_the_lore_bonus_with_a_level_a_rank_against_the_ailments_dc(t, best, learned):
    t.edit("Mira", medicine_ranks=2, lore_bonus=5, medicine_bonus=50)
    t.do("lore", {"Mira:check": [2, best, 3]}, healer="Mira", ailment=PLAGUE)
    assert (PLAGUE in "".join(found(t)), bool(t["Mira"].known_entries), t.time) == (learned, learned, 0)


def test_lore_about_no_one_ailment_takes_the_gms_dc_and_may_be_retried(t):
    t.refused("invalid", "lore", healer="Bram")
    for face, finding in [(11, None), (12, "Knew the answer to a question of lore.")]:
        t.do("lore", {"Bram:check": [face]}, healer="Bram", dc=12)
        assert [event.finding and worded(event.finding) for event in t.events(Learned)] == [finding]


def test_lore_has_no_advantage_in_pathfinder(pf):
    pf.add_staged_ailment(symptoms=["sweat"], needs="salt")
    pf.do("lore", {"Mira:check": [15]}, healer="Mira", ailment="Venom")
    assert found(pf) == ["Venom (venom): DC 15 Fortitude; 4 stages; sweat; needs salt."]
