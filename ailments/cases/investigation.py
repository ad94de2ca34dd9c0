"""How far the players have come with a mystery: who has which clue, and who believes what."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from ailments.cases.census import Beliefs
from patients.page_parts.fragments import values
from patients.wording import words
from rules.cases import clues
from rules.game import Game
from rules.library import mysteries
from rules.values.fields import listed
from rules.values.names import name_key


@dataclass(frozen=True, slots=True)
class ClueRow:
    place: int
    depth: int
    text: str
    holders: str
    lacking: list[tuple[str, str]]  # each player character without it, and the command that tells them
    tell_all: str


@dataclass(frozen=True, slots=True)
class Belief:
    name: str
    right: str  # in how many cases, in words
    wrong: list[tuple[str, str]]  # each false ailment, and in how many cases


@dataclass(frozen=True, slots=True)
class Offer:
    """To let a healer who has truly diagnosed an ailment in one member know it in the others."""

    healer: str
    ailment: str
    group: str
    others: int
    command: str


def clue_rows(game: Game, number: int) -> list[ClueRow]:
    ailment = game.library.ailments[number]
    rows = []
    for place, clue in enumerate(ailment.clues, 1):
        tell = {"do": "tell_clue", "ailment": ailment.name, "clue": place}
        holders = [character.name for character in game.cast.principals() if clues.has(character, clue.text)]
        lacking = [hero.name for hero in game.cast.party() if not hero.dead and hero.name not in holders]
        tell_each = [(name, values(tell | {"to": [name]})) for name in lacking]
        rows.append(ClueRow(place, clue.depth, clue.text, listed(holders), tell_each, values(tell | {"to": lacking})))
    return rows


def mysteries_in(game: Game, beliefs: dict[int, Beliefs]) -> list[dict[str, Any]]:
    """A panel for each running ailment that has clues, or can be mistaken."""
    panels = []
    for number, believed in beliefs.items():
        ailment = game.library.ailments[number]
        if ailment.clues or ailment.mistaken_for or believed.wrong:
            panels.append(
                {
                    "number": number,
                    "name": ailment.name,
                    "clues": clue_rows(game, number),
                    "beliefs": _beliefs(game, believed),
                    "ready": ready_mystery_of(ailment.name),
                }
            )
    return panels


def offers(game: Game, group: str, beliefs: dict[int, Beliefs]) -> list[Offer]:
    found = []
    for number, believed in beliefs.items():
        ailment = game.library.ailments[number].name
        for healer in game.cast.principals():
            others = believed.unknown_to(healer.number)
            if healer.number not in believed.diagnosers or healer.dead or not others:
                continue
            if (number, name_key(group)) not in healer.knows_in:
                command = values({"do": "know_in_group", "healer": healer.name, "ailment": ailment, "group": group})
                found.append(Offer(healer.name, ailment, group, others, command))
    return found


def ready_mystery_of(ailment: str) -> str:
    """The key of the ready mystery whose disease has this name, if there is one."""
    for key, mystery in mysteries.ready().items():
        if mystery.disease["name"] == ailment:
            return key
    return ""


def _beliefs(game: Game, believed: Beliefs) -> list[Belief]:
    rows = []
    for character in game.cast.principals():
        right = ""
        if believed.right[character.number]:
            right = words.count(believed.right[character.number], "case")
        wrong = [
            (game.library.ailments[false_ailment].name, words.count(cases, "case"))
            for false_ailment, cases in believed.wrong.get(character.number, Counter()).items()
        ]
        if right or wrong:
            rows.append(Belief(character.name, right, wrong))
    return rows
