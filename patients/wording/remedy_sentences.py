"""Sentences for remedies, stocks, wards and Patch up."""

from collections.abc import Callable
from typing import Any

from patients.wording import words
from rules import events as e
from rules.time.durations import spoken
from rules.values.fields import listed

_REACHED = {
    "safe": "The danger is over",
    "healed": "Patching up is done",
    "well": "Nothing is left that rest or medicine can heal",
}
_FELL_SHORT = {
    "safe": "Time is up, and someone is still in danger",
    "healed": "Some wounds remain that nobody could heal in time",
    "well": "Time is up, and not everyone is well",
}


def of_a_stock(amount: int, stock: str) -> str:
    """Such as "2 × Salve". The GM names a stock, so its plural is unknown, but Hit Dice are the game's own."""
    if stock == "Hit Dice":
        return words.count(amount, "Hit Die", "Hit Dice")
    return f"{amount:,} × {stock}"


def _stock(event: e.StockChanged) -> str:
    who, stock = event.who.name, event.stock
    if event.left is None:
        return f"{who} no longer has {stock}."
    if event.why == "spent":
        return f"{who} spends {of_a_stock(-event.by, stock)}, and has {event.left:,} left."
    if event.why == "refilled":
        return f"{who} gets back {event.by:,} × {stock}, and has {event.left:,}."
    if event.by <= 0:
        return f"{who} now has {event.left:,} × {stock}."
    said = f"{who} gets {event.by:,} × {stock}"
    if event.why == "brewed":
        said = f"{who} makes {words.count(event.by, 'dose')} of {stock}"
    if event.by == event.left:
        return f"{said}."
    return f"{said}, and has {event.left:,}."


def _held(event: e.RemedyHeld) -> str:
    remedy = event.remedy
    if event.rank:
        remedy += f", at {event.rank_is} {event.rank}"
    if event.held:
        return f"{event.who.name} now has {remedy}."
    return f"{event.who.name} no longer has {remedy}."


def _temp_health(event: e.TempHealthGiven) -> str:
    if event.amount < event.now:
        return f"{event.who.name} keeps {event.now:,} temporary HP, since {event.amount:,} is no higher."
    return f"{event.who.name} has {event.now:,} temporary HP."


def _ward(event: e.WardGiven) -> str:
    said = f"{event.who.name} has {words.ward(event.ward)}"
    if event.until is None:
        return f"{said}."
    return f"{said} for {spoken(event.until - event.time)}."


def how_they_are(event: e.PatchedUp) -> str:
    """Such as "21 of 34 health, 1 wound penalty, still has Marsh Fever, Broken wrist mending"."""
    if event.status == "dead":
        return "dead"
    facts = [f"{event.health_left:,} of {event.max_health:,} {event.health_is}"]
    if event.status != "alive":
        facts.append(event.status.capitalize())
    if event.wound_penalties:
        facts.append(words.count(event.wound_penalties, "wound penalty", "wound penalties"))
    if event.exhaustion:
        facts.append(f"Exhaustion {event.exhaustion}")
    for condition, value in event.conditions.items():
        facts.append(f"still {condition.capitalize()} {value}".removesuffix(" 1"))
    if event.ailments:
        facts.append(f"still has {listed(event.ailments)}")
    if event.mending:
        facts.append(f"{listed(event.mending)} mending")
    if event.undressed:
        facts.append(f"{listed(event.undressed)} not dressed")
    return ", ".join(facts)


def how_it_ended(event: e.PatchUpEnded) -> str:
    """Such as "The danger is over. It cost 2 SUP and 1 × Healing Draught."."""
    outcome = _REACHED[event.goal]
    if event.halt == "gave_up":
        outcome = _FELL_SHORT[event.goal]
    elif event.halt:
        outcome = "Patching up has halted"
    costs = [of_a_stock(amount, stock) for stock, amount in event.stocks.items()]
    if event.sup:
        costs.insert(0, f"{event.sup:,} SUP")
    if not costs:
        return f"{outcome}. Nothing was spent."
    return f"{outcome}. It cost {listed(costs)}."


def _patched_up(event: e.PatchedUp) -> str:
    if event.status == "dead":
        return f"{event.who.name} did not pull through."
    return f"{event.who.name} is left with {how_they_are(event)}."


SENTENCES: dict[type, Callable[[Any], str]] = {
    e.StockChanged: _stock,
    e.RemedyHeld: _held,
    e.TempHealthGiven: _temp_health,
    e.WardGiven: _ward,
    e.PatchedUp: _patched_up,
    e.PatchUpEnded: how_it_ended,
}
