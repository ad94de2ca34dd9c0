"""A campaign's entries, and finding one by its name."""

from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from rules.library.creatures import Creature, PreparedFight
from rules.library.forms import Ailment
from rules.library.injuries import Injury
from rules.library.powers import Power
from rules.library.remedies import Remedy
from rules.library.scheduled import Scheduled
from rules.refusal import invalid
from rules.values.fields import Schema
from rules.values.names import ByName, name_key

Entry = TypeVar("Entry", bound=Ailment | Power | Remedy | Scheduled | Creature | Injury | PreparedFight)


def as_fields(entry: Schema) -> dict[str, Any]:
    """The entry as `add_ailment` or `add_power` takes it."""
    return entry.model_dump(mode="json", by_alias=True)


def number_of(shelf: dict[int, Entry], name: str) -> int | None:
    """The number of the entry of this name, in any letter case."""
    for number, entry in shelf.items():  # a repeating schedule asks every round, nearly always by the exact name
        if entry.name == name:
            return number
    return ByName((entry.name, number) for number, entry in shelf.items()).get(name)


def required_number(shelf: dict[int, Entry], name: str, sort: str) -> int:
    """Refuses a name that the shelf lacks. `sort` is what it holds, and the command's field that names one."""
    number = number_of(shelf, name)
    if number is None:
        raise invalid(f"The library has no {sort} called “{name}”.", sort)
    return number


@dataclass(slots=True)
class Library:
    """Entries by number. Cases hold the number, so an entry can be renamed under them."""

    ailments: dict[int, Ailment] = field(default_factory=dict)
    powers: dict[int, Power] = field(default_factory=dict)
    remedies: dict[int, Remedy] = field(default_factory=dict)  # the GM's own, and starters that they have changed
    scheduled: dict[int, Scheduled] = field(default_factory=dict)  # J2
    creatures: dict[int, Creature] = field(default_factory=dict)
    injuries: dict[int, Injury] = field(default_factory=dict)
    fights: dict[int, PreparedFight] = field(default_factory=dict)

    def copy(self) -> "Library":
        return Library(**{shelf.name: dict(getattr(self, shelf.name)) for shelf in fields(self)})

    def remedies_with(self, starters: dict[int, Remedy]) -> dict[int, Remedy]:
        """An entry of the GM's takes the place of a starter of the same name."""
        own_names = {name_key(power.name) for power in self.powers.values()}
        own_names |= {name_key(remedy.name) for remedy in self.remedies.values()}
        kept = {number: starter for number, starter in starters.items() if name_key(starter.name) not in own_names}
        return kept | self.remedies

    def ailment_number(self, name: str) -> int:
        return required_number(self.ailments, name, "ailment")

    def power_number(self, name: str) -> int:
        return required_number(self.powers, name, "power")

    def creature_number(self, name: str) -> int:
        return required_number(self.creatures, name, "creature")

    def injury_number(self, name: str) -> int:
        return required_number(self.injuries, name, "injury")
