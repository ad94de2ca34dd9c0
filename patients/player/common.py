"""What every player knows, and the lines that all of them may read: no more than each sees of the others (K1)."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any

from patients.player import folding, lines
from patients.player.knowledge import Knowledge
from patients.wording import words
from patients.wording.sentences import sentence
from rules import events as e
from rules.care.action import ACTIONS
from rules.game import Game
from rules.state import Case, Character, PastCase
from rules.values.fields import listed


class Common(Knowledge):
    """Of an onlooker who knows a case only if the whole party does."""

    def __init__(self, game: Game) -> None:
        super().__init__(game, Character(0, "", 1))
        self.party = [one for one in self.company if not one.npc]

    def knows(self, case: Case | PastCase) -> bool:
        return bool(self.party) and all(case.known_to(one.number) for one in self.party)

    @cached_property
    def hidden_case_numbers(self) -> set[int]:
        every: list[Case | PastCase] = [case for one in self.party for case in one.cases]
        every += [case for one in self.party for case in one.past_cases]
        return {case.number for case in every if case.hidden and not self.knows(case)}


def in_short(known: Common, events: list[e.Event]) -> list[str]:
    """It goes without saying that travellers slept."""
    arrived = {event.who.number for event in events if isinstance(event, e.Travelled)}
    news = [event for event in events if not (isinstance(event, e.RestChanged) and event.who.number in arrived)]
    return folding.in_short(known, news, line)


def line(known: Common, event: e.Event) -> str:
    """An NPC's own story is left out, since it may be from before they were shown."""
    about = event.who.number if isinstance(event, e.Personal) and not isinstance(event, e.Treated) else None
    if type(event) not in _LINES or not (about is None or any(one.number == about for one in known.party)):
        return ""
    return _LINES[type(event)](known, event)


def _status(known: Common, event: e.StatusChanged) -> str:
    if known.game.settings.party_health == "nothing" or event.status == event.was:
        return ""
    return sentence(replace(event, dying=0, seconds_to_live=None, has_value=False))


def _in_numbers(known: Common, event: e.Hurt | e.Healed) -> str:
    if known.game.settings.party_health != "numbers":
        return ""
    if isinstance(event, e.Healed):
        return lines.line(known, event) if event.amount else ""
    return lines.line(known, replace(event, absorbed=0)) if event.lost else ""


def _treated(known: Common, event: e.Treated) -> str:
    is_private = ACTIONS[event.action].studies or lines.is_for_an_unknown_case(known, event)
    return "" if is_private else lines.line(known, event)


def _diagnosed(known: Common, event: e.Diagnosed) -> str:
    if event.told_by or event.case.number not in known.case_numbers:
        return ""
    return lines.capital(sentence(replace(event, healer=lines.tag(known, event.healer))))


def _ended(known: Common, event: e.CaseEnded) -> str:
    """Of an unknown case they see only that its symptoms are gone, and not how."""
    number = event.case.number
    if number in known.case_numbers:
        return lines.line(known, event)
    if event.how == "died" or number in known.hidden_case_numbers:
        return ""
    shown = next((case.shown for one in known.party for case in one.past_cases if case.number == number), None)
    symptoms = shown[-1][1] if shown else []
    return f"{event.who.name} gets over {listed(symptoms)}." if symptoms else ""


def _travelled(known: Common, event: e.Travelled) -> str:
    return "" if event.dead else f"{event.who.name} arrives after {words.count(event.days, 'day')}."


_FIGHTS = {"began": "A fight begins.", "ended": "The fight is over."}
_LINES: dict[type, Callable[[Common, Any], str]] = {
    e.StatusChanged: _status,
    e.Hurt: _in_numbers,
    e.Healed: _in_numbers,
    e.Treated: _treated,
    e.Diagnosed: _diagnosed,
    e.Travelled: _travelled,
    e.SymptomsChanged: lines.line,
    e.CaseEnded: _ended,
    e.BleedChanged: lambda known, it: sentence(it) if it.type == "bleed" else "",
    e.RestChanged: lambda known, it: sentence(it) if it.how == "finished" else "",
    e.FightChanged: lambda known, it: _FIGHTS.get(it.how, ""),
}
