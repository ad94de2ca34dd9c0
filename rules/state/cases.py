"""A character's cases and exposures."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from rules.values.limits import Between, Count, Number, Points, Tally, Time

Ending = Literal["cured", "ran_its_course", "recovered", "died", "ended"]
Shown = list[tuple[Time, list[str]]]  # each change of a case's symptoms: when, and to what


@dataclass(slots=True)
class Case:
    """One character's bout of one ailment."""

    number: Number
    ailment: Number
    began: Time
    due: Time | None = None  # the end of the onset, interval or stage
    onset: bool = False
    intervals: Count = 0  # those that have passed
    stage: Count = 0  # during an onset, the stage to come
    ends: Time | None = None  # S6
    half_won: bool = False  # S4: the first of two successes
    help: Annotated[int, Between(0, 2000)] = 0  # T8
    harm: Annotated[int, Between(0, 2000)] = 0
    skip_next: bool = False  # T4
    sure_help: bool = False  # F10: a success on the save that the help is held for is critical
    successes: Count = 0  # Z3
    failed_by_5: bool = False  # Z1
    drained: Points = 0  # Z3: taken off the maximum health
    cure_hits: Count = 0
    lifted: list[str] = field(default_factory=list)  # conditions that the GM took off for this stage or interval
    eased: dict[str, Count] = field(default_factory=dict)  # and by how much a remedy has lowered others
    lowered_by: list[Number] = field(default_factory=list)  # R3: the remedies that have lowered its stage
    diagnosed_by: list[Number] = field(default_factory=list)
    told: list[Number] = field(default_factory=list)
    revealed: bool = False
    hidden: bool = False
    notes: str = ""
    # None if it is older than this field. The odds tell futures apart by `repr`, and the past makes no difference.
    shown: Shown | None = field(default=None, repr=False)
    put_back_at: Time | None = field(default=None, repr=False)  # E3: the end of the last round that put its end back

    def known_to(self, character: int) -> bool:
        return self.revealed or character in self.diagnosed_by or character in self.told


@dataclass(slots=True)
class PastCase:
    number: Number
    ailment: Number
    began: Time
    ended: Time
    how: Ending
    notes: str = ""
    known_by: list[Number] = field(default_factory=list)
    revealed: bool = False
    hidden: bool = False
    shown: Shown | None = None

    def known_to(self, character: int) -> bool:
        return self.revealed or character in self.known_by


@dataclass(slots=True)
class Exposure:
    ailment: Number
    vector: str
    due: Time
    group: str = ""
    hidden: bool = False  # so is a case that it brings


@dataclass(slots=True)
class Span:
    """How many of a group had one standing, or showed the same symptoms, from one time until another."""

    words: list[str]
    since: Time
    until: Time | None
    count: Tally
