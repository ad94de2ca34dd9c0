"""Sentences for remedies, stocks and wards."""

from collections.abc import Callable
from typing import Any

from patients.wording import words
from rules import events as e
from rules.time.durations import spoken


def _stock(event: e.StockChanged) -> str:
    who, stock = event.who.name, event.stock
    if event.left is None:
        return f"{who} no longer has {stock}."
    if event.why == "spent":
        return f"{who} spends {-event.by:,} of {stock}, and has {event.left:,} left."
    if event.why == "refilled":
        return f"{who} gets back {event.by:,} of {stock}, and has {event.left:,}."
    if event.by in (0, event.left):
        return f"{who}'s {stock}: {event.left:,}."
    return f"{who}'s {stock}: {event.left:,} ({words.signed(event.by)})."


def _held(event: e.RemedyHeld) -> str:
    rank = f" {event.rank}" if event.rank else ""
    return f"{event.who.name} {'now has' if event.held else 'no longer has'} {event.remedy}{rank}."


def _temp_health(event: e.TempHealthGiven) -> str:
    if event.amount < event.now:
        return f"{event.who.name} keeps {event.now:,} temporary HP, since {event.amount:,} is no higher."
    return f"{event.who.name} has {event.now:,} temporary HP."


def _ward(event: e.WardGiven) -> str:
    lasts = "" if event.until is None else f" for {spoken(event.until - event.time)}"
    return f"{event.who.name} has {words.ward(event.ward)}{lasts}."


SENTENCES: dict[type, Callable[[Any], str]] = {
    e.StockChanged: _stock,
    e.RemedyHeld: _held,
    e.TempHealthGiven: _temp_health,
    e.WardGiven: _ward,
}
