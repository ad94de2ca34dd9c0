"""What every event has."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import ClassVar

from rules.dice.source import Roll
from rules.state import Tag
from rules.values.limits import Time

KINDS: dict[str, type["Event"]] = {}


@dataclass
class Event:
    kind: ClassVar[str]

    time: Time = field(default=0, kw_only=True)

    def __init_subclass__(cls) -> None:
        cls.kind = re.sub(r"(?<!^)([A-Z])", r"_\1", cls.__name__).lower()
        KINDS[cls.kind] = cls

    def people(self) -> list[Tag]:
        """The characters in whose history this belongs."""
        return []

    def rolls(self) -> Iterator[Roll]:
        for value in vars(self).values():
            if isinstance(value, Roll):
                yield value
            elif isinstance(value, list):
                yield from (item for item in value if isinstance(item, Roll))


@dataclass
class Personal(Event):
    who: Tag

    def people(self) -> list[Tag]:
        return [self.who]
