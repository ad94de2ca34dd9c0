"""H6, T3 and F9."""

import pytest

from rules.events import Overridden
from rules.time.durations import DAY, HOUR


@pytest.mark.parametrize("command, exhaustion, hours", [("short_rest", 4, 1), ("long_rest", 3, 8)])
def test_a_rest_removes_exhaustion_and_heals_nothing(t, command, exhaustion, hours):
    t.do("set_condition", patient="Bram", condition="exhaustion", value=5)
    t.do(command, characters=["Mira", "Bram"])
    assert (t.sheet("Bram", "exhaustion", "health"), t["Mira"].exhaustion) == ((exhaustion, 10), 0)
    assert t.time == hours * HOUR


def test_two_short_rests_between_long_rests(t):
    for _ in range(2):
        t.do("short_rest", characters=["Bram"])
    t.refused("cooldown", "short_rest", characters=["Mira", "Bram"])
    t.do("long_rest", characters=["Bram"], wait=False)
    t.do("cancel", character="Bram")
    t.refused("cooldown", "short_rest", characters=["Bram"])
    t.do("short_rest", characters=["Bram"], override=True)
    assert len(t.events(Overridden)) == 1
    t.do("long_rest", characters=["Bram"])
    t.do("short_rest", characters=["Bram"])


@pytest.mark.parametrize(
    "command", [{"do": "cancel", "character": "Bram"}, {"do": "set_status", "patient": "Bram", "status": "stable"}]
)
def test_a_broken_rest_gives_nothing_and_is_not_counted(t, command):
    t.edit("Bram", exhaustion=2)
    t.do("short_rest", characters=["Bram"], wait=False)
    t.play(command)
    t.advance("1 hour")
    assert t.sheet("Bram", "exhaustion", "short_rests") == (2, 0)


def test_someone_at_0_health_can_rest(t):
    t.edit("Bram", exhaustion=2)
    t.hurt("Bram", 10)
    t.do("short_rest", {"Bram:recovery": [15]}, characters=["Bram"])
    assert t["Bram"].exhaustion == 1


def test_who_cannot_start_a_rest(t):
    t.do("short_rest", characters=["Bram"], wait=False)
    t.refused("busy", "long_rest", characters=["Bram"])
    t.treat("treat_wounds", wait=False)
    t.refused("busy", "short_rest", characters=["Mira"], override=True)
    t.do("set_status", patient="Bram", status="dead")
    t.refused("not_applicable", "long_rest", characters=["Bram"])
    t.refused("invalid", "long_rest", characters=[])


@pytest.mark.parametrize("at, end", [("1 second", 22), ("20 hours", 28)])
def test_camp_rests_and_goes_on_to_dawn(t, at, end):
    t.edit("Bram", exhaustion=3)
    t.advance(at)
    t.do("camp")
    assert (t.time, t["Bram"].exhaustion) == (end * HOUR, 1)


@pytest.fixture
def ward(t):
    """A, B and C are older than Oda, who treats them with the bare die against 20."""
    for name in "ABC":
        t.add(name, exhaustion=4)
    t.add("Oda", medicine_ranks=5, medicine_bonus=0, equipment=["healers_tools"], sup=5)
    return t


def nursing(patients="ABC"):
    return {"characters": ["Oda", *"ABC"], "treat_exhaustion": {"healer": "Oda", "patients": list(patients)}}


@pytest.mark.parametrize(
    "total, flat, exhaustion, sup",
    [
        (30, {}, [1, 1, 1], 2),
        (20, {}, [2, 2, 2], 2),
        (11, {}, [3, 3, 3], 3),
        (10, {"A:flat": [10], "B:flat": [9], "C:flat": [20]}, [3, 4, 3], 2),
    ],
)
def test_treat_exhaustion(ward, total, flat, exhaustion, sup):
    ward.do("short_rest", {"Oda:check": [10], **flat}, bonus=total - 10, **nursing())
    assert ([ward[name].exhaustion for name in "ABC"], ward["Oda"].sup) == (exhaustion, sup)
    assert ward["B"].short_rests == 1


def test_only_patients_who_finish_gain_but_all_are_paid_for(ward):
    ward.do("short_rest", wait=False, **nursing("AB"))
    ward.do("cancel", character="B")
    ward.advance("1 hour", {"Oda:check": [{"total": 20}]})
    assert ([ward[name].exhaustion for name in "ABC"], ward["Oda"].sup) == ([2, 4, 3], 3)


def test_a_healer_who_leaves_the_rest_treats_nobody(ward):
    ward.do("short_rest", wait=False, **nursing())
    ward.cannot("busy", "treat_wounds", healer="Oda")
    ward.do("cancel", character="Oda")
    ward.advance("1 hour", {"Oda:check": []})
    assert (ward["A"].exhaustion, ward.sheet("Oda", "sup", "short_rests")) == (3, (5, 0))


@pytest.mark.parametrize(
    "name, change, code",
    [
        ("Oda", {"wound_damage": 30}, "incapacitated"),
        ("B", {"exhaustion": 0}, "not_applicable"),
        ("Oda", {"medicine_ranks": 0}, "untrained"),
        ("Oda", {"medicine_ranks": 4}, "too_many"),
        ("Oda", {"equipment": []}, "equipment"),
        ("Oda", {"sup": 2}, "supplies"),
        ("Oda", {"short_rests": 2}, "cooldown"),
    ],
)
def test_what_treat_exhaustion_needs(ward, name, change, code):
    ward.edit(name, **change)
    ward.refused(code, "short_rest", **nursing())


@pytest.mark.parametrize("resting", ["ABC", ["Oda", "A"]])
def test_healer_and_patients_must_be_in_the_rest(ward, resting):
    ward.refused("not_applicable", "short_rest", **nursing() | {"characters": list(resting)})


@pytest.mark.parametrize(
    "command, constitution, healed", [("long_rest", 4, 12), ("long_rest", -2, 3), ("day_of_rest", 4, 24)]
)
def test_a_nights_rest_heals_level_times_constitution(pf, command, constitution, healed):
    pf.edit("Bram", constitution=constitution)
    pf.do(command, characters=["Bram"])
    assert (pf["Bram"].health, pf.time) == (20 + healed, 8 * HOUR if command == "long_rest" else DAY)


def test_a_nights_rest_heals_first_and_then_lowers_conditions(pf):
    for condition, value in {"fatigued": 1, "drained": 2, "doomed": 1, "sickened": 1}.items():
        pf.do("set_condition", patient="Mira", condition=condition, value=value)
    pf.do("long_rest", characters=["Mira"])
    assert pf.sheet("Mira", "conditions", "health", "full_health") == ({"drained": 1, "sickened": 1}, 24, 27)


def test_a_nights_rest_is_once_in_24_hours_from_its_start_unless_it_was_broken(pf):
    pf.do("long_rest", characters=["Bram"], wait=False)
    pf.do("cancel", character="Bram")
    pf.do("long_rest", characters=["Bram"])
    pf.advance("57599 seconds")
    assert pf.refused("cooldown", "long_rest", characters=["Bram"]).until == DAY
    pf.advance("1 second")
    pf.do("long_rest", characters=["Bram"])
