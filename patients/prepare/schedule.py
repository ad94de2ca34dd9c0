"""A scheduled item in words."""

from typing import Any
from urllib.parse import urlencode

from django.utils.text import capfirst

from patients.page_parts.fragments import values
from patients.wording import words
from rules import commands
from rules.game import Game
from rules.library.scheduled import Scheduled
from rules.refusal import Refusal
from rules.time import calendar
from rules.time.durations import readable, spoken

# The dialog's tab that makes each command.
_TABS = {
    **dict.fromkeys(("damage", "heal"), "damage"),
    **dict.fromkeys(("expose", "infect"), "ailment"),
    "bleed": "bleed",
    "set_condition": "condition",
    "add_effect": "effect",
}


def row(game: Game, number: int, item: Scheduled) -> dict[str, Any]:
    command = item.command or {}
    does = change = ""
    if command:
        does = _does(command)
    if command.get("do") in _TABS:
        change = f"tab={_TABS[command['do']]}&scheduled={number}&{_whom(command)}"
    return {
        "number": number,
        "name": item.name,
        "note": item.note,
        "at": calendar.moment(game.settings, item.next),
        "wait": spoken(item.next - game.time),
        "does": does,
        "repeats": _repeats(item),
        "change": change,
        "remove": values({"do": "unschedule", "name": item.name}),
    }


def _whom(command: dict[str, Any]) -> str:
    """As the dialogs' addresses name them."""
    if command.get("group"):
        return urlencode({"group": command["group"]})
    return urlencode({"patients": command.get("patients") or command.get("patient") or []}, doseq=True)


def _does(command: dict[str, Any]) -> str:
    try:
        return commands.parse(command).label
    except Refusal as refusal:  # only an export that was edited by hand holds one
        return f"A command that will be refused: {refusal.message}"


def _repeats(item: Scheduled) -> str:
    if not item.every:
        return ""
    left = "until removed"
    if item.times is not None:
        left = f"{words.count(item.times - item.done, 'time')} to come"
    parts = [capfirst(words.every(readable(item.every))), left]
    if item.dc_step:
        parts.append(f"DC {words.signed(item.dc_step)} each time")
    if item.skips_resting:
        parts.append("not those who rest")
    return ", ".join(parts)
