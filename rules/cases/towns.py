"""What the players see of a group that the GM has shown them: numbers, and no names (M7)."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from rules.body import illness
from rules.game import Game
from rules.state import Case, Character, PastCase
from rules.values.names import name_key

MOST_COUNTS = 30  # in a history


@dataclass(frozen=True, slots=True)
class Town:
    name: str
    members: int
    sick: int  # those who show symptoms
    dead: int


@dataclass(frozen=True, slots=True)
class Count:
    time: int
    sick: int
    dead: int


def is_shown(game: Game, group: str) -> bool:
    return any(name_key(shown) == name_key(group) for shown in game.underway.shown_groups)


def shown(game: Game) -> list[Town]:
    """Each shown group that still has members."""
    towns = []
    for name in game.underway.shown_groups:
        members = game.cast.group(name)
        if members:
            sick = sum(shows_symptoms(game, member) for member in members)
            dead = sum(member.dead for member in members)
            towns.append(Town(name, len(members), sick, dead))
    return towns


def shows_symptoms(game: Game, member: Character) -> bool:
    return any(illness.symptoms(game, case) for case in member.cases if _is_visible(case))


def history(game: Game, group: str, until: int | None = None, most: int = MOST_COUNTS) -> list[Count]:
    """Evenly spaced counts of its present members, from the first sign of trouble until now, or an earlier time."""
    last = game.time if until is None else until
    fell_sick: list[int] = []
    got_over_it: list[int] = []
    died: list[int] = []
    for member in game.cast.group(group):
        for began, ended in _spells(member):
            fell_sick.append(began)
            if ended is not None:
                got_over_it.append(ended)
        if member.dead and member.died_of:
            died.append(max(0, member.died_of.time))
    for times in (fell_sick, got_over_it, died):
        times.sort()
    first = min([*fell_sick[:1], *died[:1], last])
    moments = {first + (last - first) * step // (most - 1) for step in range(most)}
    counts = []
    for time in sorted(moments):
        sick = bisect_right(fell_sick, time) - bisect_right(got_over_it, time)
        counts.append(Count(time, sick, bisect_right(died, time)))
    return counts


def _is_visible(case: Case | PastCase) -> bool:
    return case.revealed or not case.hidden


def _spells(member: Character) -> Iterator[tuple[int, int | None]]:
    """From when until when they showed any symptom. Two cases at once are one spell."""
    turns = []  # a time, and by how many the cases that show rise or fall then
    bouts: list[Case | PastCase] = [*member.cases, *member.past_cases]
    for case in filter(_is_visible, bouts):
        shows = False
        for time, symptoms in case.shown or ():
            turns.append((time, bool(symptoms) - shows))
            shows = bool(symptoms)
        if shows and isinstance(case, PastCase):
            turns.append((case.ended, -1))
    showing, since = 0, 0
    for time, change in sorted(turns, key=lambda turn: turn[0]):
        if change > 0 and not showing:
            since = time
        showing += change
        if change < 0 and not showing:
            yield since, time
    if showing:
        yield since, None
