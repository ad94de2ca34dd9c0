"""What the whole table is in the middle of: a fight, a journey, or both, and what it remembers of past fights.

These classes are stored: a new field needs a default, and none may be renamed.
"""

from dataclasses import dataclass, field
from typing import Literal

from rules.values.limits import Bonus, Count, Number, Points, Tally, Time
from rules.values.names import name_key


@dataclass(slots=True)
class Place:
    """One name in a fight's order: a character, some foes, or a bare name that only holds a place."""

    name: str
    number: Number | None = None  # the character's; None for foes and for a bare name
    initiative: Bonus | None = None
    foes: list[Number] = field(default_factory=list)  # they share its turn, and roll in this order (E8)
    delayed: bool = False  # its turn's start and end have been rolled in this round, and it is still to act (E7)

    @property
    def members(self) -> list[int]:
        """The numbers of the characters whose turn this is. A bare name has none."""
        if self.number is not None:
            return [self.number]
        return self.foes


@dataclass(slots=True)
class Fight:
    order: list[Place]
    turn: Count = 0  # an index into the order
    round: Tally = 1
    bearers: list[Number] = field(default_factory=list)  # those who have been given effects that its turns count

    @property
    def current(self) -> Place:
        return self.order[self.turn]

    def index_of(self, number: int) -> int | None:
        """Where this character is in the order, alone or among foes."""
        for index, place in enumerate(self.order):
            if place.number == number or number in place.foes:
                return index
        return None

    def index_named(self, name: str) -> int | None:
        wanted = name_key(name)
        for index, place in enumerate(self.order):
            if name_key(place.name) == wanted:
                return index
        return None

    def put_before_the_turn(self, number: int) -> bool:
        """Moves someone who fell to just before the present turn, and says whether that was a move (E4)."""
        index = self.index_of(number)
        if index is None or index in (self.turn, self.turn - 1):
            return False
        if len(self.order[index].members) > 1:
            return False  # their fellows would lose a turn
        current = self.current
        place = self.order.pop(index)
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
    barred_switches: list[str] = field(default_factory=list)  # those that its Patch up may not use


@dataclass(slots=True)
class OwnCondition:
    """A condition whose name the GM made up, with how it was last given."""

    name: str
    duration: str | None = None
    until: Literal["start", "end"] | None = None  # of someone's next turn
    save: tuple[Count, str] | None = None  # the DC and the save that avoid it
    save_ends: tuple[Count, str] | None = None
    held: bool = False
    save_bonus: str = ""


@dataclass(slots=True)
class Underway:
    fight: Fight | None = None
    journey: Journey | None = None
    # What fights leave behind.
    own_conditions: list[OwnCondition] = field(default_factory=list)  # the latest given is last
    unseen_foes: list[str] = field(default_factory=list)  # those who left while hidden, and stay a secret (J3)
    shown_groups: list[str] = field(default_factory=list)  # the groups whose numbers the players see (M7)

    def place_named(self, name: str) -> Place | None:
        """In the fight's order, if there is a fight."""
        if self.fight is None:
            return None
        index = self.fight.index_named(name)
        if index is None:
            return None
        return self.fight.order[index]
