"""When a character next needs the clock, and moving their timers for the bench (C6) or a turn (C8)."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from rules.state import Case, Character, Effect
from rules.time.durations import DAY

Phase = Literal["start", "end", "whole"]  # of a turn


class Timer(NamedTuple):
    """A time that is due, with the object and the field that hold it."""

    holder: object
    field: str
    time: int

    def move_by(self, seconds: int) -> None:
        setattr(self.holder, self.field, self.time + seconds)


def _timers(holders: Iterable[object], *fields: str) -> Iterator[Timer]:
    """Those of these fields that are set."""
    for holder in holders:
        for field in fields:
            time = getattr(holder, field)
            if time is not None:
                yield Timer(holder, field, time)


def next_due(character: Character) -> int | None:
    """The earliest time at which the clock has something to do for them."""
    if character.benched_at is not None or character.status == "dead":
        return None
    # The clock asks this twice for everyone at every instant, so it reads the fields directly.
    times = [character.dying_due, character.healing_due, character.wounded_due, character.frightened_due]
    times += (character.stunned_due, character.wakes_at, character.bedtime)
    for case in character.cases:
        times += (case.due, case.ends, case.fades_at)
    for effect in character.effects:
        times.append(effect.due)
        if effect.counted_from is None:
            times.append(effect.until)
        if effect.save_ending:
            times.append(effect.save_ending.due)
    for borne in character.injuries:
        times += (borne.festers_at, borne.mends_at)
    for holders in (character.bleeds, character.exposures, character.orders, character.stocks.values()):
        for holder in holders:
            times.append(holder.due)
    if character.treatment:
        times.append(character.treatment.ends)
    if character.rest:
        times.append(character.rest.ends)

    first = None
    for time in times:
        if time is not None and (first is None or time < first):
            first = time
    return first


def hold_still(character: Character, now: int) -> None:
    """Moves a benched character's timers on by the time that they have sat out."""
    if character.benched_at is None or character.benched_at == now:
        return
    gap = now - character.benched_at
    character.benched_at = now
    timers = [
        *_timers([character], "dying_due", "healing_due", "wounded_due", "frightened_due", "stunned_due"),
        *_timers([character], "wakes_at", "turn_until"),
        *_timers(character.cases, "due", "ends", "fades_at"),
        *_timers(character.effects, "due", "until"),
        *_timers(character.injuries, "festers_at", "mends_at"),
        *_timers(character.cooldowns, "until"),
        *_timers(character.orders, "due", "day_began"),
        *_timers([*character.bleeds, *character.exposures, *character.stocks.values()], "due"),
        *_saves_to_end(character),
    ]
    for timer in timers:
        timer.move_by(gap)
    for times in (character.spared_until, character.immune_until):
        for ailment in times:
            times[ailment] += gap


def restart_injuries(character: Character, now: int) -> None:
    """A body keeps its injuries. What fell due while it was dead comes a day after it lives again."""
    for timer in list(_timers(character.injuries, "festers_at", "mends_at")):
        if timer.time <= now:
            timer.move_by(now + DAY - timer.time)


def leave_the_turns(character: Character, now: int, round_length: int) -> None:
    """With no fight to count them, effects run out by the clock, and one tied to a turn within a round (E9)."""
    effects = character.effects
    if character.last_breath:  # their death may yet be taken back, and these with it
        effects = character.last_breath.effects
    for effect in effects:
        if effect.counted_from is not None and effect.until is not None:
            effect.until = max(effect.until, now)
        if effect.turn_ending and (effect.until is None or effect.until > now + round_length):
            effect.until = now + round_length
        effect.counted_from = None
        effect.turn_ending = None


def turn_timers(character: Character, phase: Phase, dying: bool) -> Iterator[Timer]:
    """The timers that this part of a turn plays. With `dying`, the recovery check is one of them (E2)."""
    if phase != "end":
        yield from _timers([character], "stunned_due")
        if dying:
            yield from _timers([character], "dying_due")
        yield from _timers(character.effects, "due")
    if phase != "start":
        yield from _timers([character], "frightened_due")
        yield from _timers(character.cases, "due", "ends", "fades_at")
        yield from _timers([effect for effect in character.effects if effect.counted_from is None], "until")
        yield from _timers([*character.bleeds, *character.exposures], "due")
        yield from _saves_to_end(character)


def put_back(character: Character, phase: Phase, end: int, length: int, *, dying: bool, in_a_fight: bool) -> None:
    """What was due by the round's `end`, and came too late for this part of their turn, waits a round (C8, E3).

    So does the end of the case or effect that it belongs to, so that they lose none of its rolls.
    """
    late = []
    for timer in turn_timers(character, phase, dying):
        # An effect's end is no roll, so only a fight has a moment that it can miss.
        only_runs_out = isinstance(timer.holder, Effect) and timer.field == "until"
        if timer.time <= end and (in_a_fight or not only_runs_out):
            late.append(timer)
    if not late:
        return

    for timer in list(turn_timers(character, "whole", dying)):
        if not _waits_too(timer, late):
            continue
        if isinstance(timer.holder, Case) and timer.field == "ends":
            if timer.holder.put_back_at == end and timer.time > end:
                continue  # a second bite in the same round
            timer.holder.put_back_at = end
        timer.move_by(length)


def _waits_too(timer: Timer, late: list[Timer]) -> bool:
    """The timers of one case or effect move together. Those on the character have nothing to do with each other."""
    for missed in late:
        if missed.holder is timer.holder and (missed.field == timer.field or not isinstance(timer.holder, Character)):
            return True
    return False


def _saves_to_end(character: Character) -> Iterator[Timer]:
    for effect in character.effects:
        if effect.save_ending:
            yield Timer(effect.save_ending, "due", effect.save_ending.due)
