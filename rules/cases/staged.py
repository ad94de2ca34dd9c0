"""The course of a staged ailment: as each stage ends, a save moves the case up or down (S2 to S7)."""

from rules.body import bleeding, dying, health, illness
from rules.body.blows import Hit, strike
from rules.body.conditions import set_condition
from rules.cases import common, saves
from rules.cases.common import Correction
from rules.dice.checks import STEPS, Result
from rules.dice.expressions import Expression
from rules.dice.source import Roll
from rules.events import Exposed, Spared, StageEntered
from rules.game import Game
from rules.library import POISONS, Stage, StagedAilment
from rules.refusal import invalid
from rules.rolls import passed, roll_amount, roll_length
from rules.state import Case, Character


def expose(
    game: Game, patient: Character, number: int, ailment: StagedAilment, hidden: bool = False, dc_shift: int = 0
) -> None:
    """A failed save starts a case. Another dose can worsen a running poison, but nothing else (S2, S5)."""
    case = patient.case_of(number)
    if not case:
        roll = saves.first(game, patient, ailment, hidden, dc_shift)
        game.tell(Exposed(patient.tag, ailment.name, roll, not passed(roll)))
        if not passed(roll):
            _begin(game, patient, number, ailment, _result(roll), hidden)
    elif ailment.kind in POISONS:
        result = _result(saves.against_another_dose(game, patient, case, ailment, dc_shift))
        if STEPS[result] > 0:
            _move(game, patient, case, ailment, STEPS[result], result)
    else:
        game.tell(Spared(patient.tag, ailment.name, "has_it"))


def chance_to_catch(game: Game, patient: Character, ailment: StagedAilment) -> float:
    return saves.chance_to_fail(game, patient, ailment)


def infect(game: Game, patient: Character, number: int, ailment: StagedAilment, hidden: bool = False) -> None:
    """It counts as a failed save."""
    case = patient.case_of(number)
    if not case:
        _begin(game, patient, number, ailment, "failure", hidden)
    elif ailment.kind in POISONS:
        illness.note_save(patient, case)
        _move(game, patient, case, ailment, 1, "failure")
    else:
        game.tell(Spared(patient.tag, ailment.name, "has_it"))


def run(game: Game, patient: Character, case: Case, ailment: StagedAilment) -> None:
    """Ends the maximum duration, the onset or the stage that is due."""
    if case.ends == game.time:
        health.end_case(game, patient, case, "ran_its_course")
    elif case.onset:
        enter(game, patient, case, ailment, case.stage)
    else:
        result = _result(saves.against_case(game, patient, case, ailment, "stage"))
        step = game.rules.saves.step(patient, ailment, result, case.half_won)
        _move(game, patient, case, ailment, step, result)


def extra_save(
    game: Game, patient: Character, case: Case, ailment: StagedAilment, healer: Character, help: int
) -> None:
    """It can only help, and moves no timer unless it changes the stage."""
    result = _result(saves.against_case(game, patient, case, ailment, "extra", help))
    step = game.rules.saves.step(patient, ailment, result, case.half_won)
    if step < 0:
        _move(game, patient, case, ailment, step, result)
    elif step == 0:
        case.half_won = True


def lower(game: Game, patient: Character, case: Case, ailment: StagedAilment) -> None:
    _move(game, patient, case, ailment, -1, "success")


def refit(game: Game, case: Case, ailment: StagedAilment) -> None:
    case.stage = min(case.stage, len(ailment.stages))
    if case.onset:
        return
    duration = ailment.stage(case.stage).duration
    if not duration:
        case.due = None
    elif case.due is None:
        case.due = game.time + game.seconds(duration)


def check_correction(ailment: StagedAilment, correction: Correction) -> None:
    if correction.successes is not None:
        raise invalid(f"{ailment.name} doesn't count successes.", "successes")
    if correction.intervals is not None:
        raise invalid(f"{ailment.name} has stages, not intervals.", "intervals")
    if (correction.stage or 0) > len(ailment.stages):
        raise invalid(f"The last stage is {len(ailment.stages)}.", "stage")


def correct(game: Game, patient: Character, case: Case, ailment: StagedAilment, correction: Correction) -> None:
    if correction.stage is not None:
        case.half_won = False
        enter(game, patient, case, ailment, correction.stage)
    if correction.timer_ends is not None:
        case.due = correction.timer_ends


def imagine(game: Game, now: int, case: Case, ailment: StagedAilment, false_ailment: StagedAilment) -> None:
    case.stage = min(case.stage, len(false_ailment.stages))
    case.half_won = case.half_won and false_ailment.virulent
    common.imagine_saves(game, now, case, false_ailment, false_ailment.max_duration)


def enter(
    game: Game, patient: Character, case: Case, ailment: StagedAilment, number: int, critical: bool = False
) -> None:
    """Applies a stage and starts its duration. If the case was in its onset, that is over."""
    symptoms_before = illness.symptoms(game, case)
    rolls: list[Roll] = []
    if case.onset and ailment.max_duration:
        seconds, rolls = roll_length(game, patient, ailment.max_duration)
        case.ends = game.time + seconds
    stage = ailment.stage(number)
    case.onset = False
    case.stage = number
    case.due = None
    common.renew_conditions(case)
    entered = StageEntered(patient.tag, game.case_tag(case), number, stage.text, rolls)
    game.tell(entered)
    illness.note_symptoms(game, patient, case, symptoms_before)
    _apply(game, patient, case, ailment, stage, critical)
    if patient.dead:
        return
    if stage.duration:
        seconds, rolls = roll_length(game, patient, stage.duration)
        case.due = game.time + seconds
        entered.durations += rolls
    health.set_timers(game, patient)


def _result(roll: Roll) -> Result:
    return roll.result or "failure"


def _begin(game: Game, patient: Character, number: int, ailment: StagedAilment, result: Result, hidden: bool) -> None:
    stage = min(STEPS[result], len(ailment.stages))
    case = Case(game.new_number(), number, game.stamp, onset=True, stage=stage, hidden=hidden, shown=[])
    common.open_case(game, patient, case, ailment.onset)
    if not ailment.onset:
        enter(game, patient, case, ailment, stage, result == "critical_failure")


def _move(game: Game, patient: Character, case: Case, ailment: StagedAilment, step: int, result: Result) -> None:
    """Below the first stage the case is over. Past the last, the last repeats."""
    case.half_won = step == 0
    number = min(case.stage + step, len(ailment.stages))
    if number < 1:
        health.end_case(game, patient, case, "recovered")
    elif case.onset:
        case.stage = number
    else:
        enter(game, patient, case, ailment, number, result == "critical_failure")


def _apply(game: Game, patient: Character, case: Case, ailment: StagedAilment, stage: Stage, critical: bool) -> None:
    if stage.kills:
        dying.die(game, patient, ailment.name)
        return
    if stage.damage:
        _deal_damage(game, patient, case, ailment, stage, critical)
    _give_lingering_conditions(game, patient, case, stage)
    common.raise_exhaustion(game, patient, case, stage.conditions)
    for damage_type, dice in stage.persistent.items():
        if not patient.dead:
            bleeding.begin(game, patient, dice, damage_type, ailment.dc, case.number)


def _deal_damage(
    game: Game, patient: Character, case: Case, ailment: StagedAilment, stage: Stage, critical: bool
) -> None:
    parts = stage.parts or {ailment.type_of(stage.damage_type): stage.damage or "0"}
    hits = []
    for damage_type, dice in parts.items():
        amount, roll = roll_amount(game, patient, "damage", Expression.parse(dice))
        hits.append(Hit(amount, damage_type, roll))
    kind = illness.damage_kind(game, ailment)
    strike(game, patient, hits, kind, ailment.name, case=case.number, slow=True, critical=critical)


def _give_lingering_conditions(game: Game, patient: Character, case: Case, stage: Stage) -> None:
    """These outlast the stage, so they go on the patient's own sheet. The case holds the others (S7)."""
    for name, value in stage.conditions.items():
        if patient.dead or not illness.lingers(game, name) or illness.is_immune_to(game, patient, name):
            continue
        if value >= patient.conditions.get(name, 1):
            if name == "unconscious":
                case.knocked_out = True
            set_condition(game, patient, name, value, case.number)
