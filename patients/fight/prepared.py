"""Fights that are kept under a name until the party meets them."""

from typing import Any, NamedTuple

from django.http import QueryDict

from patients.fight import foe_form, lineup
from patients.fight.lineup import Lineup
from patients.fight.typed_order import Typed, written
from patients.page_parts.fragments import values
from rules.game import Game
from rules.library import number_of
from rules.library.creatures import NamedFoes, PreparedFight
from rules.refusal import invalid
from rules.values.names import name_key


class Row(NamedTuple):
    number: int
    name: str
    foes: str
    description: str
    remove: str


def rows(game: Game) -> list[Row]:
    found = []
    for number, fight in game.library.fights.items():
        foes = ", ".join(map(_in_words, fight.foes))
        remove = values({"do": "forget_fight", "name": fight.name})
        found.append(Row(number, fight.name, foes, fight.description, remove))
    return sorted(found, key=lambda row: name_key(row.name))


def lined_up(game: Game, line: str) -> Lineup:
    """Only foes are prepared. The party joins when it starts."""
    found = lineup.named(game, line, {})
    for entrant in found.entrants:
        if entrant.character:
            found.problems.append(f"Leave {entrant.name} out for now: those with a sheet join when it starts.")
        elif not entrant.foes:
            found.problems.append(f"Give “{entrant.name}” health, as in hp20, or name a creature of the library.")
    lineup.roll_for_creatures(found.entrants)
    return found


def command(game: Game, found: Lineup, given: QueryDict, saved: PreparedFight | None) -> dict[str, Any]:
    name = given.get("name", "").strip()
    if not name:
        raise invalid("Give the fight a name.")
    if not saved and number_of(game.library.fights, name) is not None:
        raise invalid(f"A fight called “{name}” is prepared already. Choose another name.")
    fields = {
        "do": "prepare_fight",
        "name": name,
        "foes": lineup.foes_of(found.entrants),
        "initiative": lineup.initiatives(found.entrants),
        "description": given.get("description", "").replace("\r\n", "\n"),
    }
    if saved and saved.name != name:
        fields |= {"name": saved.name, "new_name": name}
    return fields


def as_typed(fight: PreparedFight) -> QueryDict:
    """What the dialog holds when it opens on a prepared fight."""
    given = QueryDict(mutable=True)
    pieces = []
    for foes in fight.foes:
        fields = foes.model_dump()
        place = fields.get("place") or foes.name
        health = None
        if foes.health:
            health = str(foes.health)
        count = None
        if foes.count > 1:
            count = foes.count
        pieces.append(written(Typed(foes.name, fight.initiative.get(place), count=count, health=health)))
        details = foe_form.as_typed(place, fields)
        if details:
            given.appendlist("detailed", place)
            given.update(details)
    given.update({"order": ", ".join(pieces), "name": fight.name, "description": fight.description})
    return given


def _in_words(foes: NamedFoes) -> str:
    if foes.count == 1:
        return foes.name
    return f"{foes.name} × {foes.count}"
