"""What every player knows, and the lines that all of them may read: no more than each sees of the others (K1).

The table's screen and the players' recap are made of this.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any

from patients.player import case_lines, folding, lines
from patients.player.knowledge import Knowledge, history_of
from patients.player.shown_towns import Shown
from patients.player.treatment_lines import is_for_an_unknown_case
from patients.wording import words
from patients.wording.sentences import sentence
from rules import events as e
from rules.care.action import ACTIONS
from rules.cases import diagnosis, towns
from rules.game import Game
from rules.state import Case, Character, PastCase

_FIGHTS = {"began": "A fight begins.", "ended": "The fight is over."}


class Onlooker(Knowledge):
    """Has no character, and knows a case only if the whole party has the same name for it."""

    def __init__(self, game: Game, shown: Shown) -> None:
        super().__init__(game, Character(0, "", 1), shown)

    def belief(self, case: Case | PastCase) -> int | None:
        beliefs = {case.believed_by(hero.number) for hero in self.party}
        if len(beliefs) == 1:
            return beliefs.pop()
        return None

    def _as_believed(self, patient: Character, case: Case) -> Case:
        return diagnosis.as_believed(self.game, patient, case, self.party[0].number)

    @cached_property
    def hidden_case_numbers(self) -> set[int]:
        numbers: set[int] = set()
        for hero in self.party:
            numbers.update(case.number for case in history_of(hero) if case.hidden and not self.knows(case))
        return numbers

    @cached_property
    def present_heroes(self) -> dict[int, Character]:
        """By number. Players are told nothing of someone on the bench."""
        return {hero.number: hero for hero in self.party if not hero.benched}


def in_short(known: Onlooker, events: list[e.Event]) -> list[str]:
    took_days = any(isinstance(event, e.Travelled | e.PatchUpEnded) for event in events)
    if took_days:
        # It goes without saying that travellers and convalescents slept.
        events = [event for event in events if not isinstance(event, e.RestChanged)]
    return folding.in_short(known, events, line)


def line(known: Onlooker, event: e.Event) -> str:
    if type(event) not in _LINES:
        return ""
    # An NPC's own story is left out, since it may be from before they were shown.
    is_about_one_person = isinstance(event, e.Personal) and not isinstance(event, e.Treated)
    if is_about_one_person and event.people()[0].number not in known.present_heroes:
        return ""
    return lines.capital(_LINES[type(event)](known, event))


def _status(known: Onlooker, event: e.StatusChanged) -> str:
    if known.game.settings.party_health == "nothing" or event.status == event.was:
        return ""
    return sentence(replace(event, dying=0, seconds_to_live=None, has_value=False))


def _hurt(known: Onlooker, event: e.Hurt) -> str:
    if known.game.settings.party_health != "numbers" or not event.lost:
        return ""
    return lines.line(known, replace(event, absorbed=0))


def _healed(known: Onlooker, event: e.Healed) -> str:
    if known.game.settings.party_health != "numbers" or not event.amount:
        return ""
    return lines.line(known, event)


def _treated(known: Onlooker, event: e.Treated) -> str:
    is_in_the_streets = bool(event.group) and towns.is_shown(known.game, event.group)
    if ACTIONS[event.action].studies or (is_for_an_unknown_case(known, event) and not is_in_the_streets):
        return ""
    return lines.line(known, event)


def _diagnosed(known: Onlooker, event: e.Diagnosed) -> str:
    """Only the diagnosis that they all now hold."""
    held_by_all = known.case_names.get(event.case.number)
    if event.told_by or held_by_all != (event.mistaken_for or event.case.name):
        return ""
    return case_lines.diagnosis(known, event)


def _travelled(known: Onlooker, event: e.Travelled) -> str:
    if event.dead:
        return ""
    return f"{event.who.name} arrives after {words.count(event.days, 'day')}."


def _bleeding(known: Onlooker, event: e.BleedChanged) -> str:
    if event.type == "bleed":
        return sentence(event)
    return ""


def _rest(known: Onlooker, event: e.RestChanged) -> str:
    if event.how == "finished":
        return sentence(event)
    return ""


def _fight(known: Onlooker, event: e.FightChanged) -> str:
    return _FIGHTS.get(event.how, "")


_LINES: dict[type, Callable[[Onlooker, Any], str]] = {
    **dict.fromkeys((e.SymptomsChanged, e.CaseEnded, e.Injured, e.InjuryMending, e.InjuryEnded), lines.line),
    e.StatusChanged: _status,
    e.Hurt: _hurt,
    e.Healed: _healed,
    e.Treated: _treated,
    e.Diagnosed: _diagnosed,
    e.Travelled: _travelled,
    e.BleedChanged: _bleeding,
    e.RestChanged: _rest,
    e.FightChanged: _fight,
}
