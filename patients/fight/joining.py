"""Reinforcements: the fight's line, typed while it is going on."""

import re
from typing import Any, NamedTuple

from django.http import QueryDict
from django.utils.text import capfirst

from patients.fight import foe_form, lineup, plurals
from patients.fight.lineup import Entrant
from patients.row_field import names
from rules.game import Game
from rules.refusal import invalid
from rules.underway import Fight, Place

EXAMPLES = (
    ("ogre 12", "a name and its initiative"),
    ("2 wolves 15 hp11", "foes with health"),
    ("imp x3 hp2d6 dex+3 hidden", "dice, saves, and unseen"),
)


class Joining(NamedTuple):
    fields: dict[str, Any]
    says: str


def read(game: Game, fight: Fight, line: str, sent: dict[int, int]) -> Joining:
    """The command for a line, or a refusal that names each part that can't be read."""
    found = lineup.named(game, line, sent, [place.name for place in fight.order])
    arrivals = []
    for entrant in found.entrants:
        arrivals.append(_arrival(fight, entrant))
    foe_form.add_details(game, found, QueryDict())
    if found.problems:
        raise invalid(" ".join(found.problems[:3]))
    if not arrivals:
        raise invalid("Type who joins, such as “ogre 12” or “2 wolves 15 hp11”.")

    says = "\n".join(map(_in_words, found.entrants, arrivals))
    if len(arrivals) == 1 and "instead_of" not in arrivals[0]:
        return Joining({"do": "join_fight", **arrivals[0]}, says)
    return Joining({"do": "reinforce", "joining": arrivals}, says)


def _arrival(fight: Fight, entrant: Entrant) -> dict[str, Any]:
    arrival: dict[str, Any] = {"name": entrant.name}
    if entrant.initiative is not None:
        arrival["initiative"] = int(entrant.initiative)
    foes = entrant.foes
    if not foes:
        return arrival

    bare = _bare_place(fight, foes.name)
    if bare:
        arrival["instead_of"] = bare.name
        counted = re.match(r"([0-9]{1,3}) ", bare.name)
        if counted and entrant.typed.count is None and not foes.creature:
            foes.count = foes.fields["count"] = int(counted[1])
            foes.name = capfirst(plurals.singular(foes.name))
    elif not any(place.foes and place.name == foes.name for place in fight.order):
        lineup.roll_for_creatures([entrant])
    # The rules add foes to a group that has their name, so they need no place of their own.
    return arrival | {"name": foes.name, "foe": foes.fields}


def _bare_place(fight: Fight, name: str) -> Place | None:
    """The place that was only held for these foes: "4 ghouls" or "ghouls" for Ghoul."""
    wanted = names.key(plurals.singular(name))
    for place in fight.order:
        uncounted = re.sub(r"^[0-9]+ ", "", place.name)
        if place.number is None and not place.foes and names.key(plurals.singular(uncounted)) == wanted:
            return place
    return None


def _in_words(entrant: Entrant, arrival: dict[str, Any]) -> str:
    if "instead_of" in arrival:
        where = f"takes the place of “{arrival['instead_of']}”"
    elif "initiative" in arrival:
        where = f"joins at {arrival['initiative']}"
    else:
        where = "joins"
    said = f"{arrival['name']} {where}"
    if entrant.about:
        return f"{said}: {entrant.about}."
    return f"{said}."
