"""The course of a simple ailment or a hazard (Z1 to Z4)."""

from rules.body import dying, health, illness
from rules.body.blows import Hit, strike
from rules.body.conditions import exhaust
from rules.body.wounds import fitting
from rules.cases import saves
from rules.dice.expressions import Expression
from rules.dice.source import Roll
from rules.events import CaseBegan, Exposed, Spared, TookHold
from rules.game import Game
from rules.library import DISEASES, SimpleAilment
from rules.rolls import passed, roll_amount, roll_length, roll_told_length
from rules.state import Case, Character

BADLY = 5


def expose(
    game: Game, patient: Character, number: int, ailment: SimpleAilment, hidden: bool = False, dc_shift: int = 0
) -> None:
    case = patient.case_of(number)
    if case and ailment.kind in DISEASES:
        return game.tell(Spared(patient.tag, ailment.name, "has_it"))
    if game.time < patient.immune_until.get(number, 0):
        return game.tell(Spared(patient.tag, ailment.name, "immune"))
    if is_spared(patient, ailment):
        return game.tell(Spared(patient.tag, ailment.name, "resists"))
    if case:
        roll = saves.against_case(game, patient, case, ailment, "exposure", dc=ailment.dc + dc_shift)
    else:
        roll = saves.first(game, patient, ailment, hidden, dc_shift)
        game.tell(Exposed(patient.tag, ailment.name, roll, not passed(roll)))
    if passed(roll):
        _shrug_off(game, patient, number, ailment, case)
    else:
        _succumb(game, patient, number, ailment, hidden, _is_bad(roll))


def is_spared(patient: Character, ailment: SimpleAilment) -> bool:
    return bool(ailment.spares and fitting(ailment.spares, [*patient.resistances, *patient.immunities]))


def infect(game: Game, patient: Character, number: int, ailment: SimpleAilment, hidden: bool = False) -> None:
    if (case := patient.case_of(number)) and ailment.kind in DISEASES:
        return game.tell(Spared(patient.tag, ailment.name, "has_it"))
    if case:
        illness.note_save(patient, case)
    _succumb(game, patient, number, ailment, hidden, badly=False)


def run(game: Game, patient: Character, case: Case, ailment: SimpleAilment) -> None:
    """Ends the duration, the onset or the wait for a repeat."""
    if case.ends == game.time:
        return health.end_case(game, patient, case, "ran_its_course")
    if case.onset:
        return _take_hold(game, patient, case, ailment)
    if not (repeat := ailment.repeat):
        case.due = None
        return
    case.due = game.time + game.seconds(repeat.every)
    saved = passed(saves.against_case(game, patient, case, ailment, "repeat", dc=repeat.dc))
    if repeat.always or not saved:
        _harm(game, patient, ailment, case, repeat.damage, repeat.damage_type, repeat.exhaustion)
    if saved and not patient.dead:
        _succeed(game, patient, case, ailment)


def extra_save(
    game: Game, patient: Character, case: Case, ailment: SimpleAilment, healer: Character, help: int
) -> None:
    dc = ailment.repeat.dc if ailment.repeat else None
    if passed(saves.against_case(game, patient, case, ailment, "extra", help, dc)):
        _succeed(game, patient, case, ailment)


def refit(game: Game, case: Case, ailment: SimpleAilment) -> None:
    if case.onset:
        return
    if not ailment.repeat:
        case.due = None
    elif case.due is None:
        case.due = game.time + game.seconds(ailment.repeat.every)


def _is_bad(roll: Roll) -> bool:
    """A save that fails with no roll misses by no margin."""
    return roll.number >= 0 and roll.total <= (roll.target or 0) - BADLY


def _shrug_off(game: Game, patient: Character, number: int, ailment: SimpleAilment, case: Case | None) -> None:
    if ailment.effect.half_on_success:
        _harm(game, patient, ailment, case, ailment.effect.damage, halved=True)
    if ailment.immune_for and not patient.dead:
        patient.immune_until[number] = game.time + roll_told_length(
            game, patient, ailment.immune_for, "immunity", ailment.name
        )


def _succumb(game: Game, patient: Character, number: int, ailment: SimpleAilment, hidden: bool, badly: bool) -> None:
    effect = ailment.effect
    if case := patient.case_of(number):
        case.failed_by_5, case.lifted, case.eased = case.failed_by_5 or badly, [], {}
        if effect.lasts and not case.onset:
            case.ends = game.time + roll_told_length(game, patient, effect.lasts, "renewal", ailment.name)
        return _harm(game, patient, ailment, case, effect.damage, exhaustion=effect.exhaustion)
    case = Case(0, number, game.stamp, onset=True, failed_by_5=badly, hidden=hidden, shown=[])
    if not (ailment.onset or _remains(ailment, case)):
        return _harm(game, patient, ailment, None, effect.damage, exhaustion=effect.exhaustion)
    case.number = game.new_number()
    patient.cases.append(case)
    illness.recognise(game, patient, case)
    rolls: list[Roll] = []
    if ailment.onset:
        seconds, rolls = roll_length(game, patient, ailment.onset)
        case.due = game.time + seconds
    game.tell(CaseBegan(patient.tag, game.case_tag(case), case.due, rolls))
    if not ailment.onset:
        _take_hold(game, patient, case, ailment)


def _remains(ailment: SimpleAilment, case: Case) -> bool:
    return bool(ailment.effect.lasts or ailment.repeat or ailment.conditions_in(case))


def _take_hold(game: Game, patient: Character, case: Case, ailment: SimpleAilment) -> None:
    """The onset is over. Its damage comes before its conditions, so that it wakes nobody whom it puts to sleep."""
    effect = ailment.effect
    _harm(game, patient, ailment, case, effect.damage, exhaustion=effect.exhaustion)
    if patient.dead:
        return
    if not _remains(ailment, case):
        return health.end_case(game, patient, case, "ran_its_course")
    case.onset, case.due = False, game.time + game.seconds(ailment.repeat.every) if ailment.repeat else None
    rolls: list[Roll] = []
    if effect.lasts:
        seconds, rolls = roll_length(game, patient, effect.lasts)
        case.ends = game.time + seconds
    given = illness.conditions(game, case)
    game.tell(TookHold(patient.tag, game.case_tag(case), given, case.ends, rolls, game.rules.conditions.have_values))
    illness.note_symptoms(game, patient, case, [])
    exhaust(game, patient, ailment.conditions_in(case), case.number)
    health.settle(game, patient)


def _succeed(game: Game, patient: Character, case: Case, ailment: SimpleAilment) -> None:
    case.successes += 1
    if ailment.repeat and ailment.repeat.successes and case.successes >= ailment.repeat.successes:
        health.end_case(game, patient, case, "recovered")


def _harm(
    game: Game,
    patient: Character,
    ailment: SimpleAilment,
    case: Case | None,
    dice: str | None,
    type: str | None = None,
    exhaustion: int = 0,
    halved: bool = False,
) -> None:
    number = case.number if case else None
    if dice:
        amount, roll = roll_amount(game, patient, "damage", Expression.parse(dice))
        hit = Hit(amount // 2 if halved else amount, ailment.type_of(type or ailment.effect.damage_type), roll)
        taken = strike(game, patient, [hit], illness.damage_kind(game, ailment), ailment.name, case=number, slow=True)
        if ailment.drains and case and taken and not patient.dead:
            _drain(game, patient, ailment, case, taken)
    if exhaustion and not patient.dead:
        game.rules.conditions.tire(game, patient, exhaustion, number)


def _drain(game: Game, patient: Character, ailment: SimpleAilment, case: Case, amount: int) -> None:
    """The damage comes off the maximum, so it is no longer damage that could be healed."""
    if amount >= patient.full_health:
        return dying.die(game, patient, ailment.name)
    case.drained += amount
    patient.drained_health += amount
    of_ailment = min(amount, patient.ailment_damage) if illness.damage_kind(game, ailment) == "ailment" else 0
    patient.ailment_damage -= of_ailment
    patient.wound_damage = max(0, patient.wound_damage - (amount - of_ailment))
    health.settle(game, patient)
