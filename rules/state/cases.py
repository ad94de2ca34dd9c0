"""A character's cases and exposures, and what they have found out about ailments."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from rules.values.limits import Between, Count, Number, Points, Tally, Time

Ending = Literal["cured", "ran_its_course", "recovered", "died", "ended"]
# How a case began: by the GM's say or one exposure, from a carrier, or in someone who stayed exposed to a source.
Origin = Literal["given", "carrier", "source"]
Shown = list[tuple[Time, list[str]]]  # each change of a case's symptoms: when, and to what


@dataclass(slots=True)
class Mistake:
    """One character takes a case for another ailment (M2)."""

    who: Number
    ailment: Number  # the false one
    told: bool = False  # they have it from someone else, and not from a diagnosis of their own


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
    ends: Time | None = None  # when its duration runs out
    half_won: bool = False  # the first of the two successes that a virulent ailment takes
    help: Annotated[int, Between(0, 2000)] = 0  # held for the next save
    harm: Annotated[int, Between(0, 2000)] = 0
    skip_next: bool = False  # Treat Disease has won it an interval with no roll
    sure_help: bool = False  # a success on the save that the help is held for is critical
    successes: Count = 0  # on a simple ailment's repeats
    failed_by_5: bool = False  # the save that began it
    drained: Points = 0  # taken off the maximum health
    cure_hits: Count = 0
    lifted: list[str] = field(default_factory=list)  # conditions that were taken off for this stage or interval
    eased: dict[str, Count] = field(default_factory=dict)  # and by how much a remedy has lowered others
    lowered_by: list[Number] = field(default_factory=list)  # the remedies that have lowered its stage
    diagnosed_by: list[Number] = field(default_factory=list)
    told: list[Number] = field(default_factory=list)
    revealed: bool = False
    hidden: bool = False
    notes: str = ""
    # None if it is older than this field. The odds tell futures apart by `repr`, and the past makes no difference.
    shown: Shown | None = field(default=None, repr=False)
    put_back_at: Time | None = field(default=None, repr=False)  # in a fight, the last round that put its end back
    held_damage: Points = 0  # dealt by a case whose own damage can't be healed
    held_persistent: Points = 0  # and by the persistent damage that its stages began, which is always wound damage
    knocked_out: bool = False  # a stage left the patient unconscious, which outlasts the stage
    # Conditions that end before the case does. Each of `fading` ends so many seconds after `fades_at`, so that
    # moving that one timer moves them all.
    fades_at: Time | None = None
    fading: dict[str, Time] = field(default_factory=dict)
    faded: list[str] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)
    vain_hits: Count = 0  # toward the cure of an ailment that it is only mistaken for
    origin: Origin = field(default="given", repr=False)
    head_start: Time = field(default=0, repr=False)  # how long it had run already when the GM began it (M6)

    def known_to(self, character: int) -> bool:
        """Whether they know what it truly is."""
        return self.revealed or character in self.diagnosed_by or character in self.told

    def mistake_of(self, character: int) -> Mistake | None:
        return _mistake_of(self.mistakes, character)

    def believed_by(self, character: int) -> int | None:
        """The ailment that they take it for, rightly or not. None if they have no name for it."""
        return _believed_by(self, character)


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
    mistakes: list[Mistake] = field(default_factory=list)
    at_death: Case | None = None  # as it stood when the patient died, in case they are brought back (G8)
    origin: Origin = "given"
    head_start: Time = 0

    def known_to(self, character: int) -> bool:
        """Whether they know what it truly was."""
        return self.revealed or character in self.known_by

    def believed_by(self, character: int) -> int | None:
        """The ailment that they take it for, rightly or not. None if they have no name for it."""
        return _believed_by(self, character)


def _mistake_of(mistakes: list[Mistake], character: int) -> Mistake | None:
    for mistake in mistakes:
        if mistake.who == character:
            return mistake
    return None


def _believed_by(case: Case | PastCase, character: int) -> int | None:
    if case.known_to(character):
        return case.ailment
    mistake = _mistake_of(case.mistakes, character)
    if mistake:
        return mistake.ailment
    return None


@dataclass(slots=True)
class KnownClue:
    """A clue that a character has, in the words that they were given (M1)."""

    text: str
    ailment: Number
    time: Time = 0
    patient: Number | None = None  # on whom it was found
    group: str = ""  # and where that patient belonged


@dataclass(slots=True)
class Exposure:
    """Someone stays exposed to an ailment, and rolls again each interval."""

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
