"""Events of treatments, and of what they use up."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from rules.dice.source import Roll
from rules.events.base import Personal
from rules.findings import Finding
from rules.state import Tag
from rules.values.limits import Between, Number, Points, Score, Signed, Time

Interruption = Literal["cancelled", "healer_down", "patient_gone", "case_ended"]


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
    why: Literal["set", "spent", "refilled"] = "set"


@dataclass
class RemedyHeld(Personal):
    remedy: str
    rank: Score | None  # None for a remedy that has no ranks
    held: bool = True


@dataclass
class SupSpent(Personal):
    amount: Signed


@dataclass
class Learned(Personal):
    finding: Finding | None  # None when they learned nothing


@dataclass
class OrderChanged(Personal):
    action: str
    group: str
    per_day: Annotated[int, Between(1, 10_000)] | None  # None when it ends
