"""Sentences for a fight's order and its turns."""

from collections.abc import Callable
from typing import Any

from patients.wording import words
from rules.events import FightChanged, TurnBegan


def reordered(event: FightChanged) -> str:
    """If only one name came, went or moved, it speaks of that one alone."""
    order = event.order
    name = event.moved
    if name is None:
        return f"The order is now {', '.join(order)}."
    if name not in order:
        return f"Out of the fight: {name}."
    if name == order[0]:
        return f"The order now has {name} first."
    if name == order[-1]:
        return f"The order now has {name} last."
    index = order.index(name)
    return f"The order now has {name} between {order[index - 1]} and {order[index + 1]}."


def _fight_changed(event: FightChanged) -> str:
    if event.how == "began":
        return f"A fight begins: {', '.join(event.order)}."
    if event.how == "ended":
        return "The fight is over."
    return reordered(event)


SENTENCES: dict[type, Callable[[Any], str]] = {
    FightChanged: _fight_changed,
    TurnBegan: lambda event: f"Round {event.round:,}: {words.whose(event.name)} turn.",
}
