"""What is written down as it happens, so that a group's past stays as it was."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal

from rules.events import MembersLeft
from rules.game import Game
from rules.state import Case, Character, PastCase, Span
from rules.values.fields import name_key

Standing = Literal["well", "sick", "recovered", "cured", "dead"]
CHANGES_KEPT = 100  # of one case's symptoms

_Stretch = tuple[tuple[str, ...], int, int | None]  # a Span for one member


def note_shown(game: Game, case: Case, symptoms: list[str]) -> None:
    if case.shown is not None:
        case.shown = [*case.shown[1 - CHANGES_KEPT :], (game.stamp, list(symptoms))]


def note_revival(game: Game, character: Character) -> None:
    if character.died_of:
        character.revivals.append((max(0, character.died_of.time), game.stamp))


def note_groups(game: Game, character: Character, before: list[str]) -> None:
    """After their groups have changed."""
    was, now = {name_key(group): group for group in before}, [name_key(group) for group in character.groups]
    for key, group in was.items():
        if key not in now:
            game.tell(MembersLeft(group, 1, *spans([character], group, game.time)))
            character.joined.pop(key, None)
    if game.time:
        character.joined |= {key: game.time for key in now if key not in was}


def note_removal(game: Game, characters: list[Character]) -> None:
    """After they have left the cast. The dead go on counting as their groups' dead."""
    groups: defaultdict[str, list[tuple[str, Character]]] = defaultdict(list)
    for character in characters:
        for group in character.groups:
            groups[name_key(group)].append((group, character))
    for named in groups.values():
        group, gone = named[0][0], [character for _, character in named]
        if not game.cast.group(group):
            game.tell(MembersLeft(group, len(gone), disbanded=True))
            continue
        dead = spans([one for one in gone if one.dead], group)
        living = spans([one for one in gone if not one.dead], group, game.time)
        game.tell(MembersLeft(group, len(gone), dead[0] + living[0], dead[1] + living[1]))


def spans(members: Iterable[Character], group: str, until: int | None = None) -> tuple[list[Span], list[Span]]:
    """Their standings and their symptoms while in the group. Members of a crowd have most of these in common."""
    key = name_key(group)
    standings: Counter[_Stretch] = Counter()
    symptoms: Counter[_Stretch] = Counter()
    for member in members:
        since = member.joined.get(key, 0)
        standings.update(_within(_standings(member), since, until))
        for case in bouts(member):
            symptoms.update(_within(_symptoms(case), since, until))
    return _counted(standings), _counted(symptoms)


def bouts(member: Character) -> list[Case | PastCase]:
    return [*member.cases, *member.past_cases]


def cured_at(member: Character) -> int | None:
    """J4: from their first cure on, they count as cured whenever they would as recovered."""
    return min((case.ended for case in member.past_cases if case.how == "cured"), default=None)


def _standings(member: Character) -> Iterator[_Stretch]:
    turns = [(case.began, 1, 0) for case in bouts(member)] + [(case.ended, -1, 0) for case in member.past_cases]
    for died, revived in member.revivals:
        turns += [(died, 0, 1), (revived, 0, -1)]
    if member.dead:
        turns.append((max(0, member.died_of.time) if member.died_of else 0, 0, 1))
    was, since, running, deaths, has_had = "well", 0, 0, 0, False
    cured = cured_at(member)
    for time, began, died in sorted(turns):
        yield (was,), since, time
        since, running, deaths, has_had = time, running + began, deaths + died, has_had or bool(began)
        over = "cured" if cured is not None and cured <= time else "recovered"
        was = "dead" if deaths > 0 else "sick" if running > 0 else over if has_had else "well"
    yield (was,), since, None


def _symptoms(case: Case | PastCase) -> Iterator[_Stretch]:
    if case.shown:
        for (since, shown), (until, _) in pairwise(case.shown):
            yield tuple(shown), since, until
        yield tuple(case.shown[-1][1]), case.shown[-1][0], case.ended if isinstance(case, PastCase) else None


def _within(stretches: Iterable[_Stretch], first: int, last: int | None) -> Iterator[_Stretch]:
    for words, since, until in stretches:
        since = max(since, first)
        if last is not None:
            until = last if until is None else min(until, last)
        if words and (until is None or since < until):
            yield words, since, until


def _counted(stretches: Counter[_Stretch]) -> list[Span]:
    return [Span(list(words), since, until, count) for (words, since, until), count in stretches.items()]
