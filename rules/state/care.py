"""What a character carries, and the treatments that they give or wait for."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from rules.values.limits import Between, Bonus, Count, Number, Points, Score, Tally, Time


@dataclass(slots=True)
class Cooldown:
    """Held by the patient. It binds the healer who tried, or everyone."""

    action: str
    healer: Number
    since: Time
    until: Time | None = None
    everyone: bool = False
    case: Number | None = None
    lifted_by: Literal["time", "save", "interval"] = "time"
    power: Number | None = None  # the power or the remedy that it is for
    injury: Number | None = None  # the library's entry of the injury that it is for


@dataclass(slots=True)
class Held:
    """A remedy as one character holds it, at one rank (R6)."""

    remedy: Number
    rank: Score = 1
    mod: Bonus = 0
    stock: str | None = None  # None if it costs nothing
    cost: Points = 1
    heals: str | None = None  # dice of their own
    per_rank: str | None = None


@dataclass(slots=True)
class Stock:
    """A named count, such as potions or spell slots (R6)."""

    left: Points
    max: Points | None = None
    refills: str | None = None  # "long_rest", "short_rest", or the length of time in which one comes back
    due: Time | None = None  # when the next one comes back


@dataclass(slots=True)
class Ward:
    """A bonus or Advantage on saves against some ailments (R4)."""

    against: list[str]  # kinds of ailment
    bonus: Bonus = 0
    advantage: Annotated[int, Between(-99, 99)] = 0
    type: str = ""
    save: str | None = None
    source: str = ""  # the remedy that gave it
    ailments: list[str] = field(default_factory=list)  # also against these, by name
    condition: str = ""  # and against whatever can give this


@dataclass(slots=True)
class Treatment:
    """What a healer tries. One that takes time is held by the healer until it ends."""

    action: str
    patients: list[Number] = field(default_factory=list)
    ailment: Number | None = None
    power: Number | None = None  # the power or the remedy
    dc: Count | None = None
    dc_shift: Bonus = 0
    bonus: Bonus = 0
    advantage: Annotated[int, Between(-99, 99)] = 0
    switches: list[str] = field(default_factory=list)  # the names of those that the healer chose
    override: bool = False
    skill: str = "medicine"
    seconds: Time | None = None  # the GM's length, where the action takes one
    sup: Points = 0
    started: Time = 0
    ends: Time = 0
    healing: dict[Number, Tally] = field(default_factory=dict)  # F1: what the full hour gives each patient again
    rank: Score | None = None
    stock: str | None = None  # the one that must pay for a remedy, where that matters; "" for none
    held: Held | None = None  # how a remedy is paid for and rolled, as settled when it began
    choice: str = ""  # the condition, or the type of persistent damage, that it is aimed at
    amount: Points | None = None  # the points of a remedy that heals point for point, or the batches of a brew
    by_the_gm: bool = False  # R6: a remedy with no user
    from_pack: bool = False  # R6: the patient's stock pays for the remedy, as settled when it began
    set_aside: dict[str, Points] = field(default_factory=dict)  # of each stock, to be paid when it ends
    injury: Number | None = None  # the library's entry of the injury that it is aimed at
    group: str = ""  # the group whose members each get a dose (M4)


@dataclass(slots=True)
class Order:
    """A standing order (O4), held by its healer."""

    number: Number
    action: str
    group: str
    per_day: Annotated[int, Between(1, 10_000)]
    day_began: Time
    seen: Tally = 0
    due: Time | None = None
    exposed: bool = False  # J4
