"""The Damage dialog's first field, which takes whatever a row's field takes."""

import re
from typing import Any

from patients.row_field.readings import read
from rules.commands.base import find_all
from rules.game import Game
from rules.refusal import invalid
from rules.state import Character

_BARE_AMOUNT = re.compile(r"[0-9d][-+0-9d ]*", re.IGNORECASE)


def is_a_line(typed: str) -> bool:
    """A bare number or dice is no line: the dialog's other fields say what it is."""
    return bool(typed.strip()) and not _BARE_AMOUNT.fullmatch(typed.strip())


def signed(typed: str, way: str) -> str:
    """With Healing chosen, "8 from a potion" needs no plus."""
    if way == "heal" and typed[:1].isdigit():
        return f"+{typed}"
    return typed


def patients_of(game: Game, names: list[str], group: str) -> list[Character]:
    patients = find_all(game, names, "patients")
    if group:
        patients = [member for member in game.cast.group(group) if not member.dead]
    if not patients:
        raise invalid("Choose who it is for.")
    return patients


def command(game: Game, typed: str, names: list[str], group: str) -> dict[str, Any]:
    patients = patients_of(game, names, group)
    fields = read(typed, game, patients[0], patients).fields
    if group and "patients" in fields:
        del fields["patients"]
        fields["group"] = group
    return fields


def written(blow: dict[str, Any]) -> str:
    """A scheduled blow as it is typed. It is a bare amount if the dialog's other fields can hold the rest."""
    pieces = []
    for part in blow.get("parts") or []:
        pieces.append(f"-{part.get('roll') or part['amount']} {part.get('type') or ''}".strip())
    if not pieces:
        pieces.append(str(blow.get("roll") or blow.get("amount") or ""))
    if blow.get("by"):
        pieces.append(f"by {blow['by']}")
    if blow.get("venom") is False:
        pieces.append("no venom")
    save = blow.get("save")
    if save:
        pieces.append(f"dc {save['dc']} {save['save']}")
        if save.get("on_success") == "none":
            pieces.append("negates")
    clauses = [" ".join(pieces)]
    if blow.get("ailment"):
        clauses.append(blow["ailment"])
    for foes, bonus in blow.get("foe_saves", {}).items():
        clauses.append(f"{foes} {bonus:+}")
    return ", ".join(clauses)
