"""F1 to F4."""

import pytest

from rules.events import Overridden
from rules.time.durations import DAY, HOUR
from tests.rules.table import TOOLS

FAILS = {"Mira:check": [4]}


@pytest.mark.parametrize("ranks, bonus", [(0, 0), (1, 5), (4, 11)])
def test_the_usual_bonus(pf, ranks, bonus):
    pf.edit("Mira", medicine_ranks=ranks, medicine_bonus=None)
    assert pf.treat("diagnose").dice.rolls[0].bonus == bonus


@pytest.mark.parametrize("command", ["treat_wounds", "battle_medicine"])
@pytest.mark.parametrize("dc, ranks, extra, medic", [(15, 1, 0, 0), (20, 2, 10, 5), (30, 3, 30, 10), (40, 4, 50, 15)])
def test_the_dcs_and_their_extra_healing(pf, command, dc, ranks, extra, medic):
    pf.edit("Mira", medicine_ranks=ranks - 1, feats=["battle-medicine"])
    pf.cannot("untrained", command, dc=dc)
    for feats, healed in [
        (["battle-medicine"], 2 + extra),
        (["battle-medicine", "Medic Dedication"], 2 + extra + medic),
    ]:
        pf.edit("Mira", medicine_ranks=ranks, feats=feats)
        pf.edit("Bram", wound_damage=80)
        pf.treat(command, {"Mira:check": [{"total": dc}], "Bram:healing": [1, 1]}, dc=dc, override=True)
        assert pf["Bram"].health == 20 + healed


def test_25_is_no_dc_here(pf):
    pf.cannot("invalid", "treat_wounds", dc=25)


@pytest.mark.parametrize(
    "face, dice, health, wounded",
    [
        (15, {"Bram:healing": [1, 2, 3, 4]}, 30, None),
        (5, {"Bram:healing": [1, 2]}, 23, None),
        (4, {"Bram:healing": []}, 20, 2),
        (1, {"Bram:damage": [5]}, 15, 2),
    ],
)
def test_treat_wounds(pf, face, dice, health, wounded):
    pf.do("set_condition", patient="Bram", condition="wounded", value=2)
    pf.treat("treat_wounds", {"Mira:check": [face], **dice})
    assert (pf["Bram"].health, pf.conditions("Bram").get("wounded"), pf.time) == (health, wounded, 600)
    assert pf.cannot("cooldown", "treat_wounds").until == HOUR


def test_someone_wounded_at_full_health_takes_treat_wounds_and_not_battle_medicine(pf):
    pf.edit("Mira", feats=["battle-medicine"])
    pf.cannot("not_applicable", "treat_wounds", patient="Mira")
    pf.do("set_condition", patient="Mira", condition="wounded", value=1)
    pf.cannot("not_applicable", "battle_medicine", patient="Mira")
    pf.treat("treat_wounds", {"Mira:check": [5]}, patient="Mira")
    assert pf.conditions("Mira") == {}


def test_the_full_hour_doubles_a_success(pf):
    pf.treat("treat_wounds", {"Mira:check": [10], "Bram:healing": [1, 2]}, dc=20)
    assert pf.do("full_hour", healer="Mira").dice.rolls == []
    assert (pf["Bram"].health, pf.time) == (46, HOUR)
    pf.refused("not_applicable", "full_hour", healer="Mira")


@pytest.mark.parametrize("face, later", [(4, False), (5, True)])
def test_the_full_hour_follows_only_straight_on_a_success(pf, face, later):
    pf.treat("treat_wounds", {"Mira:check": [face]})
    if later:
        pf.advance("1 second")
    pf.refused("not_applicable", "full_hour", healer="Mira")


def test_continual_recovery_shortens_the_cooldown_that_its_holder_starts(pf):
    pf.add("Oda", medicine_ranks=1, medicine_bonus=10, equipment=TOOLS)
    pf.edit("Mira", feats=["continual-recovery"])
    pf.treat("treat_wounds", FAILS)
    pf.treat("treat_wounds", {"Oda:check": [4]}, healer="Oda")
    assert pf.cannot("cooldown", "treat_wounds").until == 600 + HOUR


@pytest.mark.parametrize("ranks, most", [(1, 1), (2, 2), (3, 4), (4, 8)])
def test_ward_medic(pf, ranks, most):
    pf.edit("Mira", medicine_ranks=ranks, feats=["ward-medic", "battle-medicine"])
    pf.do("add_crowd", name="Guard", count=9, max_health=20)
    pf.do("damage", group="Guard", amount=19)
    guards = [f"Guard {number}" for number in range(1, 10)]
    pf.refused("too_many", "treat_wounds", healer="Mira", patients=guards[: most + 1])
    pf.refused("too_many", "battle_medicine", healer="Mira", patients=guards[:2])
    pf.do("treat_wounds", {"Mira:check": [5]}, healer="Mira", patients=guards[:most])
    assert pf.rolled == ["Mira:check", *(f"{guard}:healing" for guard in guards[:most])]


@pytest.mark.parametrize("face, healing, health", [(3, [1, 1, 1, 1], 21), (2, [], 17)])
def test_risky_surgery_cuts_first_adds_2_and_makes_a_success_critical(pf, face, healing, health):
    pf.cannot("untrained", "treat_wounds", risky_surgery=True)
    pf.edit("Mira", feats=["risky-surgery", "battle-medicine"])
    pf.cannot("not_applicable", "battle_medicine", risky_surgery=True)
    pf.treat("treat_wounds", {"Bram:damage": [3], "Mira:check": [face], "Bram:healing": healing}, risky_surgery=True)
    assert (pf.rolled[:2], pf["Bram"].health) == (["Bram:damage", "Mira:check"], health)


@pytest.mark.parametrize("patient, status", [("Mira", "dying"), ("Guard", "dead")])
def test_a_cut_that_fells_the_healer_or_kills_the_patient_drops_the_treatment(pf, patient, status):
    pf.add("Guard", npc=True)
    pf.edit("Mira", feats=["risky-surgery"])
    pf.hurt(patient, 29)
    pf.treat("treat_wounds", {f"{patient}:damage": [1], "Mira:check": []}, patient=patient, risky_surgery=True)
    assert (pf.sheet(patient, "status", "cooldowns"), pf["Mira"].treatment) == ((status, []), None)


@pytest.mark.parametrize("level, healing", [(5, []), (6, [1, 1])])
def test_assurance_is_10_plus_level_and_proficiency_and_nothing_else(pf, level, healing):
    pf.cannot("untrained", "treat_wounds", assurance=True)
    pf.edit("Mira", level=level, feats=["assurance-medicine"], own_dice=True)
    pf.do("set_condition", patient="Mira", condition="sickened", value=3)
    pf.treat("treat_wounds", {"Bram:healing": healing}, dc=20, assurance=True, bonus=5)
    assert pf.rolled == ["Bram:healing"] * bool(healing)


def test_battle_medicine_is_at_once_leaves_wounded_and_has_its_own_cooldown(pf):
    pf.cannot("untrained", "battle_medicine")
    pf.add("Oda", medicine_ranks=1, equipment=TOOLS, feats=["battle-medicine"], hurt=1)
    pf.edit("Mira", feats=["battle-medicine", "continual-recovery"])
    pf.hurt("Bram", 20)
    pf.treat("battle_medicine", {"Mira:check": [5], "Bram:healing": [8, 8]})
    assert (pf["Bram"].health, pf.conditions("Bram"), pf.time) == (16, {"wounded": 1}, 0)
    pf.treat("battle_medicine", FAILS, patient="Oda")
    pf.treat("battle_medicine", healer="Oda")
    pf.treat("treat_wounds", FAILS)
    assert pf.cannot("cooldown", "battle_medicine").until == DAY


@pytest.mark.parametrize("ranks, wait", [(2, DAY), (3, HOUR)])
def test_a_medic_ignores_the_cooldown_when_it_would_refuse(pf, ranks, wait):
    pf.edit("Mira", medicine_ranks=ranks, feats=["battle-medicine", "medic-dedication"])
    pf.treat("battle_medicine", FAILS)
    pf.treat("battle_medicine", FAILS, override=True)
    assert len(pf.events(Overridden)) == 1
    pf.treat("battle_medicine", FAILS)
    pf.advance(f"{wait - 1} seconds")
    pf.cannot("cooldown", "battle_medicine")
    pf.advance("1 second")
    pf.treat("battle_medicine", FAILS)


@pytest.mark.parametrize(
    "total, status, dying, conditions",
    [(17, "stable", 0, {"wounded": 1}), (16, "dying", 2, {}), (7, "dying", 3, {})],
)
def test_stabilize_is_against_15_plus_dying(pf, total, status, dying, conditions):
    pf.hurt("Bram", 20, critical=True)
    pf.treat("first_aid", {"Mira:check": [{"total": total}]}, treat="stabilize")
    assert pf.sheet("Bram", "status", "dying", "conditions", "exhaustion") == (status, dying, conditions, 0)


def test_first_aid_needs_tools_and_no_training_and_has_no_cooldown(pf):
    pf.hurt("Bram", 20)
    pf.edit("Mira", equipment=[], sup=5, medicine_ranks=0, powers=["Healing Touch"])
    pf.cannot("equipment", "first_aid", treat="stabilize")
    pf.edit("Mira", equipment=["Healer's Toolkit"])
    for _ in range(2):
        pf.treat("first_aid", FAILS, treat="stabilize")


@pytest.mark.parametrize(
    "dc, face, dice, bleeds, health",
    [
        (None, 5, {"Bram:flat": [10]}, False, 20),
        (None, 20, {"Bram:flat": [9], "Bram:healing": []}, True, 20),
        (18, 7, {"Bram:flat": []}, True, 20),
        (22, 2, {"Bram:bleed": [4]}, True, 16),
    ],
)
def test_stop_bleeding_grants_an_easier_flat_check(pf, dc, face, dice, bleeds, health):
    pf.do("bleed", patient="Bram", damage="1d6", dc=dc)
    pf.treat("first_aid", {"Mira:check": [face], **dice}, treat="stop_bleeding")
    assert (bool(pf["Bram"].bleeding), pf["Bram"].health) == (bleeds, health)
