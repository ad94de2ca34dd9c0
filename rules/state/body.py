"""What is going on in a character's body, apart from cases."""

from dataclasses import dataclass
from typing import Literal

from rules.state.care import Cooldown, Ward
from rules.state.cases import Case, Exposure
from rules.values.limits import Bonus, Count, Number, Tally, Time

Status = Literal["alive", "dying", "stable", "dead"]
RestKind = Literal["short", "long", "day"]


@dataclass(slots=True)
class Bleed:
    """Bleeding, or persistent damage of another type (F7)."""

    damage: str
    due: Time
    type: str = "bleed"
    dc: Count | None = None


@dataclass(slots=True)
class Effect:
    """Something that the clock ends (D4, F7)."""

    number: Number
    kind: Literal["condition", "save_bonus", "save_advantage", "fast_healing", "ward", "temp_health"]
    value: Bonus
    until: Time
    condition: str = ""  # for a ward or temporary health, what gave it
    due: Time | None = None  # fast healing's next round
    ward: Ward | None = None
    until_healed: bool = False


@dataclass(slots=True)
class Rest:
    kind: RestKind
    started: Time
    ends: Time
    extra_levels: Tally = 0  # T3
    wasted: bool = False
    spends: Count = 0  # G4: how many Hit Dice, at most
    thrifty: bool = False  # G7: and none that would mostly be wasted


@dataclass(slots=True)
class Harm:
    """A cause of damage, kept for Forensics."""

    cause: str
    time: int  # a body may have died before the campaign began


@dataclass(slots=True)
class Clue:
    """What Forensics finds on a body if its total meets the DC (J3)."""

    dc: Count
    text: str


@dataclass(slots=True)
class LastBreath:
    """What death cleared away, kept for as long as that death can be taken back (F6)."""

    until: Time
    cases: list[Case]
    conditions: dict[str, Count]
    bleeds: list[Bleed]
    effects: list[Effect]
    exposures: list[Exposure]
    cooldowns: list[Cooldown]
