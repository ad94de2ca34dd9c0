"""A campaign's entries, and finding one by its name."""

from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from rules.library.forms import Ailment
from rules.library.powers import Power
from rules.library.remedies import Remedy
from rules.library.scheduled import Scheduled
from rules.refusal import invalid
from rules.values.fields import Schema
from rules.values.names import ByName, name_key

Entry = TypeVar("Entry", bound=Ailment | Power | Remedy | Scheduled)


def as_fields(entry: Schema) -> dict[str, Any]:
    """The entry as `add_ailment` or `add_power` takes it."""
    return entry.model_dump(mode="json", by_alias=True)


def number_of(shelf: dict[int, Entry], name: str) -> int | None:
    for number, entry in shelf.items():  # a repeating schedule asks every round, nearly always by the exact name
        if entry.name == name:
            return number
    return ByName((entry.name, number) for number, entry in shelf.items()).get(name)


@dataclass(slots=True)
class Library:
    """Entries by number. Cases hold the number, so an entry can be renamed under them."""

    ailments: dict[int, Ailment] = field(default_factory=dict)
    powers: dict[int, Power] = field(default_factory=dict)
    remedies: dict[int, Remedy] = field(default_factory=dict)  # the GM's own, and starters that they have changed
    scheduled: dict[int, Scheduled] = field(default_factory=dict)  # J2

    def copy(self) -> "Library":
        return Library(**{shelf.name: dict(getattr(self, shelf.name)) for shelf in fields(self)})

    def remedies_with(self, starters: dict[int, Remedy]) -> dict[int, Remedy]:
        """An entry of the GM's takes the place of a starter of the same name."""
        entries: list[Power | Remedy] = [*self.powers.values(), *self.remedies.values()]
        own = {name_key(one.name) for one in entries}
        return {number: one for number, one in starters.items() if name_key(one.name) not in own} | self.remedies

    def ailment_number(self, name: str) -> int:
        if (number := number_of(self.ailments, name)) is None:
            raise invalid(f"The library has no ailment called “{name}”.", "ailment")
        return number

    def power_number(self, name: str) -> int:
        if (number := number_of(self.powers, name)) is None:
            raise invalid(f"The library has no power called “{name}”.", "power")
        return number
