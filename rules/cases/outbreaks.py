"""Starting an outbreak before the party came, and showing its town to the players (M6, M7)."""

from rules.cases import contagion, pool, towns
from rules.events import GroupShown
from rules.game import Game
from rules.refusal import invalid
from rules.state import Character, Exposure
from rules.values import effort, vectors
from rules.values.names import name_key

MOST_PAST_INTERVALS = 100_000  # of all the patients together, since they are rolled in one step
MOST_SHOWN = 50


def start_in_the_past(game: Game, patients: list[Character], number: int, ago: int, hidden: bool = False) -> None:
    """Of N patients, the first began `ago` seconds ago, and each next one a further 1/N of that later."""
    ailment = pool.entry(game, number)
    agos = [ago * (len(patients) - place) // len(patients) for place in range(len(patients))]
    interval = game.seconds(ailment.interval)
    passed = [min(seconds // interval, ailment.max_intervals) for seconds in agos]
    if sum(passed) > MOST_PAST_INTERVALS:
        raise invalid(
            f"That is over {MOST_PAST_INTERVALS:,} intervals to roll. Take fewer people, or less time.", "ago"
        )
    for patient, seconds, intervals in zip(patients, agos, passed, strict=True):
        effort.spend(intervals)
        game.attempt([patient.number], pool.begin_in_the_past, game, patient, number, seconds, hidden)


def leave_a_source(game: Game, group: str, number: int) -> None:
    """The living of a group stay exposed to an ailment by its usual vector. Their first roll is an interval away."""
    ailment = game.library.ailments[number]
    if not ailment.exposure_spacing:
        raise invalid(f"{ailment.name} has no interval. Schedule an exposure to it to repeat instead.", "ongoing")
    due = game.time + game.seconds(ailment.exposure_spacing)
    for member in game.cast.group(group):
        if member.dead:
            continue
        for vector in vectors.usable(None, ailment.travels_by):
            contagion.keep_exposed(game, member, Exposure(number, vector, due, group))


def spelling(game: Game, group: str) -> str:
    """A group's name as its members have it."""
    members = game.cast.outlines(group)
    if not members:
        return group
    for name in game.cast.named(members[0].name).groups:
        if name_key(name) == name_key(group):
            return name
    return group


def show(game: Game, group: str) -> None:
    if towns.is_shown(game, group):
        return
    if len(game.underway.shown_groups) >= MOST_SHOWN:
        raise invalid(f"The players can be shown at most {MOST_SHOWN} groups.", "group")
    name = spelling(game, group)
    game.underway.shown_groups.append(name)
    game.tell(GroupShown(name, True))


def hide(game: Game, group: str) -> None:
    for name in list(game.underway.shown_groups):
        if name_key(name) == name_key(group):
            game.underway.shown_groups.remove(name)
            game.tell(GroupShown(name, False))
