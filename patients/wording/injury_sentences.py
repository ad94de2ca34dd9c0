"""Sentences for injuries. They hold no secret, since players see the party's injuries and scars."""

from collections.abc import Callable
from typing import Any

from patients.wording import words
from rules import events as e
from rules.time.durations import spoken


def _their_injury(name: str, injury: str) -> str:
    """An injury's name may be a plural or an adjective, so it can't be the subject of a sentence."""
    return f"{words.whose(name)} injury ({injury})"


def _injured(event: e.Injured) -> str:
    if event.grave:
        return f"{event.who.name} takes a grave injury: {event.injury}."
    return f"{event.who.name} takes a light injury: {event.injury}."


def _mending(event: e.InjuryMending) -> str:
    injury = _their_injury(event.who.name, event.injury)
    if event.mends_at is None:
        return f"{injury} is dressed, but will never mend by itself."
    if event.by_surgery:
        return f"After the surgery, {injury} will mend in {spoken(event.mends_at - event.time)}."
    return f"{injury} is dressed, and will mend in {spoken(event.mends_at - event.time)}."


def _ended(event: e.InjuryEnded) -> str:
    injury = _their_injury(event.who.name, event.injury)
    if event.scar:
        return f"{injury} has mended, and leaves its mark: {event.scar.rstrip('.')}."
    if event.how == "mended":
        return f"{injury} has mended."
    if event.how == "remedy":
        return f"{injury} mends at once, and leaves no scar."
    return f"{injury} is gone."


SENTENCES: dict[type, Callable[[Any], str]] = {
    e.Injured: _injured,
    e.InjuryMending: _mending,
    e.InjuryFestered: lambda event: f"{_their_injury(event.who.name, event.injury)} may fester.",
    e.InjuryEnded: _ended,
}
