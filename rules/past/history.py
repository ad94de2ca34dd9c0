"""What is written down as it happens, so that a group's past stays as it was."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal

from rules.events import MembersLeft
from rules.game import Game
from rules.state import Case, Character, PastCase, Span
from rules.values.names import name_key

Standing = Literal["well", "sick", "recovered", "cured", "dead"]
CHANGES_KEPT = 100  # of one case's symptoms

_Stretch = tuple[tuple[str, ...], int, int | None]  # a Span for one member


def note_shown(game: Game, case: Case, symptoms: list[str]) -> None:
    """After a case's symptoms have changed. Only the latest changes are kept."""
    if case.shown is not None:
        case.shown = [*case.shown[1 - CHANGES_KEPT :], (game.stamp, list(symptoms))]


def note_revival(game: Game, character: Character) -> None:
    """Before they live again, so that they still count as dead for the time between."""
    if character.died_of:
        character.revivals.append((_death_time(character), game.stamp))


def note_groups(game: Game, character: Character, before: list[str]) -> None:
    """After their groups have changed."""
    old_groups = {name_key(group): group for group in before}
    new_keys = [name_key(group) for group in character.groups]
    for key, group in old_groups.items():
        if key not in new_keys:
            standings, symptoms = spans([character], group, game.time)
            game.tell(MembersLeft(group, 1, standings, symptoms))
            character.joined.pop(key, None)
    for key in new_keys:
        # Whoever has no time of joining has been a member from the start.
        if key not in old_groups and game.time:
            character.joined[key] = game.time


def note_removal(game: Game, characters: list[Character]) -> None:
    """After they have left the cast. The dead go on counting as their groups' dead."""
    spellings: dict[str, str] = {}
    leavers: defaultdict[str, list[Character]] = defaultdict(list)
    for character in characters:
        for group in character.groups:
            spellings.setdefault(name_key(group), group)
            leavers[name_key(group)].append(character)

    for key, gone in leavers.items():
        group = spellings[key]
        if not game.cast.group(group):
            game.tell(MembersLeft(group, len(gone), disbanded=True))
            continue
        dead = [character for character in gone if character.dead]
        living = [character for character in gone if not character.dead]
        dead_standings, dead_symptoms = spans(dead, group)
        standings, symptoms = spans(living, group, until=game.time)
        game.tell(MembersLeft(group, len(gone), dead_standings + standings, dead_symptoms + symptoms))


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
    """Every case that they have, or have had."""
    return [*member.cases, *member.past_cases]


def cured_at(member: Character) -> int | None:
    """From their first cure on, they count as cured whenever they would as recovered (J4)."""
    return min((case.ended for case in member.past_cases if case.how == "cured"), default=None)


def _death_time(member: Character) -> int:
    """A body may have died before the campaign began, which counts as its start."""
    if member.died_of:
        return max(0, member.died_of.time)
    return 0


def _turning_points(member: Character) -> list[tuple[int, int, int]]:
    """In order: a time, then +1 or -1 for a case that begins or ends, and the same for a death or a revival."""
    points = []
    for case in bouts(member):
        points.append((case.began, 1, 0))
    for past in member.past_cases:
        points.append((past.ended, -1, 0))
    for died, revived in member.revivals:
        points += [(died, 0, 1), (revived, 0, -1)]
    if member.dead:
        points.append((_death_time(member), 0, 1))
    return sorted(points)


def _standings(member: Character) -> Iterator[_Stretch]:
    """Their whole life, as stretches of being well, sick, recovered, cured or dead."""
    first_cure = cured_at(member)
    standing: Standing = "well"
    since = running_cases = deaths = 0
    has_been_sick = False
    for time, cases_change, deaths_change in _turning_points(member):
        yield (standing,), since, time
        since = time
        running_cases += cases_change
        deaths += deaths_change
        if cases_change:
            has_been_sick = True

        if deaths > 0:
            standing = "dead"
        elif running_cases > 0:
            standing = "sick"
        elif not has_been_sick:
            standing = "well"
        elif first_cure is not None and first_cure <= time:
            standing = "cured"
        else:
            standing = "recovered"
    yield (standing,), since, None


def _symptoms(case: Case | PastCase) -> Iterator[_Stretch]:
    if not case.shown:
        return
    for (since, shown), (until, _) in pairwise(case.shown):
        yield tuple(shown), since, until
    since, shown = case.shown[-1]
    ended = case.ended if isinstance(case, PastCase) else None
    yield tuple(shown), since, ended


def _within(stretches: Iterable[_Stretch], first: int, last: int | None) -> Iterator[_Stretch]:
    """Cut to the time between `first` and `last`. An end of None is no end."""
    for words, since, until in stretches:
        since = max(since, first)
        if last is not None and (until is None or last < until):
            until = last
        if words and (until is None or since < until):
            yield words, since, until


def _counted(stretches: Counter[_Stretch]) -> list[Span]:
    return [Span(list(words), since, until, count) for (words, since, until), count in stretches.items()]
