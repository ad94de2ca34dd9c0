"""When a character next needs the clock, and moving their timers for the bench (C6) or a turn (C8)."""

from collections.abc import Iterator, Sequence
from typing import Literal

from rules.state import Case, Character


def next_due(character: Character) -> int | None:
    if character.benched_at is not None or character.status == "dead":
        return None
    times = [character.dying_due, character.healing_due, character.wounded_due, character.frightened_due]
    times += (character.stunned_due, character.wakes_at, character.bedtime)
    for case in character.cases:
        times += (case.due, case.ends)
    for effect in character.effects:
        times += (effect.due, effect.until)
    for timers in (character.bleeds, character.exposures, character.orders, character.stocks.values()):
        for timer in timers:
            times.append(timer.due)
    if character.treatment:
        times.append(character.treatment.ends)
    if character.rest:
        times.append(character.rest.ends)
    first = None
    for time in times:  # the clock asks this twice for everyone at every instant, and `min` is slower
        if time is not None and (first is None or time < first):
            first = time
    return first


def hold_still(character: Character, now: int) -> None:
    """Moves a benched character's timers on by the time that they have sat out."""
    if character.benched_at is None or character.benched_at == now:
        return
    gap, character.benched_at = now - character.benched_at, now
    timers = (
        (
            [character],
            ("dying_due", "healing_due", "wounded_due", "frightened_due", "stunned_due", "wakes_at", "turn_until"),
        ),
        (character.cases, ("due", "ends")),
        (character.effects, ("due", "until")),
        (character.cooldowns, ("until",)),
        (character.orders, ("due", "day_began")),
        ([*character.bleeds, *character.exposures, *character.stocks.values()], ("due",)),
    )
    for holders, names in timers:
        for holder in holders:
            for name in names:
                if (time := getattr(holder, name)) is not None:
                    setattr(holder, name, time + gap)
    for times in (character.spared_until, character.immune_until):
        for ailment in times:
            times[ailment] += gap


Phase = Literal["start", "end", "whole"]


def turn_timers(character: Character, phase: Phase, dying: bool) -> Iterator[tuple[object, str, int]]:
    """The timers that a turn plays: the holder, field and time of each. With `dying`, the recovery check is one."""
    timers: list[tuple[Sequence[object], tuple[str, ...]]] = []
    if phase != "end":
        timers += [
            ([character], ("stunned_due", "dying_due") if dying else ("stunned_due",)),
            (character.effects, ("due",)),
        ]
    if phase != "start":
        timers += [
            ([character], ("frightened_due",)),
            (character.cases, ("due", "ends")),
            (character.effects, ("until",)),
        ]
        timers.append(([*character.bleeds, *character.exposures], ("due",)))
    for holders, names in timers:
        for holder in holders:
            yield from ((holder, name, time) for name in names if (time := getattr(holder, name)) is not None)


def put_back(character: Character, phase: Phase, end: int, length: int, dying: bool) -> None:
    """What came too late for that part of their turn waits a round, as does the end of its case or effect (C8, E3)."""
    late = [(holder, name) for holder, name, time in turn_timers(character, phase, dying) if time <= end]
    for holder, name, time in list(turn_timers(character, "whole", dying)) if late else ():
        if any(holder is other and (name == missed or holder is not character) for other, missed in late):
            if isinstance(holder, Case) and name == "ends":
                if holder.put_back_at == end and time > end:
                    continue  # a second bite in the round
                holder.put_back_at = end
            setattr(holder, name, time + length)
