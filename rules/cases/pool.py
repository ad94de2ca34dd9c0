"""The course of a pool ailment: at the end of each interval, its Mortality meets the patient's pool (A2 to A5)."""

from rules import chances
from rules.body import cooldowns, health, illness, wards
from rules.body.blows import hurt
from rules.body.modifiers import on_saves, points_per_hit
from rules.cases import common
from rules.cases.common import Correction
from rules.dice.modifiers import total
from rules.events import MortalityRolled, RollSkipped, Spared
from rules.game import Game
from rules.library import PoolAilment
from rules.refusal import invalid
from rules.rolls import roll_bonuses, roll_pool
from rules.state import Case, Character
from rules.values import vectors


def entry(game: Game, number: int) -> PoolAilment:
    """The library's entry, where only a pool ailment's number can be meant."""
    ailment = game.library.ailments[number]
    assert isinstance(ailment, PoolAilment)
    return ailment


def begin(
    game: Game, patient: Character, number: int, ailment: PoolAilment, hidden: bool = False, head_start: int = 0
) -> Case:
    case = Case(game.new_number(), number, game.stamp, onset=bool(ailment.onset), hidden=hidden, shown=[])
    case.head_start = head_start
    if any(exposure.ailment == number for exposure in patient.exposures):
        case.origin = "source"
    common.open_case(game, patient, case, ailment.onset or ailment.interval)
    if not case.onset:
        _show_interval(game, patient, case, ailment, symptoms_before=[])
    return case


def begin_in_the_past(game: Game, patient: Character, number: int, ago: int, hidden: bool = False) -> None:
    """Starts a case that began so many seconds ago. Its passed intervals are rolled at once, with no spread (M6)."""
    ailment = entry(game, number)
    immune_before = patient.immune_until.get(number, 0)
    case = begin(game, patient, number, ailment, hidden, head_start=ago)
    assert case.due is not None
    left = case.due - game.time - ago  # of the onset or interval that it has come to
    while left <= 0:
        run(game, patient, case, ailment, spreads=False)
        if patient.case_of(number) is None:
            _date_immunity_back(game, patient, number, -left, immune_before)
            return
        left += game.seconds(ailment.interval)
    case.due = game.time + left


def _date_immunity_back(game: Game, patient: Character, number: int, ended_ago: int, immune_before: int) -> None:
    """Immunity counts from when a case ended (X6), so some or all of it has passed. One they had before stays."""
    if not ended_ago:
        return
    immune_until = max(immune_before, patient.immune_until.pop(number, 0) - ended_ago)
    if immune_until > game.time:
        patient.immune_until[number] = immune_until
    if patient.spared_until.get(number) == game.time + 1:  # that only covers the instant of recovery (X2)
        del patient.spared_until[number]


def infect(game: Game, patient: Character, number: int, ailment: PoolAilment, hidden: bool = False) -> None:
    if patient.case_of(number):
        game.tell(Spared(patient.tag, ailment.name, "has_it"))
    else:
        begin(game, patient, number, ailment, hidden)


def run(game: Game, patient: Character, case: Case, ailment: PoolAilment, spreads: bool = True) -> None:
    """Ends the onset or the interval that is due, and begins the next interval if there is one."""
    symptoms_before = illness.symptoms(game, case)
    if case.onset:
        case.onset = False
    else:
        _end_interval(game, patient, case, ailment)
        if patient.dead:
            return
        if spreads and ailment.carried_by is not None:
            game.carriers.append((patient, case.ailment))
        if case.intervals >= ailment.max_intervals:
            health.end_case(game, patient, case, "ran_its_course")
            return
    case.due = game.time + game.seconds(ailment.interval)
    _begin_interval(game, patient, case, ailment, symptoms_before)


def save_dice(game: Game, patient: Character, ailment: PoolAilment, held: int) -> int:
    """The pool with which the patient meets Mortality. `held` is what treatment has added or taken."""
    dice: int = getattr(patient, ailment.resisted_by) + held
    if patient.effects or patient.wards:
        dice += total([*on_saves(patient), *wards.against(game, patient, ailment)])
    return max(0, dice)


def resist_dice(game: Game, patient: Character, ailment: PoolAilment, precaution: int) -> int:
    """The pool with which someone who is exposed meets Transmission."""
    dice: int = getattr(patient, ailment.resisted_by) + precaution
    if patient.effects or patient.wards:
        dice += total(wards.against(game, patient, ailment))
    return dice


def chance_to_catch(game: Game, patient: Character, ailment: PoolAilment) -> float:
    usual_vector = ""
    if ailment.vectors:
        usual_vector = ailment.vectors[0]
    dice = resist_dice(game, patient, ailment, vectors.guard(patient.precautions, usual_vector))
    return 1 - chances.net_hits(ailment.transmission, dice, game.settings)[0]


def own_roller(patient: Character, hidden: bool) -> Character | None:
    """Who is asked for the patient's dice. Nobody is for a hidden case, since asking would give it away."""
    if hidden:
        return None
    return patient


def extra_save(game: Game, patient: Character, case: Case, ailment: PoolAilment, healer: Character, help: int) -> None:
    """If the patient outrolls Mortality, the case ends where this healer could cure it, and else skips a roll."""
    if _roll_mortality(game, patient, case, ailment, interval=None, help=help) >= 0:
        return
    if ailment.curable and case.known_to(healer.number):
        health.end_case(game, patient, case, "cured")
    else:
        case.skip_next = True
        game.tell(RollSkipped(patient.tag, game.case_tag(case), None))


def lower(game: Game, patient: Character, case: Case, ailment: PoolAilment) -> None:
    """It has no stages."""


def refit(game: Game, case: Case, ailment: PoolAilment) -> None:
    """The interval that is running keeps its end."""


def check_correction(ailment: PoolAilment, correction: Correction) -> None:
    if correction.successes is not None:
        raise invalid(f"{ailment.name} doesn't count successes.", "successes")
    if correction.stage is not None:
        raise invalid(f"{ailment.name} has intervals, not stages.", "stage")
    if (correction.intervals or 0) >= ailment.max_intervals:
        raise invalid(f"At most {ailment.max_intervals - 1} intervals can have passed.", "intervals")


def correct(game: Game, patient: Character, case: Case, ailment: PoolAilment, correction: Correction) -> None:
    if correction.intervals is not None:
        symptoms_before = illness.symptoms(game, case)
        if case.onset:
            case.onset = False
            case.due = game.time + game.seconds(ailment.interval)
        case.intervals = correction.intervals
        _begin_interval(game, patient, case, ailment, symptoms_before)
    if correction.timer_ends is not None:
        case.due = correction.timer_ends


def imagine(game: Game, now: int, case: Case, ailment: PoolAilment, false_ailment: PoolAilment) -> None:
    """The time since the onset ended is cut into the false ailment's intervals."""
    assert case.due is not None
    since_the_onset = max(0, (case.intervals + 1) * game.seconds(ailment.interval) - (case.due - now))
    interval = game.seconds(false_ailment.interval)
    passed, into_this_one = divmod(since_the_onset, interval)
    case.intervals = min(passed, false_ailment.max_intervals - 1)
    case.due = now + interval - into_this_one


def _begin_interval(
    game: Game, patient: Character, case: Case, ailment: PoolAilment, symptoms_before: list[str]
) -> None:
    common.renew_conditions(case)
    cooldowns.lift(patient, case, "interval")
    _show_interval(game, patient, case, ailment, symptoms_before)


def _show_interval(
    game: Game, patient: Character, case: Case, ailment: PoolAilment, symptoms_before: list[str]
) -> None:
    illness.note_symptoms(game, patient, case, symptoms_before)
    common.raise_exhaustion(game, patient, case, ailment.conditions_in(case))


def _end_interval(game: Game, patient: Character, case: Case, ailment: PoolAilment) -> None:
    interval = case.intervals + 1
    if case.skip_next:
        case.skip_next = False
        game.tell(RollSkipped(patient.tag, game.case_tag(case), interval))
    else:
        net_hits = _roll_mortality(game, patient, case, ailment, interval)
        if net_hits > 0:
            damage = net_hits * points_per_hit(game, patient)
            hurt(game, patient, damage, "ailment", ailment.name, case=case.number, slow=True)
    case.intervals = interval


def _roll_mortality(
    game: Game, patient: Character, case: Case, ailment: PoolAilment, interval: int | None, help: int = 0
) -> int:
    """The Mortality pool's hits less the patient's. Treat Disease's extra save ends no `interval`."""
    mortality = roll_pool(game, f"{patient.name}:mortality", ailment.phase(case.intervals + 1).mortality)
    roller = own_roller(patient, case.hidden)
    extra_dice = illness.held(case, help)
    if patient.effects:  # a condition may add a die's worth to saves, which has to be rolled first
        rolled_bonuses = [modifier for modifier in on_saves(patient) if modifier.dice]
        extra_dice += total(roll_bonuses(game, patient, rolled_bonuses, roller))
    dice = save_dice(game, patient, ailment, extra_dice)
    save = roll_pool(game, f"{patient.name}:save", dice, roller, ailment.name)
    illness.note_save(patient, case)
    game.tell(MortalityRolled(patient.tag, game.case_tag(case), interval, mortality, save))
    illness.remind(game, patient, case)
    return mortality.total - save.total
