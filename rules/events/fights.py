"""Events of foes, of saves that a fight calls for, and of conditions with endings of their own."""

from dataclasses import dataclass, field
from typing import Literal

from rules.dice.source import Roll
from rules.events.base import Event, Personal
from rules.state import Tag
from rules.values.limits import Points, Signed, Tally, Time

SaveAim = Literal["damage", "avoid", "end", "concentration"]


@dataclass
class FoesJoined(Event):
    place: str
    foes: list[Tag]
    health: list[Points]  # of each
    dice: list[Roll] = field(default_factory=list)
    health_is: str = "health"  # what the game calls it
    hidden: bool = False

    def people(self) -> list[Tag]:
        return self.foes


@dataclass
class FoesLeft(Event):
    """The fight is over. Those who were kept are plain NPCs from now on."""

    count: Tally
    kept: list[Tag] = field(default_factory=list)

    def people(self) -> list[Tag]:
        return self.kept


@dataclass
class InitiativeRolled(Event):
    name: str
    roll: Roll


@dataclass
class BlowRolled(Event):
    """The dice of a blow that calls for saves. They are rolled once, whoever turns out to take it."""

    total: Tally
    dice: list[Roll]


@dataclass
class SaveMade(Personal):
    """A save against anything but an ailment. The roll says how it went."""

    save: str
    roll: Roll
    aim: SaveAim
    condition: str = ""  # the one to avoid or to end


@dataclass
class BonusRolled(Personal):
    """The dice that a condition adds to a save, or takes from it."""

    condition: str
    amount: Signed
    roll: Roll


@dataclass
class ConditionGiven(Personal):
    """One giving of a condition that ends otherwise than by time alone, or that changes saves (E9)."""

    condition: str
    value: Signed
    has_value: bool = True  # whether `value` is a number to show
    seconds: Time | None = None
    turn_of: str = ""
    turn_at: str = ""
    save_ends: str = ""  # the save
    save_dc: Tally = 0
    held_by: str = ""
    save_bonus: str = ""
    rounds: Tally = 0  # how long it lasts, if that is better said in rounds
