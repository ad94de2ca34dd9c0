"""The course of a simple ailment or a hazard: one save, what a failure does, and perhaps more saves (Z1 to Z5)."""

from rules.body import dying, health, illness
from rules.body.blows import Hit, strike
from rules.body.conditions import set_condition, set_exhaustion
from rules.body.damage_types import fitting
from rules.cases import common, saves
from rules.cases.common import Correction
from rules.dice.expressions import Expression
from rules.dice.source import Roll
from rules.events import ConditionChanged, Exposed, Reminded, Spared, TookHold
from rules.game import Game
from rules.library import DISEASES, SimpleAilment
from rules.past import history
from rules.refusal import invalid
from rules.rolls import passed, roll_amount, roll_length, roll_told_length
from rules.state import Case, Character, PastCase, Tag

BAD_MARGIN = 5  # a failure by this much or more may add conditions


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
        roll = saves.against_another_dose(game, patient, case, ailment, dc_shift)
    else:
        roll = saves.first(game, patient, ailment, hidden, dc_shift)
        game.tell(Exposed(patient.tag, ailment.name, roll, not passed(roll)))
    if passed(roll):
        _shrug_off(game, patient, number, ailment, case)
    elif case:
        _take_another_dose(game, patient, case, ailment, _failed_badly(roll))
    else:
        _begin(game, patient, number, ailment, hidden, _failed_badly(roll))


def is_spared(patient: Character, ailment: SimpleAilment) -> bool:
    """Whether they resist the type of damage whose resisters roll nothing."""
    if not ailment.spares:
        return False
    return bool(fitting(ailment.spares, [*patient.resistances, *patient.immunities]))


def chance_to_catch(game: Game, patient: Character, ailment: SimpleAilment) -> float:
    if is_spared(patient, ailment):
        return 0.0
    return saves.chance_to_fail(game, patient, ailment)


def infect(game: Game, patient: Character, number: int, ailment: SimpleAilment, hidden: bool = False) -> None:
    """It counts as a failed save."""
    case = patient.case_of(number)
    if not case:
        _begin(game, patient, number, ailment, hidden, badly=False)
    elif ailment.kind in DISEASES:
        game.tell(Spared(patient.tag, ailment.name, "has_it"))
    else:
        illness.note_save(patient, case)
        _take_another_dose(game, patient, case, ailment, badly=False)


def run(game: Game, patient: Character, case: Case, ailment: SimpleAilment) -> None:
    """Ends the duration, the onset, the wait for a repeat, or a condition that lasts less long than the case."""
    if case.ends == game.time:
        health.end_case(game, patient, case, "ran_its_course")
        return
    if case.due == game.time and case.onset:
        _take_hold(game, patient, case, ailment)
    elif case.due == game.time:
        _repeat(game, patient, case, ailment)
    # Last, as with any timed condition, so that it still counts for a save that is due as it ends.
    if case.fades_at == game.time and case in patient.cases:
        _fade(game, patient, case)


def extra_save(
    game: Game, patient: Character, case: Case, ailment: SimpleAilment, healer: Character, help: int
) -> None:
    if passed(saves.against_case(game, patient, case, ailment, "extra", help)):
        _succeed(game, patient, case, ailment)


def lower(game: Game, patient: Character, case: Case, ailment: SimpleAilment) -> None:
    """It has no stages."""


def refit(game: Game, case: Case, ailment: SimpleAilment) -> None:
    if case.onset:
        return
    if not ailment.repeat:
        case.due = None
    elif case.due is None:
        case.due = game.time + game.seconds(ailment.repeat.every)


def check_correction(ailment: SimpleAilment, correction: Correction) -> None:
    needed = ailment.successes_needed
    if needed and (correction.successes or 0) >= needed:
        raise invalid(f"That many would end {ailment.name}. End the case instead.", "successes")
    for field in ("stage", "intervals"):
        if getattr(correction, field) is not None:
            raise invalid(f"{ailment.name} has neither stages nor intervals.", field)


def correct(game: Game, patient: Character, case: Case, ailment: SimpleAilment, correction: Correction) -> None:
    if correction.successes is not None:
        case.successes = correction.successes
    if correction.timer_ends is None:
        return
    if ailment.repeat or case.onset:
        case.due = correction.timer_ends
    else:
        case.ends = correction.timer_ends  # its only timer


def imagine(game: Game, now: int, case: Case, ailment: SimpleAilment, false_ailment: SimpleAilment) -> None:
    if false_ailment.successes_needed:
        case.successes = min(case.successes, false_ailment.successes_needed - 1)
    common.imagine_saves(game, now, case, false_ailment, false_ailment.effect.lasts)


def drop_faded(game: Game, case: Case) -> list[str]:
    """Takes from a case the shorter conditions whose time is up, and gives their names."""
    if case.fades_at is None:
        return []
    ends = {name: case.fades_at + wait for name, wait in case.fading.items()}
    over = [name for name, time in ends.items() if time <= game.time]
    for name in over:
        del ends[name]
    case.faded += over
    _set_fading(case, ends)
    return over


def _failed_badly(roll: Roll) -> bool:
    """A save that fails with no roll misses by no margin."""
    was_rolled = roll.number >= 0
    return was_rolled and roll.total <= (roll.target or 0) - BAD_MARGIN


def _shrug_off(game: Game, patient: Character, number: int, ailment: SimpleAilment, case: Case | None) -> None:
    if ailment.effect.half_on_success and ailment.effect.damage:
        _deal_damage(game, patient, ailment, case, ailment.effect.damage, halved=True)
    if ailment.immune_for and not patient.dead:
        seconds = roll_told_length(game, patient, ailment.immune_for, "immunity", ailment.name)
        patient.immune_until[number] = game.time + seconds


def _begin(game: Game, patient: Character, number: int, ailment: SimpleAilment, hidden: bool, badly: bool) -> None:
    case = Case(0, number, game.stamp, onset=True, failed_by_5=badly, hidden=hidden, shown=[])
    if not ailment.onset and not _leaves_a_case(ailment, case):
        if ailment.reminder:
            game.tell(Reminded(patient.tag, Tag(0, ailment.name), ailment.reminder))
        _suffer_the_effect(game, patient, ailment, None)
        return
    case.number = game.new_number()
    common.open_case(game, patient, case, ailment.onset)
    if not ailment.onset:
        _take_hold(game, patient, case, ailment)


def _take_another_dose(game: Game, patient: Character, case: Case, ailment: SimpleAilment, badly: bool) -> None:
    """It deals its damage and Exhaustion again, and its durations start afresh (Z4)."""
    case.failed_by_5 = case.failed_by_5 or badly
    common.renew_conditions(case)
    if not case.onset:
        if ailment.effect.lasts:
            case.ends = game.time + roll_told_length(game, patient, ailment.effect.lasts, "renewal", ailment.name)
        _time_shorter_conditions(game, patient, case, ailment)
    _suffer_the_effect(game, patient, ailment, case)


def _leaves_a_case(ailment: SimpleAilment, case: Case) -> bool:
    """With neither a duration, conditions nor repeats, it is over as soon as it has done its harm."""
    return bool(ailment.effect.lasts or ailment.repeat or ailment.conditions_at_first(case))


def _take_hold(game: Game, patient: Character, case: Case, ailment: SimpleAilment) -> None:
    """The onset is over. Its damage comes before its conditions, so that it wakes nobody whom it puts to sleep."""
    _suffer_the_effect(game, patient, ailment, case)
    if patient.dead:
        _take_hold_in_death(game, patient, case, ailment)
        return
    if not _leaves_a_case(ailment, case):
        health.end_case(game, patient, case, "ran_its_course")
        return
    case.onset = False
    case.due = None
    if ailment.repeat:
        case.due = game.time + game.seconds(ailment.repeat.every)
    rolls: list[Roll] = []
    if ailment.effect.lasts:
        seconds, rolls = roll_length(game, patient, ailment.effect.lasts)
        case.ends = game.time + seconds
    rolls += _time_shorter_conditions(game, patient, case, ailment)
    given = illness.conditions_given(game, patient, case)
    game.tell(TookHold(patient.tag, game.case_tag(case), given, case.ends, rolls, game.rules.conditions.have_values))
    illness.note_symptoms(game, patient, case, [])
    common.raise_exhaustion(game, patient, case, ailment.conditions_in(case))
    health.settle(game, patient)


def _take_hold_in_death(game: Game, patient: Character, case: Case, ailment: SimpleAilment) -> None:
    """Its first harm has killed them. If they are brought back, it is past its onset and its time has run (G8).

    Nothing is rolled for the dead, so a length that is dice counts as its longest.
    """
    past = common.case_numbered(patient, case.number)
    if not isinstance(past, PastCase) or not past.at_death:
        return
    if not _leaves_a_case(ailment, case):
        past.at_death = None
        return
    kept = past.at_death
    kept.onset = False
    if ailment.effect.lasts:
        kept.ends = game.time + game.seconds(ailment.effect.lasts)
    _set_fading(kept, {name: game.time + game.seconds(length) for name, length in ailment.effect.shorter.items()})
    history.note_shown(game, kept, illness.symptoms(game, kept))


def _time_shorter_conditions(game: Game, patient: Character, case: Case, ailment: SimpleAilment) -> list[Roll]:
    """Starts the time of each condition that ends before the case does (Z5), and gives the dice for that."""
    case.faded = []
    ends = {}
    all_rolls = []
    for name, length in ailment.effect.shorter.items():
        if name in ailment.conditions_at_first(case):
            seconds, rolls = roll_length(game, patient, length)
            ends[name] = game.time + seconds
            all_rolls += rolls
    _set_fading(case, ends)
    return all_rolls


def _set_fading(case: Case, ends: dict[str, int]) -> None:
    case.fades_at = min(ends.values(), default=None)
    case.fading = {name: time - (case.fades_at or 0) for name, time in ends.items()}


def _fade(game: Game, patient: Character, case: Case) -> None:
    held = illness.conditions_given(game, patient, case)
    for name in drop_faded(game, case):
        if name in held:
            game.tell(ConditionChanged(patient.tag, name, 0, case.number, game.rules.conditions.have_values))
    health.settle(game, patient)


def _repeat(game: Game, patient: Character, case: Case, ailment: SimpleAilment) -> None:
    repeat = ailment.repeat
    if not repeat:
        case.due = None
        return
    case.due = game.time + game.seconds(repeat.every)
    saved = passed(saves.against_case(game, patient, case, ailment, "repeat"))
    if repeat.always or not saved:
        if repeat.damage:
            _deal_damage(game, patient, ailment, case, repeat.damage, repeat.damage_type)
        _tire(game, patient, case, repeat.exhaustion)
    if saved and not patient.dead:
        _succeed(game, patient, case, ailment)


def _succeed(game: Game, patient: Character, case: Case, ailment: SimpleAilment) -> None:
    case.successes += 1
    if ailment.repeat and ailment.repeat.lifts_exhaustion:
        is_over = _lift_exhaustion(game, patient, case) == 0
    else:
        is_over = ailment.successes_needed is not None and case.successes >= ailment.successes_needed
    if is_over:
        health.end_case(game, patient, case, "recovered")


def _lift_exhaustion(game: Game, patient: Character, case: Case) -> int:
    """Removes one level, and says how many are left. In a game with no Exhaustion, fatigued is its only level."""
    if game.rules.has("exhaustion"):
        set_exhaustion(game, patient, patient.exhaustion - 1, case.number)
        return patient.exhaustion
    if "fatigued" in patient.conditions:
        set_condition(game, patient, "fatigued", 0, case.number)
    return 0


def _suffer_the_effect(game: Game, patient: Character, ailment: SimpleAilment, case: Case | None) -> None:
    if ailment.effect.damage:
        _deal_damage(game, patient, ailment, case, ailment.effect.damage)
    _tire(game, patient, case, ailment.effect.exhaustion)


def _tire(game: Game, patient: Character, case: Case | None, levels: int) -> None:
    if levels and not patient.dead and not illness.is_immune_to(game, patient, "exhaustion"):
        game.rules.conditions.tire(game, patient, levels, _number_of(case))


def _deal_damage(
    game: Game,
    patient: Character,
    ailment: SimpleAilment,
    case: Case | None,
    dice: str,
    damage_type: str | None = None,
    halved: bool = False,
) -> None:
    amount, roll = roll_amount(game, patient, "damage", Expression.parse(dice))
    if halved:
        amount = game.rules.wounds.half(amount)
    hit = Hit(amount, ailment.type_of(damage_type or ailment.effect.damage_type), roll)
    kind = illness.damage_kind(game, ailment)
    nonlethal = ailment.effect.nonlethal
    taken = strike(game, patient, [hit], kind, ailment.name, case=_number_of(case), slow=True, nonlethal=nonlethal)
    if ailment.drains and case and taken and not patient.dead:
        _drain(game, patient, ailment, case, taken)


def _drain(game: Game, patient: Character, ailment: SimpleAilment, case: Case, amount: int) -> None:
    """The damage comes off the maximum, so it is no longer damage that could be healed."""
    if amount >= patient.full_health:
        dying.die(game, patient, ailment.name)
        return
    case.drained += amount
    patient.drained_health += amount
    case.held_damage = max(0, case.held_damage - amount)
    if illness.damage_kind(game, ailment) == "ailment":
        from_ailment_damage = min(amount, patient.ailment_damage)
        patient.ailment_damage -= from_ailment_damage
        amount -= from_ailment_damage
    patient.wound_damage = max(0, patient.wound_damage - amount)
    health.settle(game, patient)


def _number_of(case: Case | None) -> int | None:
    if case is None:
        return None
    return case.number
