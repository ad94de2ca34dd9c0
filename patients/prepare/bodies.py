"""The bodies that there are to examine, and who has found what."""

from typing import Any

from patients.page_parts.fragments import values
from patients.wording import words
from rules.care import advice
from rules.care.action import Action, Visit
from rules.findings import Finding
from rules.game import Game
from rules.state import Character, Treatment
from rules.time import calendar
from rules.values.fields import listed

MOST_BODIES = 50
MOST_EXAMINERS = 6


def examination(game: Game) -> Action | None:
    found = (one for one in game.rules.actions.values() if one.studies and one.takes_the_dead)
    return next((action for action in found if not action.is_off(game)), None)


def rows(game: Game) -> list[dict[str, Any]]:
    """The newest first."""
    dead = [one for one in reversed(game.cast.principals()) if one.dead and (one.npc or one.clues)]
    return [_row(game, body) for body in dead[:MOST_BODIES]]


def _row(game: Game, body: Character) -> dict[str, Any]:
    death, finders = body.died_of, _finders(game, body)
    clues = [(f"DC {clue.dc}", clue.text) for clue in sorted(body.clues, key=lambda clue: clue.dc)]
    if body.false_clue:
        clues.append(("False", body.false_clue))
    return {
        "number": body.number,
        "name": body.name,
        "death": f"Died of {death.cause} ({calendar.moment(game.settings, death.time)})" if death else "",
        "clues": [(dc, text, listed(finders.get(text, {}))) for dc, text in clues],
        "examiners": _examiners(game, body),
        "shown": body.shown,
        "show": values({"do": "edit_character", "name": body.name, "shown": not body.shown}) if body.npc else "",
        "remove": values({"do": "remove_character", "patient": body.name}),
    }


def _finders(game: Game, body: Character) -> dict[str, dict[str, None]]:
    """For each clue, the names of those who have found it."""
    finders: dict[str, dict[str, None]] = {}
    for one in game.cast.principals():
        for found in one.findings:
            if isinstance(found, Finding) and found.body and found.body.who.number == body.number:
                for clue in found.body.clues:
                    finders.setdefault(clue, {})[one.name] = None
    return finders


def _examiners(game: Game, body: Character) -> list[dict[str, str]]:
    """The heroes who could do it now, the best first."""
    if not (action := examination(game)):
        return []
    options = (advice.weigh(Visit(game, hero, [body], Treatment(action.name))) for hero in game.cast.party())
    able = [(one.visit, one.odds.success) for one in options if one.odds and not one.refusal]
    return [
        {"name": visit.healer.name, "chance": words.percent(chance), "command": values(action.command(visit))}
        for visit, chance in sorted(able, key=lambda pair: -pair[1])[:MOST_EXAMINERS]
    ]
