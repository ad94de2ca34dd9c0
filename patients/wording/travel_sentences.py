"""Sentences for journeys and the schedule."""

from collections.abc import Callable
from typing import Any

from patients.wording import fight_sentences, injury_sentences, order_sentences, words
from rules import events as e
from rules.values.fields import listed


def what_came(event: e.ScheduleCame) -> str:
    """A scheduled item's note, and what became of its command."""
    said = []
    if event.note.endswith((".", "!", "?")):
        said.append(event.note)
    elif event.note:
        said.append(f"{event.note}.")
    if event.refusal:
        said.append(f"{event.command or 'Its command'} was refused: {event.refusal}")
    elif event.command:
        said.append(f"{event.command}.")
    return " ".join(said)


def on_arrival(event: e.Travelled) -> str:
    """Such as "12 of 30 HP, Exhaustion 1, 3 rations left"."""
    facts = [f"{event.health:,} of {event.max_health:,} {event.health_is}"]
    if event.exhaustion:
        facts.append(f"Exhaustion {event.exhaustion}")
    for name, left in event.left.items():
        facts.append(f"{left:,} {_stock(name)} left")
    if event.hungry_days:
        facts.append(f"{words.count(event.hungry_days, 'day')} without")
    return ", ".join(facts)


def _travelled(event: e.Travelled) -> str:
    if event.dead:
        return f"{event.who.name} did not live to see the journey's end."
    return f"{event.who.name} arrives after {words.count(event.days, 'day')}: {on_arrival(event)}."


def _went_hungry(event: e.WentHungry) -> str:
    return f"{event.who.name} has too little {listed(map(_stock, event.lacking))} for the day."


def _stock(name: str) -> str:
    if name == "sup":
        return "SUP"
    return name


SENTENCES: dict[type, Callable[[Any], str]] = {
    **order_sentences.SENTENCES,
    **fight_sentences.SENTENCES,
    **injury_sentences.SENTENCES,
    e.ScheduleCame: lambda event: f"{event.name}: {what_came(event)}",
    e.WentHungry: _went_hungry,
    e.Travelled: _travelled,
}
