"""What the whole table is in the middle of: a fight, a journey, or both.

These classes are stored: a new field needs a default, and none may be renamed.
"""

from dataclasses import dataclass, field
from typing import Literal

from rules.values.limits import Bonus, Count, Number, Points, Tally, Time


@dataclass(slots=True)
class Place:
    """One name in a fight's order. Without a number it only holds a place."""

    name: str
    number: Number | None = None
    initiative: Bonus | None = None


@dataclass(slots=True)
class Fight:
    order: list[Place]
    turn: Count = 0  # an index into the order
    round: Tally = 1

    @property
    def current(self) -> Place:
        return self.order[self.turn]

    def index_of(self, number: int) -> int | None:
        return next((index for index, place in enumerate(self.order) if place.number == number), None)

    def put_before_the_turn(self, number: int) -> bool:
        """E4. Says whether they moved."""
        index = self.index_of(number)
        if index is None or index in (self.turn, self.turn - 1):
            return False
        current, place = self.current, self.order.pop(index)
        self.turn = self.order.index(current)
        self.order.insert(self.turn, place)
        self.turn += 1
        return True


@dataclass(slots=True)
class Journey:
    days: Count
    travellers: list[Number]
    cost: dict[str, Points] = field(default_factory=dict)
    patch_up: bool = False
    done: Count = 0
    leg: Literal["morning", "road", "camp"] = "morning"
    dawn: Time = 0  # the one that this day goes on to
    hungry_days: dict[Number, Count] = field(default_factory=dict)
    hazards: list[Number] = field(default_factory=list)  # ailments, each faced once a day
    stops_if_worse: bool = False
    risky_surgery: bool = False


@dataclass(slots=True)
class Underway:
    fight: Fight | None = None
    journey: Journey | None = None
