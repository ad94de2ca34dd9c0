"""The steps that every form of ailment takes in the same way."""

from dataclasses import dataclass

from rules.body import illness
from rules.body.conditions import exhaust
from rules.dice.source import Roll
from rules.events import CaseBegan
from rules.game import Game
from rules.library import SaveAilment
from rules.past import history
from rules.rolls import roll_length
from rules.state import Case, Character, PastCase
from rules.values.names import name_key


@dataclass(frozen=True, slots=True)
class Correction:
    """What the GM sets by hand on a case. What is None stays as it is."""

    intervals: int | None = None
    stage: int | None = None
    successes: int | None = None
    timer_ends: int | None = None


def open_case(game: Game, patient: Character, case: Case, first_wait: str | None) -> None:
    """Gives the patient a new case. `first_wait` is the length of its onset, or of its first interval."""
    rolls: list[Roll] = []
    if first_wait:
        seconds, rolls = roll_length(game, patient, first_wait)
        case.due = game.time + seconds
    patient.cases.append(case)
    game.cast.touched.add(patient.number)
    recognise(game, patient, case)
    began = CaseBegan(patient.tag, game.case_tag(case), None, rolls)
    if case.onset and case.due is not None:
        shows_at = case.due - case.head_start
        # One that began in the past may be showing already (M6).
        if shows_at > game.time or not case.head_start:
            began.onset_ends = shows_at
    game.tell(began)
    illness.remind(game, patient, case)


def recognise(game: Game, patient: Character, case: Case) -> None:
    """Whoever knows this ailment in one of the patient's groups knows this case too, unless it is hidden (J4)."""
    if case.hidden or not patient.groups:
        return
    if game.recognisers is None:
        game.recognisers = [healer for healer in game.cast.at_hand.values() if healer.knows_in]
    for healer in game.recognisers:
        if healer.number in case.diagnosed_by:
            continue
        if any((case.ailment, name_key(group)) in healer.knows_in for group in patient.groups):
            case.diagnosed_by.append(healer.number)
            drop_mistake(patient, case, healer.number)


def drop_mistake(patient: Character, case: Case, healer: int) -> None:
    """The truth replaces a healer's mistake, and lifts the locks that ran on the false ailment's timers."""
    mistake = case.mistake_of(healer)
    if not mistake:
        return
    case.mistakes.remove(mistake)
    for lock in list(patient.cooldowns):
        if lock.case == case.number and lock.healer == healer and lock.lifted_by == "time":
            patient.cooldowns.remove(lock)


def renew_conditions(case: Case) -> None:
    """A new stage, interval or dose gives again the conditions that were lifted or eased."""
    case.lifted = []
    case.eased = {}


def raise_exhaustion(game: Game, patient: Character, case: Case, conditions: dict[str, int]) -> None:
    """Conditions that name Exhaustion raise the patient's to at least that level, unless they are immune (S7)."""
    if "exhaustion" in conditions and not illness.is_immune_to(game, patient, "exhaustion"):
        exhaust(game, patient, conditions, case.number)


def imagine_saves(game: Game, now: int, case: Case, false_ailment: SaveAilment, lasts: str | None) -> None:
    """Sets the timers that a case with saves would have, counted from when it first showed."""
    first_showed = case.began
    if case.shown:
        first_showed = min(now, case.shown[0][0])
    case.due = None
    spacing = false_ailment.spacing_in(case)
    if spacing:
        seconds = max(1, game.seconds(spacing))
        case.due = now + seconds - (now - first_showed) % seconds
    case.ends = None
    if lasts and first_showed + game.seconds(lasts) > now:
        case.ends = first_showed + game.seconds(lasts)


def case_numbered(patient: Character, number: int) -> Case | PastCase | None:
    """One of their cases, running or ended."""
    for case in history.bouts(patient):
        if case.number == number:
            return case
    return None
