"""The bodies that there are to examine, and who has found what."""

from typing import Any

from patients.page_parts.fragments import values
from patients.wording import words
from rules.care import advice
from rules.care.action import Action
from rules.care.visit import Visit
from rules.findings import Finding
from rules.game import Game
from rules.state import Character, Treatment
from rules.time import calendar
from rules.values.fields import listed

MOST_BODIES = 50
MOST_EXAMINERS = 6


def examination(game: Game) -> Action | None:
    """The action that examines a body, unless this game lacks it or has it switched off."""
    for action in game.rules.actions.values():
        if action.studies and action.takes_the_dead and not action.is_off(game):
            return action
    return None


def rows(game: Game) -> list[dict[str, Any]]:
    """The newest first. A foe is a body only once the GM has kept it."""
    bodies = []
    for character in reversed(game.cast.principals()):
        if character.dead and not character.foe and (character.npc or character.clues):
            bodies.append(character)
    return [_row(game, body) for body in bodies[:MOST_BODIES]]


def _row(game: Game, body: Character) -> dict[str, Any]:
    row = {
        "number": body.number,
        "name": body.name,
        "death": "",
        "clues": _clues(game, body),
        "examiners": _examiners(game, body),
        "shown": body.shown,
        "show": "",
        "remove": values({"do": "remove_character", "patient": body.name}),
    }
    if body.died_of:
        row["death"] = f"Died of {body.died_of.cause} ({calendar.moment(game.settings, body.died_of.time)})"
    if body.npc:
        row["show"] = values({"do": "edit_character", "name": body.name, "shown": not body.shown})
    return row


def _clues(game: Game, body: Character) -> list[tuple[str, str, str]]:
    """Each as its DC, its words, and who has found it."""
    finders = _finders(game, body)
    clues = [(f"DC {clue.dc}", clue.text) for clue in sorted(body.clues, key=lambda clue: clue.dc)]
    if body.false_clue:
        clues.append(("False", body.false_clue))
    return [(dc, text, listed(finders.get(text, {}))) for dc, text in clues]


def _finders(game: Game, body: Character) -> dict[str, dict[str, None]]:
    """For each clue, the names of those who have found it."""
    finders: dict[str, dict[str, None]] = {}
    for character in game.cast.principals():
        for found in character.findings:
            if isinstance(found, Finding) and found.body and found.body.who.number == body.number:
                for clue in found.body.clues:
                    finders.setdefault(clue, {})[character.name] = None
    return finders


def _examiners(game: Game, body: Character) -> list[dict[str, str]]:
    """The heroes who could examine it now, the best first."""
    action = examination(game)
    if not action:
        return []
    able = []
    for hero in game.cast.party():
        option = advice.weigh(Visit(game, hero, [body], Treatment(action.name)))
        if option.odds and not option.refusal:
            able.append((option.odds.success, option.visit))
    able.sort(key=lambda pair: pair[0], reverse=True)
    return [
        {"name": visit.healer.name, "chance": words.percent(chance), "command": values(action.command(visit))}
        for chance, visit in able[:MOST_EXAMINERS]
    ]
