"""Who may not try what on a patient, and until when."""

from collections.abc import Iterator

from rules.game import Game
from rules.library import PoolAilment
from rules.refusal import Refusal
from rules.state import Case, Character, Cooldown
from rules.time import calendar

LIMITS: dict[str, str] = {}  # the cooldowns that bind their holder's own doings, and what pages call each


def limit(name: str, label: str) -> str:
    LIMITS[name] = label
    return name


LONG_REST = limit("long_rest", "Next rest")


def start(game: Game, patient: Character, cooldown: Cooldown) -> None:
    patient.cooldowns = [*running(game, patient), cooldown]


def running(game: Game, patient: Character) -> list[Cooldown]:
    return [cooldown for cooldown in patient.cooldowns if _binds(game, patient, cooldown)]


def is_public(game: Game, cooldown: Cooldown) -> bool:
    """K1: whether every player sees it."""
    return cooldown.action in game.rules.actions and game.rules.actions[cooldown.action].cooldown_is_public


def shown(game: Game, patient: Character) -> list[Cooldown]:
    """An override leaves two of a kind running. Only the later one matters, unless its treatment is dropped."""
    held = sorted(running(game, patient), key=lambda one: one.until or 0)
    kinds = {(one.action, one.everyone or -one.healer, one.case, one.power): one for one in held}
    return list(kinds.values())


def lift(patient: Character, case: Case, by: str | None = None) -> None:
    """Lifts the locks that wait for this case's save or interval, or with no `by`, all that wait on it."""
    if patient.cooldowns:
        patient.cooldowns = [
            lock for lock in patient.cooldowns if lock.case != case.number or by not in (None, lock.lifted_by)
        ]


def blocking(
    game: Game, patient: Character, action: str, healer: Character, case: Case | None = None, power: int | None = None
) -> list[Cooldown]:
    return [
        cooldown
        for cooldown in patient.cooldowns
        if cooldown.action == action
        and cooldown.power == power
        and (cooldown.everyone or cooldown.healer == healer.number)
        and (case is None or cooldown.case == case.number)
        and _binds(game, patient, cooldown)
    ]


def refusals(game: Game, patient: Character, label: str, cooldowns: list[Cooldown]) -> Iterator[Refusal]:
    if cooldowns:
        last = max(cooldowns, key=lambda cooldown: opens(game, patient, cooldown) or 0)
        message = f"{label} opens again for {patient.name} {when(game, patient, last)}."
        yield Refusal("cooldown", message, overridable=True, until=opens(game, patient, last))


def opens(game: Game, patient: Character, cooldown: Cooldown) -> int | None:
    """When it is expected to lift. For a lock that waits on a case, this gives away the case's timer."""
    if not (case := _case(patient, cooldown)):
        return cooldown.until
    if cooldown.lifted_by == "interval":
        return case.due
    return next_save(game, case) or cooldown.until


def when(game: Game, patient: Character, cooldown: Cooldown) -> str:
    time = opens(game, patient, cooldown)
    at = "" if time is None else f"at {calendar.moment(game.settings, time, game.time)}"
    case = _case(patient, cooldown)
    if case and cooldown.lifted_by == "interval":
        return f"with the next interval, {at}"
    if case and (time is None or next_save(game, case)):
        return f"after the next save, {at}" if at else "after the next save"
    return at


def next_save(game: Game, case: Case) -> int | None:
    """When the case's next save is due: at the latest, if an onset or dice stand between."""
    ailment = game.ailment(case)
    if case.due is None:
        return None
    if isinstance(ailment, PoolAilment):
        return case.due + sum((case.onset, case.skip_next)) * game.seconds(ailment.interval)
    if case.onset:
        duration = ailment.spacing_in(case)
        return case.due + game.seconds(duration) if duration else None
    return case.due if case.ends is None or case.due < case.ends else None


def _binds(game: Game, patient: Character, cooldown: Cooldown) -> bool:
    now = game.now_for(patient)
    if cooldown.until is None or now < cooldown.until:
        return True
    # T5: a lock outlasts its day only while there is a save to wait for.
    case = _case(patient, cooldown)
    return case is not None and next_save(game, case) is not None


def _case(patient: Character, cooldown: Cooldown) -> Case | None:
    return next((case for case in patient.cases if case.number == cooldown.case), None)
