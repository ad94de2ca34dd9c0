"""Patch up's goals, its dressings, and powers on a journey (O3, O5, J1)."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.events import PatchedUp, PatchUpEnded, Treated
from rules.time.durations import DAY, HOUR, MINUTE, WEEK
from tests.rules.table import COLD, PLAGUE, TOOLS, Table

SHIN = {"name": "Split Shin", "part": "leg", "grave": True, "mends_in": "2 weeks"}


def ward(rules="standard", **mira):
    t = Table(rules)
    usual = {"medicine_ranks": 3, "equipment": [*TOOLS, "trauma_kit"]}
    if rules != "pool":
        usual["medicine_bonus"] = 30
    if rules == "standard":
        usual["sup"] = 20
    t.add("Mira", **usual | mira)
    t.add("Bram")
    return t


def done(t):
    return [(event.who.name, event.action, event.time) for event in t.events(Treated)]


def actions(t):
    return [event.action for event in t.events(Treated)]


def test_a_journey_patches_up_carefully():
    t = Table("pf2e")
    t.add("Ana", level=3, medicine_ranks=2, medicine_bonus=12, equipment=TOOLS, feats=["risky-surgery"])
    t.add("Cy", max_health=12, hurt=9)
    t.do("journey", {"Ana:check": [10], "Cy:damage": [], "Cy:healing": [8, 8]}, days=1, patch_up=True)
    assert t["Cy"].health == 12


@pytest.mark.parametrize("until", ["safe", "healed", "well"])
def test_it_is_refused_if_there_is_nothing_to_do(until):
    ward().refused("not_applicable", "patch_up", until=until)


def test_each_healer_does_one_thing_a_round_and_the_dying_come_first():
    t = ward()
    t.add("Cob", medicine_ranks=1, medicine_bonus=25, equipment=TOOLS)
    t.add("Dara")
    t.add_staged_ailment(max_duration="2 rounds")
    t.infect("Dara", "Venom")
    t.do("bleed", patient="Dara", damage="1")
    t.hurt("Bram", 30)
    dice = {"Mira:check": [10, 10], "Cob:check": [10], "Dara:save": [{"total": 14}]}
    t.do("patch_up", dice, until="safe")
    assert done(t) == [("Mira", "stabilize", 0), ("Cob", "stop_bleeding", 0), ("Mira", "treat_poison", 6)]
    assert (t.time, t["Bram"].status, t.game.halt) == (12, "stable", None)


def test_a_remedy_that_it_may_spend_comes_before_first_aid():
    t = ward()
    t.do("give_remedy", character="Bram", remedy="Healing Draught", count=2)
    t.hurt("Bram", 30)
    t.do("patch_up", {"Mira:check": [10]}, until="safe")
    assert (t["Bram"].status, t["Bram"].stocks["Healing Draught"].left) == ("stable", 2)
    t.do("set_status", patient="Bram", status="dying")
    t.do("patch_up", {"Mira:check": []}, until="safe", spend=["Healing Draught"])
    assert (t["Bram"].status, t["Bram"].stocks["Healing Draught"].left) == ("alive", 1)


def test_a_dice_pool_healer_treats_the_symptoms_of_a_quick_case():
    t = ward("pool")
    t.add_pool_ailment(kind="venom", mortality=0, interval="1 minute", max_intervals=2)
    t.infect("Bram", "Rot")
    t.do("patch_up", until="safe")
    assert done(t) == [("Mira", "treat_symptoms", 0), ("Mira", "treat_symptoms", MINUTE)]
    assert t.time == 2 * MINUTE


def test_a_case_in_its_onset_is_left_alone_and_still_counts():
    t = ward()
    t.add_staged_ailment(onset="1 hour")
    t.infect("Bram", "Venom")
    t.do("patch_up", until="safe", within="10 minutes")
    assert (done(t), t.time, t.game.halt) == ([], 10 * MINUTE, "gave_up")


def test_out_of_danger_needs_no_healer_and_halts_for_a_fall():
    t = Table()
    t.add("Bram", hurt=28)
    t.do("bleed", patient="Bram", damage="5")
    t.do("patch_up", until="safe")
    (ended,) = t.events(PatchUpEnded)
    assert (t.time, t["Bram"].status, ended.halt, ended.time_left) == (6, "dying", "dying", DAY - 6)


@pytest.mark.parametrize("rules", ["standard", "pf2e"])
def test_injuries_are_dressed_after_the_wounds_and_never_operated_on(rules):
    t = ward(rules, equipment=[*TOOLS, "surgeons_kit", "operating_place"])
    t.do("add_injury", **SHIN, difficulty=1)
    t.do("injure", patient="Bram", injury="Split Shin")
    t.hurt("Bram", 2)
    t.do("patch_up", {"Mira:check": [10, 10]})
    assert (actions(t), t.time) == (["treat_wounds", "dress_injury"], 20 * MINUTE)
    t.do("patch_up", until="well")
    assert (actions(t), t.time, t["Bram"].injuries) == ([], 20 * MINUTE + 2 * WEEK, [])


def test_a_failed_dressing_is_not_waited_for_past_the_limit():
    t = ward(medicine_bonus=0)
    t.do("add_injury", **SHIN)
    t.do("injure", patient="Bram", injury="Split Shin")
    t.do("patch_up", {"Mira:check": [8]})
    assert (t.time, t["Bram"].injuries[0].dressed) == (10 * MINUTE, False)
    t.refused("not_applicable", "patch_up", within="1 hour")
    t.do("patch_up", {"Mira:check": [15]}, within="2 days")
    assert (t.time, t["Bram"].injuries[0].dressed) == (DAY + 10 * MINUTE, True)


def test_until_well_diagnoses_and_then_cures():
    t = ward("pool")
    t.infect("Bram", PLAGUE)
    t.do("patch_up", {"Mira:check": [{"hits": 6}] * 4, "Bram:mortality": [{"hits": 0}]}, until="well")
    assert done(t) == [
        ("Mira", "diagnose", 0),
        ("Mira", "cure", 0),
        ("Mira", "treat_symptoms", 0),
        ("Mira", "cure", DAY),
    ]
    assert (t.time, t.ailments("Bram")) == (DAY, [])


def test_until_well_treats_a_disease_once_a_save_within_its_sup():
    t = ward()
    t.add_staged_ailment("Ague", kind="disease", dc=99, stages=[{"duration": "2 days"}])
    t.infect("Bram", "Ague")
    t.play({"do": "patch_up", "until": "well", "within": "9 days", "sup": 3})
    nursed = [time for _, action, time in done(t) if action == "treat_disease"]
    assert nursed == [8 * HOUR, 2 * DAY + 8 * HOUR, 4 * DAY + 8 * HOUR]
    assert (t.time, t["Mira"].sup, t.events(PatchUpEnded)[0].sup) == (9 * DAY, 17, 3)


def test_until_well_camps_each_night_and_ends_with_a_line_for_each_patient():
    t = ward()
    t.edit("Bram", exhaustion=3)
    t.do("patch_up", until="well")
    assert t.time == DAY + 22 * HOUR  # the second dawn
    assert [(line.who.name, line.exhaustion) for line in t.events(PatchedUp)] == [("Bram", 0)]


def test_a_journey_uses_each_power_every_day():
    t = ward("pool", powers=["Trauma Care"])
    t.hurt("Bram", 10)
    t.do("journey", {"Mira:check": [{"hits": 2}] * 3}, days=3, patch_up=True)
    assert t["Bram"].wound_damage == 4


def test_the_work_grows_no_faster_than_the_patients():
    def work(heroes):
        t = Table()
        names = [f"Hero {number}" for number in range(heroes)]
        for name in names:
            t.add(name, medicine_ranks=3, equipment=TOOLS, hurt=15)
        return t.do("patch_up", until="well", within="10 days", through=True).work

    assert work(40) < 5 * work(10)  # the square would be 16 times


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    rules=st.sampled_from(["standard", "pool", "pf2e", "dnd5e"]),
    until=st.sampled_from(["safe", "well"]),
    hurt=st.integers(1, 30),
    hours=st.integers(1, 200),
    seed=st.text("abc", max_size=3),
)
def test_it_stops_at_its_goal_or_exactly_at_its_limit(rules, until, hurt, hours, seed):
    t = ward(rules, medicine_ranks=2)
    t.seed = seed
    if rules == "pool":
        t.add_pool_ailment("Venom", kind="venom", interval="1 round")
        t.infect("Bram", COLD)
    else:
        t.add_staged_ailment(max_duration="1 minute", stages=[{"duration": "1 round", "damage": "1d4"}] * 2)
    t.infect("Bram", "Venom")
    t.do("injure", patient="Bram", type="slashing")
    t.hurt("Bram", hurt)
    t.do("patch_up", until=until, within=f"{hours} hours", through=True)
    assert t["Mira"].treatment is None and "operate" not in actions(t)
    if t.game.halt:
        assert (t.game.halt, t.time) == ("gave_up", hours * HOUR)
    else:
        assert t.time <= hours * HOUR and t["Bram"].status != "dying" and "Venom" not in t.ailments("Bram")


def test_a_healer_drops_long_work_for_someone_dying():
    t = ward()
    t.hurt("Bram", 20)
    t.treat("treat_wounds", wait=False)
    t.hurt("Bram", 10)
    t.do("patch_up", {"Mira:check": [10]}, until="safe", interrupt=True)
    assert (actions(t), t.time, t["Bram"].status) == (["stabilize"], 0, "stable")


def test_until_well_heals_wounds_before_it_spends_a_day_on_a_disease():
    t = ward(medicine_ranks=1)
    t.infect("Bram", COLD)
    t.hurt("Bram", 8)
    dice = {"Mira:check": [{"hits": 0}] + [{"total": 15}] * 4, "Bram:healing": [2] * 4}
    t.do("change_settings", settings={"actions_off": ["treat_symptoms"]})
    t.play({"do": "patch_up", "until": "well", "within": "10 hours", "dice": dice})
    assert actions(t) == ["diagnose", "treat_wounds", "treat_wounds", "treat_disease"]


def test_it_dresses_and_does_not_wait_for_a_cooldown_that_outlasts_its_limit():
    t = ward(medicine_ranks=1)
    t.do("add_injury", **SHIN)
    t.do("injure", patient="Bram", injury="Split Shin")
    t.hurt("Bram", 25)
    t.do("patch_up", {"Mira:check": [{"total": 15}] * 2}, within="30 minutes")
    assert (actions(t), t.time) == (["treat_wounds", "dress_injury"], 20 * MINUTE)


@pytest.mark.parametrize("rules", ["standard", "dnd5e"])
@pytest.mark.parametrize("until", ["healed", "well"])
def test_a_foe_is_refused_as_a_healer_but_is_no_obstacle_unnamed(rules, until):
    t = ward(rules)
    t.hurt("Bram", 5)
    t.do("start_fight", order=["Mira", "Ghoul"], foes=[{"name": "Ghoul", "health": 9}])
    t.refused("not_applicable", "patch_up", until=until, healers=["Ghoul"])
    t.do("patch_up", until=until)
