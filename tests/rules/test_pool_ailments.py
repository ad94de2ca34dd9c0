"""A1 to A10."""

import pytest

from rules.library import as_fields
from rules.time.durations import DAY
from tests.rules.table import COLD, FOOD, GOD_KILLER, PLAGUE, TOOLS, pool


@pytest.mark.parametrize(
    "name, row",
    [
        (FOOD, (3, 4, ["rotten food"], 2, "1 hour", 12, "poison", False)),
        (PLAGUE, (5, 4, ["vermin"], 2, "1 day", 14, "disease", True)),
        (COLD, (1, 2, ["body fluids"], 1, "1 week", 3, "disease", False)),
        (GOD_KILLER, (10, 8, ["airborne"], 2, "1 day", 7, "disease", True)),
    ],
)
def test_the_starting_library(pools, name, row):
    library = pools.game.library
    fields = as_fields(library.ailments[library.ailment_number(name)])
    columns = ("mortality", "transmission", "vectors", "difficulty", "interval", "max_intervals", "kind", "curable")
    assert tuple(fields[column] for column in columns) == row


def test_infecting_rolls_nothing_and_a_running_case_stays_as_it_is(pools):
    assert pools.infect("Bram", PLAGUE).dice.rolls == []
    pools.advance("1 hour")
    pools.infect("Bram", PLAGUE)
    assert [case.due for case in pools["Bram"].cases] == [DAY]


@pytest.mark.parametrize("mortality, save, damage", [(5, 0, 5), (3, 1, 2), (2, 2, 0), (1, 3, 0)])
def test_net_hits_are_ailment_damage_at_the_end_of_each_interval(pools, mortality, save, damage):
    pools.infect("Bram", PLAGUE)
    pools.advance("86399 seconds", {"Bram:mortality": []})
    pools.advance("1 second", {"Bram:mortality": pool(mortality, 5), "Bram:save": pool(save, 3)})
    assert (pools.sheet("Bram", "wound_damage", "ailment_damage"), pools.case("Bram", PLAGUE).intervals) == (
        (0, damage),
        1,
    )


@pytest.mark.parametrize("health, status", [(10, "alive"), (4, "dying")])
def test_the_last_interval_is_rolled_and_then_the_living_are_cured(pools, health, status):
    pools.add_pool_ailment(max_intervals=2)
    pools.edit("Bram", max_health=health)
    pools.infect("Bram", "Rot")
    pools.advance("3 days", {"Bram:mortality": pool(4, 4), "Bram:save": pool(0, 6)})
    assert pools.sheet("Bram", "ailment_damage", "status", "cases") == (4, status, [])


def test_an_onset_has_no_rolls_symptoms_conditions_or_spread(pools):
    pools.add_pool_ailment(onset="1d4 days", symptoms=["itch"], conditions={"clumsy": 1}, vectors=["airborne"])
    for name in ("Mira", "Bram"):
        pools.edit(name, groups=["Party"])
    pools.infect("Bram", "Rot", {"Bram:duration": [2]})
    assert (pools.symptoms("Bram"), pools.conditions("Bram")) == ([], {})
    assert pools.advance("2 days").dice.rolls == []
    assert (pools.symptoms("Bram"), pools.conditions("Bram")) == (["itch"], {"clumsy": 1})
    pools.advance("1 day", {"Bram:mortality": [1, 1], "Mira:resist": [6, 6, 6]})


@pytest.mark.parametrize("fields, dc", [({}, 14), ({"dc": 9}, 9), ({"changes": [{"from": 2, "mortality": 9}]}, 14)])
def test_the_dc_comes_from_the_starting_mortality(t, fields, dc):
    t.add_pool_ailment(**fields)
    t.infect("Bram", "Rot")
    t.do("edit_case", patient="Bram", ailment="Rot", intervals=2)
    assert t.treat("treat_disease", ailment="Rot").dice.rolls[0].target == dc


def test_each_change_replaces_what_it_names_from_its_interval(pools):
    changes = [
        {"from": 3, "symptoms": [], "conditions": {"sickened": 1}, "difficulty": 0},
        {"from": 2, "mortality": 4, "symptoms": ["sores"], "conditions": {"clumsy": 2, "blinded": None}},
    ]
    pools.add_pool_ailment(symptoms=["itch"], changes=changes)
    pools.infect("Bram", "Rot")
    seen = []
    for dice in (2, 4, 4):
        difficulty = pools.treat("diagnose", ailment="Rot").dice.rolls[0].target
        seen.append((difficulty, pools.symptoms("Bram"), pools.conditions("Bram")))
        pools.advance("1 day", {"Bram:mortality": pool(0, dice)})
    assert seen == [(4, ["itch"], {}), (4, ["sores"], {"clumsy": 2, "blinded": 1}), (0, [], {"sickened": 1})]
    pools.do("end_case", patient="Bram", ailment="Rot")
    assert pools.conditions("Bram") == {}


def knows(t, healer="Mira"):
    return [t.game.ailment(case).name for case in t["Bram"].cases if case.known_to(t[healer].number)]


@pytest.mark.parametrize("hits, known", [(1, []), (2, [PLAGUE])])
def test_a_diagnosis_needs_hits_equal_to_the_difficulty_and_no_tools(pools, hits, known):
    pools.edit("Mira", equipment=[])
    pools.infect("Bram", PLAGUE)
    pools.treat("diagnose", {"Mira:check": pool(hits, 6)}, ailment=PLAGUE)
    assert (knows(pools), knows(pools, "Bram"), pools.time) == (known, [], 0)


def test_a_try_is_per_character_and_case_and_returns_with_the_next_interval(pools):
    pools.infect("Bram", PLAGUE)
    pools.infect("Bram", COLD)
    pools.advance("23 hours")
    for healer, ailment in [("Mira", PLAGUE), ("Mira", COLD), ("Bram", PLAGUE)]:
        pools.treat("diagnose", {f"{healer}:check": [{"hits": 0}]}, healer=healer, ailment=ailment)
    assert pools.cannot("cooldown", "diagnose", ailment=PLAGUE).until == DAY
    pools.advance("1 hour")
    pools.treat("diagnose", ailment=PLAGUE)
    pools.cannot("cooldown", "diagnose", ailment=COLD)
    pools.cannot("not_applicable", "diagnose", ailment=FOOD)


def test_examine_counts_one_roll_against_each_case_that_may_be_tried(pools):
    pools.add_pool_ailment("Hex", diagnosed_by="spiritual_awareness", difficulty=1)
    for ailment in (PLAGUE, COLD, "Hex"):
        pools.infect("Bram", ailment)
    pools.treat("diagnose", {"Mira:check": pool(1, 6)})
    pools.treat("diagnose", {"Mira:check": pool(6, 6)})
    assert knows(pools) == [COLD]
    pools.cannot("cooldown", "diagnose", ailment=PLAGUE)
    pools.treat("diagnose", {"Mira:check": pool(3, 3)}, skill="Spiritual Awareness")
    assert knows(pools) == [COLD, "Hex"]


def test_a_healthy_patient_gives_the_same_answer_as_a_failure(pools):
    healthy = pools.treat("diagnose", {"Mira:check": pool(1, 6)}).events
    pools.infect("Bram", PLAGUE)
    assert pools.treat("diagnose", {"Mira:check": pool(1, 6)}).events == healthy


def diagnosed(t, ailment):
    t.infect("Bram", ailment)
    t.treat("diagnose", {"Mira:check": pool(6, 6)}, ailment=ailment)


def test_a_cure_needs_a_diagnosis_of_ones_own_or_one_that_was_shared(pools):
    pools.add("Oda", equipment=TOOLS)
    diagnosed(pools, PLAGUE)
    pools.cannot("undiagnosed", "cure", healer="Oda", ailment=PLAGUE, override=True)
    pools.cannot("undiagnosed", "share_diagnosis", healer="Oda", ailment=PLAGUE)
    pools.treat("share_diagnosis", ailment=PLAGUE, to=["Oda"])
    pools.treat("cure", {"Oda:check": pool(1, 3)}, healer="Oda", ailment=PLAGUE)
    assert knows(pools, "Bram") == []


def test_what_stands_in_the_way_of_a_cure_in_order(pools):
    pools.edit("Mira", equipment=[])
    pools.infect("Bram", COLD)
    pools.cannot("undiagnosed", "cure", ailment=COLD)
    diagnosed(pools, COLD)
    pools.cannot("incurable", "cure", ailment=COLD, override=True)
    diagnosed(pools, PLAGUE)
    pools.treat("cure", ailment=PLAGUE, override=True)
    pools.cannot("equipment", "cure", ailment=PLAGUE)
    pools.edit("Mira", equipment=TOOLS)
    pools.cannot("cooldown", "cure", ailment=PLAGUE)


@pytest.mark.parametrize("hits, running", [(3, [PLAGUE]), (4, [])])
def test_hits_from_every_healer_add_up_to_twice_the_mortality(pools, hits, running):
    pools.add("Oda", medicine_ranks=3, equipment=TOOLS)
    diagnosed(pools, PLAGUE)
    pools.treat("share_diagnosis", ailment=PLAGUE)
    pools.treat("cure", {"Mira:check": pool(6, 6)}, ailment=PLAGUE)
    pools.treat("cure", {"Oda:check": pool(hits, 6)}, healer="Oda", ailment=PLAGUE)
    assert (pools.ailments("Bram"), pools.time) == (running, 0)


def test_a_falling_mortality_ends_a_case_only_with_the_next_try(pools):
    pools.add_pool_ailment(changes=[{"from": 2, "mortality": 1}])
    diagnosed(pools, "Rot")
    pools.treat("cure", {"Mira:check": pool(3, 6)}, ailment="Rot")
    pools.advance("1 day")
    pools.treat("cure", {"Mira:check": pool(0, 6)}, ailment="Rot")
    assert pools.ailments("Bram") == []


def test_treat_symptoms_is_once_an_interval_whoever_tries(pools):
    pools.infect("Bram", PLAGUE)
    pools.cannot("equipment", "treat_symptoms", healer="Bram", ailment=PLAGUE)
    pools.edit("Bram", equipment=TOOLS)
    pools.treat("treat_symptoms", {"Bram:check": pool(2, 3)}, healer="Bram", ailment=PLAGUE)
    pools.cannot("cooldown", "treat_symptoms", ailment=PLAGUE)
    pools.advance("1 day", {"Bram:save": pool(5, 5)})
    pools.treat("treat_symptoms", ailment=PLAGUE)


@pytest.mark.parametrize("attribute", ["mental", "social"])
def test_a_magical_ailment_meets_another_attribute_and_skill(pools, attribute):
    pools.add_pool_ailment(resisted_by=attribute, diagnosed_by="spiritual_awareness")
    pools.edit("Bram", **{attribute: 5})
    pools.edit("Mira", spiritual_awareness=1)
    pools.do("expose", {"Rot:transmission": pool(1, 3), "Bram:resist": pool(0, 5)}, patient="Bram", ailment="Rot")
    pools.advance("1 day", {"Bram:save": pool(5, 5)})
    pools.treat("diagnose", {"Mira:check": pool(4, 4)}, ailment="Rot")
    pools.treat("cure", {"Mira:check": pool(0, 6)}, ailment="Rot")


@pytest.mark.parametrize(
    "command, kind",
    [("treat_disease", "disease"), ("treat_poison", "poison"), ("cure", "curse"), ("treat_symptoms", "curse")],
)
def test_no_treatment_works_without_the_needed_thing(t, command, kind):
    t.add_pool_ailment(kind=kind, needs="Moon Silver")
    t.edit("Mira", powers=["Healing Touch"])
    t.infect("Bram", "Rot")
    t.treat("diagnose", {"Mira:check": pool(4, 4)}, ailment="Rot")
    t.cannot("equipment", command, ailment="Rot")
    t.edit("Mira", equipment=["moon silver"])
    t.treat(command, ailment="Rot")
