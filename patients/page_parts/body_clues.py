"""A body's clues as the GM sees them: who has each, and a button that tells it to the rest of the party."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from patients.page_parts.fragments import html, url, values
from rules.cases import clues
from rules.game import Game
from rules.state import Character
from rules.values.fields import listed


class BodyClue(NamedTuple):
    place: int
    text: str
    dc: int | None  # None in a game without Forensics
    holders: str
    tell: str  # the command, or empty if the whole party has it


class BodyClues(NamedTuple):
    clues: tuple[BodyClue, ...]
    do_url: str


def render(campaign_id: int, game: Game, body: Character) -> SafeString:
    heroes = [hero for hero in game.cast.party() if not hero.dead]
    rows = []
    for place, clue in enumerate(body.clues, 1):
        holders = [hero.name for hero in heroes if clues.has_from_a_body(hero, body, clue.text)]
        lacking = [hero.name for hero in heroes if hero.name not in holders]
        tell = ""
        if lacking:
            tell = values({"do": "tell_bodys_clue", "name": body.name, "clue": place, "to": lacking})
        dc = None
        if "forensics" in game.rules.actions:
            dc = clue.dc
        rows.append(BodyClue(place, clue.text, dc, listed(holders), tell))
    return html("parts/body_clues.html", BodyClues(tuple(rows), url("do", campaign_id)))
