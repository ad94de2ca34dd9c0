"""Who may not try what on a patient, and until when."""

from collections.abc import Iterator

from rules.game import Game
from rules.refusal import Refusal
from rules.state import Case, Character, Cooldown
from rules.time import calendar

LIMITS: dict[str, str] = {}  # the cooldowns that bind their holder's own doings, and what pages call each


def limit(name: str, label: str) -> str:
    """Declares a cooldown that belongs to no action."""
    LIMITS[name] = label
    return name


LONG_REST = limit("long_rest", "Next rest")


def start(game: Game, patient: Character, cooldown: Cooldown) -> None:
    """Adds it, and forgets those that have run out."""
    patient.cooldowns = [*running(game, patient), cooldown]


def running(game: Game, patient: Character) -> list[Cooldown]:
    return [cooldown for cooldown in patient.cooldowns if _binds(game, patient, cooldown)]


def is_public(game: Game, cooldown: Cooldown) -> bool:
    """Whether every player sees it (K1)."""
    action = game.rules.actions.get(cooldown.action)
    return action is not None and action.cooldown_is_public


def shown(game: Game, patient: Character) -> list[Cooldown]:
    """An override leaves two of a kind running. Only the later one matters, unless its treatment is dropped."""
    latest = {}
    for cooldown in sorted(running(game, patient), key=lambda cooldown: cooldown.until or 0):
        bound = None if cooldown.everyone else cooldown.healer
        latest[cooldown.action, bound, cooldown.case, cooldown.power, cooldown.injury] = cooldown
    return list(latest.values())


def lift(patient: Character, case: Case, by: str | None = None) -> None:
    """Lifts the locks that wait for this case's save or interval, or with no `by`, all that wait on it."""
    if patient.cooldowns:
        patient.cooldowns = [
            lock for lock in patient.cooldowns if lock.case != case.number or by not in (None, lock.lifted_by)
        ]


def blocking(
    game: Game,
    patient: Character,
    action: str,
    healer: Character,
    case: Case | None = None,
    power: int | None = None,
    injury: int | None = None,
) -> list[Cooldown]:
    """Those that keep this healer from this action on this patient."""
    found = []
    for cooldown in patient.cooldowns:
        if cooldown.action != action or cooldown.power != power or cooldown.injury != injury:
            continue
        if not cooldown.everyone and cooldown.healer != healer.number:
            continue
        if case is not None and cooldown.case != case.number:
            continue
        if _binds(game, patient, cooldown):
            found.append(cooldown)
    return found


def refusals(game: Game, patient: Character, label: str, cooldowns: list[Cooldown]) -> Iterator[Refusal]:
    """One refusal for the last of these to lift, if there are any."""
    if cooldowns:
        last = max(cooldowns, key=lambda cooldown: opens(game, patient, cooldown) or 0)
        message = f"{label} opens again for {patient.name} {when(game, patient, last)}."
        yield Refusal("cooldown", message, overridable=True, until=opens(game, patient, last))


def opens(game: Game, patient: Character, cooldown: Cooldown) -> int | None:
    """When it is expected to lift. For a lock that waits on a case, this gives away the case's timer."""
    case = _awaited_case(patient, cooldown)
    if case is None:
        return cooldown.until
    if cooldown.lifted_by == "interval":
        return case.due
    return next_save(game, case) or cooldown.until


def when(game: Game, patient: Character, cooldown: Cooldown) -> str:
    """When it lifts, in words: "at 09:00", or "after the next save, at 09:00"."""
    time = opens(game, patient, cooldown)
    parts = []
    case = _awaited_case(patient, cooldown)
    if case and cooldown.lifted_by == "interval":
        parts.append("with the next interval")
    elif case and (time is None or next_save(game, case)):
        parts.append("after the next save")
    if time is not None:
        parts.append(f"at {calendar.moment(game.settings, time, game.time)}")
    return ", ".join(parts)


def next_save(game: Game, case: Case) -> int | None:
    """When the case's next save is due: at the latest, if an onset or dice stand between."""
    return game.ailment(case).next_save(case, game.seconds)


def _binds(game: Game, patient: Character, cooldown: Cooldown) -> bool:
    if cooldown.until is None or game.now_for(patient) < cooldown.until:
        return True
    # A lock outlasts its day only while there is a save to wait for (T5).
    case = _awaited_case(patient, cooldown)
    return case is not None and next_save(game, case) is not None


def _awaited_case(patient: Character, cooldown: Cooldown) -> Case | None:
    """The case whose save or interval lifts it. None for one that only time lifts."""
    if cooldown.lifted_by == "time":
        return None
    for case in patient.cases:
        if case.number == cooldown.case:
            return case
    return None
