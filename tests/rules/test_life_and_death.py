"""F6 to F8, F10 and S9."""

import pytest

from tests.rules.table import TOOLS, Table

STAGE = {"duration": "1 round"}


@pytest.fixture
def t():
    t = Table("pf2e")
    t.add("Mira", level=5, medicine_ranks=2, medicine_bonus=10, equipment=TOOLS, feats=["battle-medicine"])
    t.add("Bram", 60, level=3)
    return t


def give(t, condition, value):
    t.do("set_condition", patient="Bram", condition=condition, value=value)


def fell(t, **fields):
    t.do("damage", patient="Bram", amount=t["Bram"].health, **fields)


def test_doomed_brings_death_nearer_and_ends_with_it(t):
    give(t, "doomed", 1)
    fell(t, critical=True)
    assert t["Bram"].dying == 2
    give(t, "doomed", 2)
    assert t.sheet("Bram", "status", "conditions") == ("dead", {})


@pytest.mark.parametrize(("feats", "status"), [([], "dead"), (["diehard"], "alive")])
def test_doomed_four_kills_on_ones_feet(t, feats, status):
    t.edit("Bram", feats=feats)
    give(t, "doomed", 4)
    assert t["Bram"].status == status
    t.refused("not_applicable", "heroic_recovery", patient="Bram")


def test_a_critically_failed_save_fells_to_dying_two(t):
    t.add_staged_ailment(stages=[STAGE, STAGE | {"damage": "60"}])
    t.do("expose", {"Bram:save": [1]}, patient="Bram", ailment="Venom")
    assert t["Bram"].dying == 2


def test_massive_damage_counts_the_whole_blow_and_is_past_heroic_recovery(t):
    fell(t)
    t.do("damage", patient="Bram", parts=[{"amount": 60, "type": type} for type in ("fire", "cold")])
    assert t["Bram"].dead
    t.refused("not_applicable", "heroic_recovery", patient="Bram")


def test_heroic_recovery_adds_no_wound_and_they_wake_in_an_hour(t):
    fell(t)
    t.do("heroic_recovery", patient="Bram")
    t.refused("not_applicable", "heroic_recovery", patient="Bram")
    t.advance("1 hour")
    assert t.sheet("Bram", "status", "health", "conditions") == ("alive", 1, {})


def test_heroic_recovery_brings_back_all_that_death_ended_but_only_at_once(t):
    t.add_staged_ailment(stages=[{"duration": "1 day"}])
    t.infect("Bram", "Venom")
    give(t, "doomed", 2)
    fell(t)
    t.do("bleed", patient="Bram", damage="1", type="fire")
    dead = t.advance("1 round")
    t.advance("1 second")
    t.refused("not_applicable", "heroic_recovery", patient="Bram")
    t.game = dead
    t.do("heroic_recovery", patient="Bram")
    assert (t["Bram"].status, t.conditions("Bram"), t.stage(), len(t["Bram"].bleeds)) == ("stable", {"doomed": 2}, 1, 1)


def test_a_death_as_the_turn_starts_can_be_taken_back_in_that_turn(t):
    give(t, "wounded", 2)
    fell(t)
    t.do("start_fight", {"Bram:recovery": [9]}, order=["Bram", "Mira"])
    assert t["Bram"].dead
    t.do("heroic_recovery", patient="Bram")
    assert (t["Bram"].status, t.game.underway.fight.current.name) == ("stable", "Bram")


def test_a_new_fall_starts_the_hour_again(t):
    fell(t, nonlethal=True)
    t.advance("50 minutes")
    t.do("damage", patient="Bram", amount=1)
    t.advance("1 round", {"Bram:recovery": [11]})
    t.advance("59 minutes")
    assert t["Bram"].status == "stable"


def test_persistent_damages_roll_in_the_order_they_began_and_then_their_checks(t):
    for type in ("fire", "acid"):
        t.do("bleed", patient="Bram", damage="1d6", type=type)
    t.advance("1 round", {"Bram:bleed": [2, 3], "Bram:flat": [15, 14]})
    assert t.rolled == ["Bram:bleed"] * 2 + ["Bram:flat"] * 2
    assert (t["Bram"].health, [bleed.type for bleed in t["Bram"].bleeds]) == (55, ["acid"])


def test_help_against_persistent_damage(t):
    t.do("bleed", patient="Bram", damage="1d6", type="fire")
    t.cannot("not_applicable", "assist_recovery", type="acid")
    t.treat("assist_recovery", {"Bram:flat": [11]}, type="fire", dc=12)
    assert t["Bram"].bleeds
    t.treat("assist_recovery", {"Bram:flat": [10]}, healer="Bram", type="Fire")
    assert not t["Bram"].bleeds


@pytest.mark.parametrize(("face", "dc", "left"), [(17, 15, 3), (18, 15, 2), (18, 5, 1), (1, 15, 3)])
def test_retching_is_hindered_by_the_sickness_itself(t, face, dc, left):
    give(t, "sickened", 3)
    t.do("retch", {"Bram:save": [face]}, patient="Bram", dc=dc)
    assert t.conditions("Bram") == {"sickened": left}


def test_nobody_retches_who_is_well_or_down(t):
    t.refused("not_applicable", "retch", patient="Bram")
    give(t, "sickened", 1)
    fell(t)
    t.refused("incapacitated", "retch", patient="Bram")


def test_unconscious_hinders_reflex_until_they_are_healed(t):
    t.add_staged_ailment(save="reflex")
    t.hurt("Bram", 5)
    give(t, "unconscious", 1)
    give(t, "clumsy", 1)
    assert t.do("expose", {"Bram:save": [20]}, patient="Bram", ailment="Venom").dice.rolls[0].bonus == -4
    t.do("heal", patient="Bram", amount=1)
    assert t.conditions("Bram") == {"clumsy": 1}


@pytest.mark.parametrize(
    ("feats", "dc"),
    [([], 11), (["toughness"], 10), (["mountains-stoutness"], 10), (["toughness", "mountains-stoutness"], 7)],
)
def test_the_recovery_dc_and_stabilizing_follow_the_feats(t, feats, dc):
    t.edit("Bram", feats=feats)
    fell(t)
    assert t.treat("first_aid", {"Mira:check": [1]}, treat="stabilize").dice.rolls[0].target == dc + 5
    dying = t["Bram"].dying
    assert t.advance("1 round").dice.rolls[0].target == dc + dying - 1


@pytest.mark.parametrize(
    ("healers", "patients", "command", "extra"),
    [
        ([], ["robust-health", "godless-healing"], "treat_wounds", 8),
        (["medic-dedication"], ["robust-health"], "treat_wounds", 5),
        (["forensic-medicine"], [], "treat_wounds", 0),
        (["forensic-medicine", "medic-dedication"], ["godless-healing"], "battle_medicine", 15),
    ],
)
def test_only_the_best_circumstance_bonus_adds_to_healing(t, healers, patients, command, extra):
    t.edit("Mira", feats=["battle-medicine", *healers])
    t.edit("Bram", feats=patients)
    t.hurt("Bram", 50)
    t.treat(command, {"Mira:check": [10], "Bram:healing": [1, 1]}, dc=20)
    assert t["Bram"].health == 10 + 12 + extra


@pytest.mark.parametrize(("who", "feat"), [("Bram", "godless-healing"), ("Mira", "forensic-medicine")])
def test_battle_medicine_is_open_again_in_an_hour(t, who, feat):
    t.edit(who, feats=["battle-medicine", feat])
    t.hurt("Bram", 50)
    t.treat("battle_medicine", {"Mira:check": [2]})
    t.advance("59 minutes")
    t.cannot("cooldown", "battle_medicine")
    t.advance("1 minute")
    t.treat("battle_medicine")


def test_an_expanded_toolkit_is_tools_and_adds_to_risky_surgery(t):
    t.edit("Mira", equipment=["expanded_healers_tools"], feats=["risky-surgery"])
    t.hurt("Bram", 20)
    t.treat("treat_wounds", risky_surgery=True)
    assert next(roll.bonus for roll in t.game.dice.rolls if roll.key == "Mira:check") == 13


@pytest.mark.parametrize(
    ("ailment", "face", "stage"),
    [
        ({}, 15, 2),
        ({}, 20, 1),
        ({"virulent": True}, 15, 3),
        ({"virulent": True}, 20, 2),
        ({"save": "will"}, 15, 3),
        ({"kind": "curse"}, 15, 3),
    ],
)
def test_fast_recovery_from_stage_four(t, ailment, face, stage):
    t.edit("Bram", feats=["fast-recovery"])
    t.add_staged_ailment(**ailment)
    t.infect("Bram", "Venom")
    t.advance("3 rounds", {"Bram:save": [1, 10, face]})
    assert t.stage() == stage


def test_fast_recovery_doubles_a_nights_rest(t):
    t.edit("Bram", feats=["fast-recovery"])
    give(t, "drained", 3)
    t.hurt("Bram", 20)
    t.do("long_rest", characters=["Bram"])
    assert (t["Bram"].health, t.conditions("Bram")) == (31 + 6, {"drained": 1})


@pytest.mark.parametrize("who", ["Mira", "Bram"])
def test_robust_recovery_makes_one_helped_success_critical(t, who):
    t.edit(who, feats=["robust-recovery"])
    t.add_staged_ailment()
    t.infect("Bram", "Venom")
    t.advance("2 rounds", {"Bram:save": [1, 10]})
    t.treat("treat_poison", {"Mira:check": [5]}, ailment="Venom")
    t.advance("2 rounds", {"Bram:save": [11, 15]})
    assert [(roll.bonus, roll.result) for roll in t.game.dice.rolls] == [(4, "critical_success"), (0, "success")]


@pytest.mark.parametrize(
    ("kind", "stage", "lost"), [("toxin", {}, 6), ("disease", {}, 10), ("venom", {"damage_type": "fire"}, 9)]
)
def test_a_stages_damage_has_a_type(t, kind, stage, lost):
    t.edit("Bram", resistances={"poison": 4, "fire": 1})
    t.add_staged_ailment(kind=kind, stages=[{"damage": "10", **stage}])
    t.infect("Bram", "Venom")
    assert t["Bram"].health == 60 - lost


def test_past_its_onset_an_ailment_blocks_all_healing_but_the_gms(t):
    t.add_staged_ailment(blocks_healing=True, onset="1 round", stages=[{}])
    t.hurt("Bram", 50)
    t.infect("Bram", "Venom")
    t.treat("battle_medicine", {"Mira:check": [5], "Bram:healing": [1, 1]})
    t.do("add_effect", patient="Bram", effect="fast_healing", value=3, duration="1 minute")
    t.treat("treat_wounds", {"Mira:check": [19]})
    t.do("long_rest", characters=["Bram"])
    assert t["Bram"].health == 12
    t.do("heal", patient="Bram", amount=4)
    assert t["Bram"].health == 16


def test_the_stable_sleep_on_while_healing_is_blocked(t):
    t.add_staged_ailment(blocks_healing=True, stages=[{}])
    t.infect("Bram", "Venom")
    fell(t, nonlethal=True)
    t.advance("1 day")
    assert t["Bram"].status == "stable"


@pytest.mark.parametrize("rules", ["standard", "pool"])
def test_a_pool_ailment_blocks_a_weeks_healing(rules):
    t = Table(rules)
    t.add("Bram", hurt=5)
    t.add_pool_ailment(blocks_healing=True, interval="1 year")
    t.infect("Bram", "Rot")
    t.advance("3 weeks")
    assert t["Bram"].health == 25
