"""Commands of the journal, in the form in which they can be run again with the same dice."""

from typing import Any, NamedTuple

import msgspec

from campaigns.rows import row_id
from patients.engine import documents, records
from patients.models import Entry
from rules.dice.source import Roll, roll_key


class PastCommand(NamedTuple):
    fields: dict[str, Any]
    rolls: list[Roll]


def rolls_of(campaign_id: int, number: int) -> list[Roll]:
    """The rolls that one entry made, in order."""
    by_place = {}
    for _, stored in records.between(campaign_id, number, number):
        for _, event in documents.events(stored):
            for roll in event.rolls():
                # A result that needed no dice, such as Assurance, has no place.
                if roll.number >= 0:
                    by_place[roll.number] = roll
    return [by_place[place] for place in sorted(by_place)]


def numbered(campaign_id: int, number: int) -> PastCommand | None:
    """None if there is no such entry, or if it is only a later part of a long advance."""
    entry = Entry.objects.filter(pk=row_id(campaign_id, number), continues=False).only("command").first()
    if not entry:
        return None
    fields = msgspec.json.decode(entry.command)
    fields.pop("revision", None)
    rolls = rolls_of(campaign_id, number)

    # Faces that were typed with the command are among its rolls, and must not be given twice.
    made = {roll_key(roll.key) for roll in rolls}
    unused = {}
    for key, typed in fields.get("dice", {}).items():
        if roll_key(key) not in made:
            unused[key] = typed
    fields["dice"] = unused
    return PastCommand(fields, rolls)
