"""Events of exposures and cases."""

from dataclasses import dataclass, field
from typing import Literal

from rules.dice.source import Roll
from rules.events.base import Event, Personal
from rules.state import Ending, Tag
from rules.values.limits import Count, Signed, Tally, Time


@dataclass
class ExposureChanged(Personal):
    ailment: str
    ongoing: bool


@dataclass
class Exposed(Personal):
    """A pool ailment's Transmission against `roll`, or a save against a staged ailment that one does not yet have."""

    ailment: str
    roll: Roll
    caught: bool
    transmission: Roll | None = None


@dataclass
class Spared(Personal):
    """An exposure or infection that came to nothing without a roll."""

    ailment: str
    why: Literal["has_it", "immune", "rolled_lately", "wrong_vector", "resists"]
    vectors: list[str] = field(default_factory=list)  # those that would have carried it


@dataclass
class OfCase(Personal):
    case: Tag  # the case's number and the ailment's name


@dataclass
class CaseBegan(OfCase):
    onset_ends: Time | None = None
    durations: list[Roll] = field(default_factory=list)


@dataclass
class CaseEnded(OfCase):
    how: Ending


@dataclass
class CaseCorrected(OfCase):
    """The GM changed a case by hand (C6). What is None stayed as it was."""

    intervals: Count | None = None
    stage: Count | None = None
    next_in: Time | None = None  # seconds
    cure_hits: Count | None = None
    successes: Count | None = None
    revealed: bool | None = None
    hidden: bool | None = None
    notes: bool = False  # whether they changed


@dataclass
class SymptomsChanged(OfCase):
    symptoms: list[str]
    hidden: bool = False


@dataclass
class MortalityRolled(OfCase):
    interval: Count | None  # None for Treat Disease's extra save
    mortality: Roll
    save: Roll


@dataclass
class RollSkipped(OfCase):
    interval: Count | None  # None when the skip is won


@dataclass
class Saved(OfCase):
    roll: Roll
    occasion: Literal["stage", "exposure", "extra", "repeat"]


@dataclass
class StageEntered(OfCase):
    stage: Count
    text: str = ""
    durations: list[Roll] = field(default_factory=list)


@dataclass
class TookHold(OfCase):
    """A simple case's effect began."""

    conditions: dict[str, Count]
    until: Time | None
    durations: list[Roll] = field(default_factory=list)
    have_values: bool = True  # whether the conditions have numbers to show


@dataclass
class HelpHeld(OfCase):
    amount: Signed  # levels of Advantage, or a bonus in a rule set without them; harm is negative
    levels: bool


@dataclass
class CureAdvanced(OfCase):
    hits: Tally
    needed: Tally
    in_vain: bool = False  # the healer is mistaken, and these are the false ailment's numbers


@dataclass
class Diagnosed(OfCase):
    healer: Tag
    told_by: Tag | None = None
    mistaken_for: str = ""  # the name of the false ailment, if the diagnosis is wrong

    def people(self) -> list[Tag]:
        return [self.who, self.healer]


@dataclass
class Reminded(OfCase):
    """For the GM alone: a rule of the ailment that Leechbook doesn't run (Z6)."""

    text: str


@dataclass
class CaseResumed(OfCase):
    """Someone who was brought back from the dead has the case again (G8)."""


@dataclass
class TreatedInVain(OfCase):
    """For the GM alone: a mistaken healer's treatment doesn't fit the true ailment (M2)."""

    mistaken_for: str


@dataclass
class ClueLearned(Personal):
    ailment: str
    text: str
    told_by: Tag | None = None


@dataclass
class KnownInGroup(Personal):
    """A healer now knows an ailment in every member of a group who has it (J4)."""

    ailment: str
    group: str


@dataclass
class GroupShown(Event):
    group: str
    shown: bool
