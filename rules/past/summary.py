"""What an advance or a busy command came to, for each character and crowd. Words are made from these elsewhere.

Summaries are stored in the journal: a new field needs a default, and none may be renamed. They hold secrets.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from rules import events as e
from rules.game import Game
from rules.past.story import Story, add_counts
from rules.past.toll import Toll

FEW_EVENTS = 12  # so few are told one by one


@dataclass(slots=True)
class Summary:
    """What became of everyone."""

    people: dict[int, Story] = field(default_factory=dict)  # by the character's number
    crowds: dict[str, Toll] = field(default_factory=dict)
    scheduled: dict[str, e.ScheduleCame] = field(default_factory=dict)  # the last note or refusal of each name
    obeyed: dict[str, int] = field(default_factory=dict)  # how often each other item of the schedule was played
    patch_up: e.PatchUpEnded | None = None
    told: list[tuple[str, str]] = field(default_factory=list)  # a name and a finished line, where no facts were kept


def summarize(game: Game) -> Summary:
    """Of the command just played. It is empty if no time passed and there are few events."""
    summary = Summary()
    if len(game.events) <= FEW_EVENTS and not _ends_a_stretch_of_time(game.events):
        return summary
    scheduled_at = None  # the schedule plays last in its instant, so what follows in that instant is its doing
    for event in game.events:
        if isinstance(event, e.Personal):
            _note_personal(summary, game, event, is_scheduled=event.time == scheduled_at)
        elif isinstance(event, e.ScheduleCame):
            scheduled_at = event.time
            _note_scheduled(summary, event)
        elif isinstance(event, e.PatchUpEnded):
            summary.patch_up = event
    return summary


def _ends_a_stretch_of_time(events: list[e.Event]) -> bool:
    if events and isinstance(events[-1], e.TimePassed):
        return True
    return any(isinstance(event, e.PatchUpEnded) for event in events)


def _note_personal(summary: Summary, game: Game, event: e.Personal, is_scheduled: bool) -> None:
    """A member of a crowd only adds to its counts. Anyone else has a story."""
    character = game.cast.at_hand.get(event.who.number)
    if not character:
        return
    if character.crowd:
        if character.crowd not in summary.crowds:
            summary.crowds[character.crowd] = Toll()
        summary.crowds[character.crowd].note(event)
    else:
        if character.number not in summary.people:
            summary.people[character.number] = Story(character.tag)
        summary.people[character.number].note(event)
        if is_scheduled:
            summary.people[character.number].note_escape(event)


def _note_scheduled(summary: Summary, event: e.ScheduleCame) -> None:
    if event.note or event.refusal:
        summary.scheduled[event.name] = event
    else:
        add_counts(summary.obeyed, {event.name: 1})


def total(parts: Iterable[Summary]) -> Summary:
    """The parts of a long advance, in order, as if it had been one."""
    whole = Summary()
    for part in parts:
        whole.told += part.told
        if part.patch_up:
            whole.patch_up = _with_earlier_costs(part.patch_up, whole.patch_up)
        whole.scheduled |= part.scheduled
        add_counts(whole.obeyed, part.obeyed)
        for number, story in part.people.items():
            whole.people.setdefault(number, Story(story.who)).add(story)
        for crowd, toll in part.crowds.items():
            whole.crowds.setdefault(crowd, Toll()).add(toll)
    return whole


def _with_earlier_costs(ending: e.PatchUpEnded, earlier: e.PatchUpEnded | None) -> e.PatchUpEnded:
    if not earlier:
        return ending
    stocks = dict(earlier.stocks)
    add_counts(stocks, ending.stocks)
    return replace(ending, sup=earlier.sup + ending.sup, stocks=stocks)
