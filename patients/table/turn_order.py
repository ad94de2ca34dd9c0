"""What the dashboard shows of a fight: the rows in turn order, and whose turn it is."""

from typing import Any, NamedTuple

import msgspec
from django.utils.safestring import SafeString

from patients.engine import documents
from patients.journal.reading import Stored
from patients.page_parts.fragments import html, url, values
from patients.table import rows
from patients.wording import words
from patients.wording.sentences import is_grave, is_minor, sentence
from rules.clock import fights
from rules.events import Event, FightChanged, TurnBegan
from rules.game import Game
from rules.state import Character
from rules.underway import Fight, Place
from rules.values.names import name_key

MOST_TOLD = 6
_SUFFERED = frozenset({"danger", "warn", "ailment", "wound"})  # the tones of those chips


class Seat(NamedTuple):
    """What stands around a row in a fight."""

    key: str
    name: str
    initiative: int | None
    is_current: bool
    is_bare: bool
    leave: str
    do_url: str


class Bystander(NamedTuple):
    number: int
    name: str
    can_join: bool
    join_url: str


def turn_key(fight: Fight) -> str:
    return f"{fight.round} {fight.current.name}"


def seat(campaign_id: int, game: Game, fight: Fight, place: Place) -> SafeString:
    one = fights.fighter(game, place)
    key = str(one.number) if one else f"bare-{name_key(place.name).encode().hex()}"
    leave = values({"do": "leave_fight", "name": place.name})
    around = Seat(key, place.name, place.initiative, place is fight.current, not one, leave, url("do", campaign_id))
    return _around(html("fight/board.html#seat", around), campaign_id, game, one)


def bystander(campaign_id: int, game: Game, one: Character) -> SafeString:
    around = Bystander(one.number, one.name, one.in_play, url("join-fight", campaign_id))
    return _around(html("fight/board.html#bystander", around), campaign_id, game, one)


def turn(campaign_id: int, game: Game, fight: Fight, last: Stored | None) -> dict[str, Any]:
    """For the clock bar. What happened as the turn changed is told until the next command."""
    one, coming, events = fights.fighter(game, fight.current), fights.up_next(game, fight), _events(last)
    chips = rows.chips(campaign_id, game, one) if one else ()
    waits_for = next((place for place in fight.order[fight.turn + 1 :] if fights.acts(game, place)), None)
    told = [event for event in events if not (isinstance(event, FightChanged) or is_minor(event))]
    if not (is_fresh := any(isinstance(event, TurnBegan) for event in events)):
        told = []
    return {
        "is_fresh": is_fresh,
        "round": fight.round,
        "name": fight.current.name,
        "whose": words.whose(fight.current.name),
        "key": turn_key(fight),
        "next": coming.name if coming else "",
        "waits_for": waits_for.name if waits_for else "",
        "suffers": [html("table/pieces.html#chip", chip) for chip in chips if _SUFFERED & set(chip.tone.split())],
        "told": [(sentence(event), is_grave(event)) for event in told[:MOST_TOLD]],
        "more_url": url("entry", campaign_id, last.number) if last and told[MOST_TOLD:] else "",
    }


def has_just_ended(last: Stored | None) -> bool:
    """Not by a long advance, after which it is old news."""
    if not last or last.ended > last.began:
        return False
    return any(isinstance(event, FightChanged) and event.how == "ended" for event in _events(last))


def _events(entry: Stored | None) -> list[Event]:
    return [event for _, event in documents.placed(msgspec.json.decode(entry.events))] if entry else []


def _around(frame: SafeString, campaign_id: int, game: Game, one: Character | None) -> SafeString:
    """The frame is the list's item, so the row inside it is none."""
    if not one:
        return frame
    row = rows.render(rows.row(campaign_id, game, one)).strip().removeprefix("<li").removesuffix("</li>")
    return SafeString(frame.replace("<!-- row -->", f"<div{row}</div>"))
