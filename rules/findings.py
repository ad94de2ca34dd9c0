"""What Forensics and Lore tell (T7), as facts.

A finding never changes after it is made: what a player may read of it is settled then (J3).

These classes are stored: a new field needs a default, and none may be renamed.
"""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Person:
    """Under the name that they had then."""

    number: int
    name: str
    hidden: bool = False  # the players could not see them then, so a player's finding leaves them unnamed


@dataclass(frozen=True, slots=True)
class Withheld:
    """A cause of damage that a finding left out, since it names a hidden NPC. Only the GM reads it."""

    patient: Person
    cause: str


@dataclass(frozen=True, slots=True)
class Cause:
    what: str | None  # None for a case that the examiner has not diagnosed
    time: int | None = None  # told on a critical success
    date: str = ""  # that time, as the calendar read then


@dataclass(frozen=True, slots=True)
class Body:
    who: Person
    died_of: Cause | None = None
    hurt_by: list[Cause] = field(default_factory=list)
    clues: list[str] = field(default_factory=list)
    only_clues: bool = False  # the check told nothing of the cause
    injuries: list[str] = field(default_factory=list)
    scars: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Ratings:
    mortality: int
    transmission: int
    vectors: list[str]
    difficulty: int
    interval: str
    max_intervals: int
    curable: bool


@dataclass(frozen=True, slots=True)
class Stages:
    dc: int
    save: str
    count: int


@dataclass(frozen=True, slots=True)
class Recalled:
    """A library entry, as it stood then."""

    name: str
    kind: str
    symptoms: list[str]
    needs: str | None
    ratings: Ratings | None = None
    stages: Stages | None = None  # with a count of 0 for a simple ailment


@dataclass(frozen=True, slots=True)
class Finding:
    """One with no body, entry or text is the answer to a question of lore, which the GM gives aloud."""

    body: Body | None = None
    recalled: Recalled | None = None
    text: str = ""  # a finding that is only words
    withheld: list[Withheld] = field(default_factory=list)
