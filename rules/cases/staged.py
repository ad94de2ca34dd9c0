"""The course of a staged ailment (S2 to S7)."""

from rules.body import bleeding, dying, health, illness
from rules.body.blows import Hit, strike
from rules.body.conditions import exhaust, set_condition
from rules.cases import saves
from rules.dice.checks import STEPS, Result
from rules.dice.expressions import Expression
from rules.dice.source import Roll
from rules.events import CaseBegan, Exposed, Spared, StageEntered
from rules.game import Game
from rules.library import POISONS, Stage, StagedAilment
from rules.rolls import passed, roll_amount, roll_length
from rules.state import Case, Character


def expose(
    game: Game, patient: Character, number: int, ailment: StagedAilment, hidden: bool = False, dc_shift: int = 0
) -> None:
    if not (case := patient.case_of(number)):
        roll = saves.first(game, patient, ailment, hidden, dc_shift)
        game.tell(Exposed(patient.tag, ailment.name, roll, not passed(roll)))
        if not passed(roll):
            _begin(game, patient, number, ailment, roll.result or "failure", hidden)
    elif ailment.kind not in POISONS:
        game.tell(Spared(patient.tag, ailment.name, "has_it"))
    else:
        result = (
            saves.against_case(game, patient, case, ailment, "exposure", dc=ailment.dc + dc_shift).result or "failure"
        )
        if STEPS[result] > 0:
            _move(game, patient, case, ailment, STEPS[result], result)


def infect(game: Game, patient: Character, number: int, ailment: StagedAilment, hidden: bool = False) -> None:
    if not (case := patient.case_of(number)):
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
        result = _save(game, patient, case, ailment, "stage")
        _move(game, patient, case, ailment, game.rules.saves.step(patient, ailment, result, case.half_won), result)


def extra_save(
    game: Game, patient: Character, case: Case, ailment: StagedAilment, healer: Character, help: int
) -> None:
    """T4: it can only help, and moves no timer unless it changes the stage."""
    result = _save(game, patient, case, ailment, "extra", help)
    step = game.rules.saves.step(patient, ailment, result, case.half_won)
    if step < 0:
        _move(game, patient, case, ailment, step, result)
    elif step == 0:
        case.half_won = True


def refit(game: Game, case: Case, ailment: StagedAilment) -> None:
    case.stage = min(case.stage, len(ailment.stages))
    if not case.onset:
        duration = ailment.stage(case.stage).duration
        case.due = (case.due or game.time + game.seconds(duration)) if duration else None


def lower(game: Game, patient: Character, case: Case, ailment: StagedAilment) -> None:
    """R3."""
    _move(game, patient, case, ailment, -1, "success")


def enter(
    game: Game, patient: Character, case: Case, ailment: StagedAilment, number: int, critical: bool = False
) -> None:
    """Applies a stage and starts its duration. If the case was in its onset, that is over."""
    before = illness.symptoms(game, case)
    rolls: list[Roll] = []
    if case.onset and ailment.max_duration:
        seconds, rolls = roll_length(game, patient, ailment.max_duration)
        case.ends = game.time + seconds
    stage = ailment.stage(number)
    case.onset, case.stage, case.due = False, number, None
    case.lifted, case.eased = [], {}
    game.tell(entered := StageEntered(patient.tag, game.case_tag(case), number, stage.text, rolls))
    illness.note_symptoms(game, patient, case, before)
    _apply(game, patient, case, ailment, stage, critical)
    if stage.duration and not patient.dead:
        seconds, more = roll_length(game, patient, stage.duration)
        case.due = game.time + seconds
        entered.durations += more
    if not patient.dead:
        health.set_timers(game, patient)


def _begin(game: Game, patient: Character, number: int, ailment: StagedAilment, result: Result, hidden: bool) -> None:
    stage = min(STEPS[result], len(ailment.stages))
    case = Case(game.new_number(), number, game.stamp, onset=True, stage=stage, hidden=hidden, shown=[])
    patient.cases.append(case)
    illness.recognise(game, patient, case)
    rolls: list[Roll] = []
    if ailment.onset:
        seconds, rolls = roll_length(game, patient, ailment.onset)
        case.due = game.time + seconds
    game.tell(CaseBegan(patient.tag, game.case_tag(case), case.due, rolls))
    if not ailment.onset:
        enter(game, patient, case, ailment, stage, result == "critical_failure")


def _save(
    game: Game, patient: Character, case: Case, ailment: StagedAilment, occasion: saves.Occasion, help: int = 0
) -> Result:
    return saves.against_case(game, patient, case, ailment, occasion, help).result or "failure"


def _move(game: Game, patient: Character, case: Case, ailment: StagedAilment, step: int, result: Result) -> None:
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
        return dying.die(game, patient, ailment.name)
    if stage.damage:
        hits = []
        for type, dice in (stage.parts or {ailment.type_of(stage.damage_type): stage.damage}).items():
            amount, roll = roll_amount(game, patient, "damage", Expression.parse(dice))
            hits.append(Hit(amount, type, roll))
        kind = illness.damage_kind(game, ailment)
        strike(game, patient, hits, kind, ailment.name, case=case.number, slow=True, critical=critical)
    for name, value in stage.conditions.items():
        if illness.lingers(game, name) and value >= patient.conditions.get(name, 1) and not patient.dead:
            set_condition(game, patient, name, value, case.number)
    exhaust(game, patient, stage.conditions, case.number)
    for type, damage in stage.persistent.items():
        if not patient.dead:
            bleeding.begin(game, patient, damage, type, ailment.dc)
