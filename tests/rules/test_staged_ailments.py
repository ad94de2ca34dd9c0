"""S1 to S8."""

import pytest

from rules.events import Saved
from tests.rules.table import Table, pool

HURTING = [{"duration": "1 round", "damage": str(n)} for n in (1, 2, 3)]


def expose(t, face, dice=None):
    return t.do("expose", {"Mira:save": [face], **(dice or {})}, patient="Mira", ailment="Venom")


def course(t, faces):
    """Mira's stage after each round's save."""
    stages = []
    for face in faces:
        t.advance("1 round", {"Mira:save": [face]})
        stages.append(t.stage("Mira"))
    return stages


@pytest.mark.parametrize("face, stage, damage", [(20, None, 0), (15, None, 0), (14, 1, 1), (5, 2, 2)])
def test_exposure_is_a_save(t, face, stage, damage):
    t.add_staged_ailment(stages=HURTING)
    expose(t, face)
    assert (t.stage("Mira"), t["Mira"].ailment_damage) == (stage, damage)


@pytest.mark.parametrize("save, bonus", [("fortitude", 1), ("reflex", 2), ("Will", 3)])
def test_the_ailment_names_the_save(t, save, bonus):
    t.add_staged_ailment(save=save)
    t.edit("Mira", fortitude=1, reflex=2, will=3)
    assert expose(t, 10).dice.rolls[0].bonus == bonus


def test_a_critical_failure_stops_at_the_only_stage_and_an_exposure_is_never_ongoing(t):
    t.add_staged_ailment(stages=HURTING[:1])
    expose(t, 1)
    assert t.stage("Mira") == 1
    t.refused("invalid", "expose", patient="Mira", ailment="Venom", ongoing=True)


def test_saves_move_the_stage_and_each_stage_entered_is_applied(t):
    t.add_staged_ailment(stages=HURTING)
    t.infect("Mira", "Venom", {"Mira:save": []})
    assert course(t, [5, 14, 15, 14, 20, 15]) == [3, 3, 2, 3, 1, None]
    assert t["Mira"].ailment_damage == 1 + 3 + 3 + 2 + 3 + 1


@pytest.mark.parametrize(
    "faces, stages, damage",
    [([15, 15, 15], [2, 1, 1], 6), ([15, 14, 15], [2, 3, 3], 10), ([20], [1], 3), ([15, 20, 15], [2, 1, 1], 6)],
)
def test_a_virulent_ailment_takes_two_successes_in_a_row(t, faces, stages, damage):
    t.add_staged_ailment(stages=HURTING, virulent=True)
    expose(t, 1)
    assert (course(t, faces), t["Mira"].ailment_damage) == (stages, damage)


def test_durations_may_be_dice_and_the_maximum_counts_from_the_end_of_the_onset(t):
    stages = [{"duration": "1d4 minutes", "damage": "1d6"}]
    t.add_staged_ailment(onset="1d6 hours", max_duration="2d4 minutes", stages=stages, symptoms=["sweat"])
    expose(t, 10, {"Mira:duration": [2], "Mira:damage": []})
    assert (t.stage("Mira"), t.symptoms("Mira")) == (0, [])
    t.advance("2 hours", {"Mira:duration": [2, 3, 3], "Mira:damage": [4], "Mira:save": []})
    assert (t.stage("Mira"), t.symptoms("Mira")) == (1, ["sweat"])
    t.advance("299 seconds", {"Mira:duration": [2], "Mira:save": [10]})
    assert [event.time for event in t.events(Saved)] == [7380]
    t.advance("1 second", {"Mira:save": []})
    assert t.stage("Mira") is None


@pytest.mark.parametrize("max_duration, stage", [(None, 1), ("1 week", None)])
def test_a_stage_with_no_duration_has_no_save(t, max_duration, stage):
    t.add_staged_ailment(stages=[{}], max_duration=max_duration)
    t.infect("Mira", "Venom")
    assert (t.advance("1 year").dice.rolls, t.stage("Mira")) == ([], stage)


def test_a_stage_may_kill(t):
    t.add_staged_ailment(stages=[{"duration": "1 round"}, {"kills": True, "duration": "1d4 rounds"}])
    t.infect("Mira", "Venom")
    assert t.advance("1 minute", {"Mira:save": [10], "Mira:duration": []}).remaining == 54
    assert (t.sheet("Mira", "status", "health", "cases"), t["Mira"].died_of.cause) == (("dead", 0, []), "Venom")


@pytest.mark.parametrize("duration, due", [(None, 6), ("1 minute", 60)])
def test_as_stage_takes_the_effects_and_the_duration_if_it_gives_none(t, duration, due):
    first = {"duration": "1 round", "damage": "2", "conditions": {"clumsy": 1}}
    t.add_staged_ailment(stages=[first, {"as_stage": 1, "duration": duration, "conditions": {"slowed": 1}}])
    expose(t, 1)
    assert (t["Mira"].health, t.conditions("Mira"), t.case("Mira", "Venom").due) == (
        28,
        {"clumsy": 1, "slowed": 1},
        due,
    )


def test_an_ailment_may_say_which_damage_it_deals(t):
    t.add_staged_ailment(stages=HURTING, damage_kind="wound")
    assert t.infect("Mira", "Venom").dice.rolls == []
    assert t.sheet("Mira", "wound_damage", "ailment_damage") == (1, 0)


@pytest.mark.parametrize("face, stage, due", [(20, 1, 6), (15, 1, 6), (14, 2, 10), (5, 3, 10)])
def test_more_poison_is_a_save_that_can_only_add_stages(t, face, stage, due):
    t.add_staged_ailment(max_duration="1 minute")
    t.infect("Mira", "Venom")
    t.advance("4 seconds")
    expose(t, face)
    case = t.case("Mira", "Venom")
    assert (case.stage, case.due, case.ends) == (stage, due, 60)


def test_more_poison_during_the_onset_raises_the_stage_to_come(t):
    t.add_staged_ailment(onset="1 minute", stages=HURTING)
    t.infect("Mira", "Venom")
    t.advance("30 seconds")
    t.infect("Mira", "Venom")
    expose(t, 10)
    t.advance("30 seconds")
    assert (t.stage("Mira"), t["Mira"].ailment_damage) == (3, 3)


@pytest.mark.parametrize("command", ["expose", "infect"])
def test_more_of_a_disease_does_nothing(t, command):
    t.add_staged_ailment(kind="disease")
    t.infect("Mira", "Venom")
    assert (t.do(command, patient="Mira", ailment="Venom").dice.rolls, t.stage("Mira")) == ([], 1)


def test_some_conditions_outlast_their_stage(t):
    lingering = dict.fromkeys(("frightened", "sickened", "drained", "doomed", "stunned", "unconscious"), 2)
    stages = [{"conditions": {"sickened": 1, "slowed": 1}}, {"conditions": lingering | {"clumsy": 1}}]
    t.add_staged_ailment(stages=[stage | {"duration": "1 round"} for stage in stages])
    expose(t, 1)
    assert t.conditions("Mira") == lingering | {"clumsy": 1}
    course(t, [15])
    assert t.conditions("Mira") == lingering | {"slowed": 1}
    course(t, [15])
    assert t.conditions("Mira") == lingering


def test_the_gm_lifts_a_stages_condition_until_the_next_stage(t):
    t.add_staged_ailment(stages=[{"duration": "1 round", "conditions": {"clumsy": 1}}])
    t.infect("Mira", "Venom")
    t.do("set_condition", patient="Mira", condition="clumsy", value=0)
    assert t.conditions("Mira") == {}
    course(t, [10])
    assert t.conditions("Mira") == {"clumsy": 1}


@pytest.mark.parametrize("fields, needed", [({}, 2), ({"difficulty": 4}, 4)])
def test_in_standard_a_pool_diagnoses_it_once_a_save_and_no_cure_applies(t, fields, needed):
    t.add_staged_ailment(**fields)
    t.infect("Bram", "Venom")
    t.treat("diagnose", {"Mira:check": pool(needed - 1, 4)}, ailment="Venom")
    t.cannot("cooldown", "diagnose", ailment="Venom")
    t.advance("1 round", {"Bram:save": [10]})
    t.treat("diagnose", {"Mira:check": pool(needed, 4)}, ailment="Venom")
    assert t.case("Bram", "Venom").diagnosed_by == [t["Mira"].number]
    for command in ("cure", "treat_symptoms"):
        t.cannot("not_applicable", command, ailment="Venom")


@pytest.mark.parametrize("named", [{}, {"ailment": "Venom"}])
@pytest.mark.parametrize("face, dc, known", [(5, 15, True), (4, 15, False), (20, 39, True), (1, 11, False)])
def test_in_pathfinder_a_secret_check_diagnoses_it(pf, named, face, dc, known):
    pf.add_staged_ailment(dc=dc)
    pf.infect("Bram", "Venom")
    pf.treat("diagnose", {"Mira:check": [face]}, **named)
    assert pf.case("Bram", "Venom").known_to(pf["Mira"].number) is known
    pf.cannot("cooldown", "diagnose", ailment="Venom")
    pf.edit("Bram", own_dice=True)
    pf.treat("diagnose", healer="Bram", **named)


@pytest.mark.parametrize("before, after", [(1, 2), (3, 3)])
def test_a_stage_raises_exhaustion_to_its_level_and_it_stays(t, before, after):
    t.edit("Bram", exhaustion=before)
    t.add_staged_ailment(stages=[{"conditions": {"exhaustion": 2}}])
    t.infect("Bram", "Venom")
    assert t.conditions("Bram") == {}
    t.do("end_case", patient="Bram", ailment="Venom")
    assert t["Bram"].exhaustion == after


def test_an_interval_raises_exhaustion_too(t):
    t.add_pool_ailment(
        mortality=0, conditions={"exhaustion": 1}, changes=[{"from": 2, "conditions": {"exhaustion": 3}}]
    )
    t.infect("Bram", "Rot")
    assert t["Bram"].exhaustion == 1
    t.advance("1 week")
    assert (t["Bram"].exhaustion, t.ailments("Bram")) == (3, [])


@pytest.mark.parametrize("table, left", [("t", {}), ("pf", {"fatigued": 1})])
def test_fatigued_outlasts_its_stage_in_pathfinder(request, table, left):
    t = request.getfixturevalue(table)
    t.add_staged_ailment(stages=[{"conditions": {"fatigued": 1}}])
    t.infect("Bram", "Venom")
    t.do("end_case", patient="Bram", ailment="Venom")
    assert t.conditions("Bram") == left


def test_a_type_named_twice_in_a_stage_is_refused_and_not_halved():
    stages = [{"parts": {"Fire": "1d6", "fire": "1d4"}}]
    Table("pf2e").cannot("invalid", "add_ailment", name="Embers", kind="curse", dc=12, stages=stages)
