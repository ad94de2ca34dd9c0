"""Sentences for fights, journeys and the schedule."""

from collections.abc import Callable
from typing import Any

from patients.wording import words
from patients.wording.order_sentences import reordered
from rules import events as e
from rules.values.fields import listed


def _fight(event: e.FightChanged) -> str:
    order = ", ".join(event.order)
    return {
        "began": f"A fight begins: {order}.",
        "reordered": reordered(event),
        "ended": "The fight is over.",
    }[event.how]


def what_came(event: e.ScheduleCame) -> str:
    said = [event.note if event.note.endswith((".", "!", "?")) else f"{event.note}."] if event.note else []
    if event.refusal:
        said.append(f"{event.command or 'Its command'} was refused: {event.refusal}")
    elif event.command:
        said.append(f"{event.command}.")
    return " ".join(said)


def _travelled(event: e.Travelled) -> str:
    if event.dead:
        return f"{event.who.name} did not live to see the journey's end."
    return f"{event.who.name} arrives after {words.count(event.days, 'day')}: {on_arrival(event)}."


def on_arrival(event: e.Travelled) -> str:
    facts = [f"{event.health:,} of {event.max_health:,} {event.health_is}"]
    facts += [f"Exhaustion {event.exhaustion}"] if event.exhaustion else []
    facts += [f"{left:,} {_stock(name)} left" for name, left in event.left.items()]
    facts += [f"{words.count(event.hungry_days, 'day')} without"] if event.hungry_days else []
    return ", ".join(facts)


def _stock(name: str) -> str:
    return "SUP" if name == "sup" else name


SENTENCES: dict[type, Callable[[Any], str]] = {
    e.FightChanged: _fight,
    e.TurnBegan: lambda it: f"Round {it.round:,}: {words.whose(it.name)} turn.",
    e.ScheduleCame: lambda it: f"{it.name}: {what_came(it)}",
    e.WentHungry: lambda it: f"{it.who.name} has too little {listed(map(_stock, it.lacking))} for the day.",
    e.Travelled: _travelled,
}
