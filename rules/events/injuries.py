"""Events of injuries. Each names the injury as the library did at the time."""

from dataclasses import dataclass, field
from typing import Literal

from rules.dice.source import Roll
from rules.events.base import Personal
from rules.values.limits import Time

InjuryEnding = Literal["mended", "remedy", "ended"]


@dataclass
class Injured(Personal):
    injury: str
    grave: bool
    roll: Roll | None = None  # the draw


@dataclass
class InjuryMending(Personal):
    """It has been dressed, or a surgeon has set it to mend."""

    injury: str
    mends_at: Time | None  # None if it never mends by itself
    dice: list[Roll] = field(default_factory=list)
    by_surgery: bool = False


@dataclass
class InjuryFestered(Personal):
    """The exposure follows as events of its own."""

    injury: str


@dataclass
class InjuryEnded(Personal):
    injury: str
    how: InjuryEnding
    scar: str = ""
