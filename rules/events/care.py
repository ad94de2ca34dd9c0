"""Events of treatments, and of what they use up."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from rules.dice.source import Roll
from rules.events.base import Event, Personal
from rules.events.campaign import Halt
from rules.findings import Finding
from rules.state import Status, Tag
from rules.values.limits import Between, Count, Number, Points, Score, Signed, Tally, Time

Interruption = Literal["cancelled", "healer_down", "patient_gone", "case_ended"]
Goal = Literal["safe", "healed", "well"]  # of Patch up: out of danger, wounds healed, or until well


@dataclass
class OfTreatment(Personal):
    """`who` is the healer."""

    action: str
    patients: list[Tag]
    subject: str  # the ailment's or power's name, if there is one
    group: str = field(default="", kw_only=True)  # for a dose of a whole group, whose start names no patient

    def people(self) -> list[Tag]:
        return [self.who, *self.patients]


@dataclass
class TreatmentBegan(OfTreatment):
    ends: Time


@dataclass
class TreatmentDropped(OfTreatment):
    why: Interruption


@dataclass
class Treated(OfTreatment):
    roll: Roll | None
    cases: list[Number] = field(default_factory=list)
    secret: bool = False
    by_the_gm: bool = False  # a remedy with no user, so `who` is only its first patient
    rank: Score | None = None
    rank_is: str = "rank"  # what the game calls it


@dataclass
class Overridden(Personal):
    """`text` is the refusal that the GM set aside, and may hold secrets."""

    text: str


@dataclass
class FeatSpent(Personal):
    """A use that comes back only after a time (F2)."""

    feat: str
    until: Time


@dataclass
class StockChanged(Personal):
    stock: str
    by: Signed
    left: Points | None  # None when the stock is taken off the sheet
    why: Literal["set", "spent", "refilled", "brewed"] = "set"


@dataclass
class RemedyHeld(Personal):
    remedy: str
    rank: Score | None  # None for a remedy that has no ranks
    held: bool = True
    rank_is: str = "rank"  # what the game calls it


@dataclass
class SupSpent(Personal):
    amount: Signed


@dataclass
class Learned(Personal):
    finding: Finding | None  # None when they learned nothing


@dataclass
class PatchedUp(Personal):
    """How a patient is when Patch up ends. It names their cases, so it holds secrets."""

    status: Status
    health_left: Points
    max_health: Points
    health_is: str  # what the game calls it
    wound_penalties: Count
    exhaustion: Count
    ailments: list[str]
    mending: list[str]  # their grave injuries that are
    undressed: list[str]
    conditions: dict[str, Count] = field(default_factory=dict)  # those that only the GM ends


@dataclass
class PatchUpEnded(Event):
    goal: Goal
    halt: Halt | None  # why it fell short of that
    time_left: Time  # of its limit
    sup: Tally  # what it spent
    stocks: dict[str, Tally]


@dataclass
class OrderChanged(Personal):
    action: str
    group: str
    per_day: Annotated[int, Between(1, 10_000)] | None  # None when it ends
