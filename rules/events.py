"""What happened, as typed data that explains itself. Sentences are made from these elsewhere.

Events are stored in the journal: a new field needs a default, and no class or field may be renamed.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal

from rules.dice.source import Roll
from rules.findings import Finding
from rules.library import DamageKind
from rules.state import Ending, RestKind, Span, Status, Tag, Ward
from rules.values.limits import Between, Count, Number, Points, Score, Signed, Tally, Time

Lasting = Literal["sleep", "immunity", "renewal"]
Halt = Literal["dying", "symptoms", "rolls", "asked", "gave_up", "note", "worse"]
Interruption = Literal["cancelled", "healer_down", "patient_gone", "case_ended"]

KINDS: dict[str, type["Event"]] = {}


@dataclass
class Event:
    kind: ClassVar[str]

    time: Time = field(default=0, kw_only=True)

    def __init_subclass__(cls) -> None:
        cls.kind = re.sub(r"(?<!^)([A-Z])", r"_\1", cls.__name__).lower()
        KINDS[cls.kind] = cls

    def people(self) -> list[Tag]:
        """The characters in whose history this belongs."""
        return []

    def rolls(self) -> Iterator[Roll]:
        for value in vars(self).values():
            if isinstance(value, Roll):
                yield value
            elif isinstance(value, list):
                yield from (item for item in value if isinstance(item, Roll))


@dataclass
class TimePassed(Event):
    seconds: Time
    halt: Halt | None = None


@dataclass
class CampaignChanged(Event):
    """The GM changed the library, the settings or a whole crowd."""

    text: str


@dataclass
class MembersLeft(Event):
    """They left a group or the campaign. This keeps their part in the group's history."""

    group: str
    count: Tally
    standings: list[Span] = field(default_factory=list)
    symptoms: list[Span] = field(default_factory=list)
    disbanded: bool = False  # all were removed, so a later group of this name starts afresh


@dataclass
class FightChanged(Event):
    how: Literal["began", "reordered", "ended"]
    order: list[str]


@dataclass
class TurnBegan(Event):
    name: str
    round: Tally


@dataclass
class ScheduleCame(Event):
    """A scheduled item's time came (J2). All of this is the GM's secret."""

    name: str
    note: str = ""
    command: str = ""  # its title
    refusal: str = ""


@dataclass
class Personal(Event):
    who: Tag

    def people(self) -> list[Tag]:
        return [self.who]


@dataclass
class Joined(Personal):
    health: Points


@dataclass
class Corrected(Personal):
    """The GM changed something by hand (C6). `text` may hold secrets."""

    text: str
    health: Points


@dataclass(slots=True)
class Part:
    """Of a blow: so much of one type, and what the patient's sheet made of it (E5)."""

    amount: Tally
    type: str = ""
    immune: bool = False
    weakness: Tally = 0  # what it added
    resistance: Tally = 0  # and took off

    @property
    def taken(self) -> int:
        return 0 if self.immune else self.amount + self.weakness - self.resistance


@dataclass
class Hurt(Personal):
    amount: Signed
    damage: DamageKind
    cause: str
    health: Points
    roll: Roll | None = None
    case: Number | None = None  # if a case dealt it, `cause` is the ailment's name
    lost: Tally = 0  # of the amount, what came off health
    absorbed: Tally = 0  # and off temporary HP
    critical: bool = False
    unexplained: bool | None = None  # nobody named a cause; 1.0.0 did not say
    parts: list[Part] | None = None  # if any has a type or was changed; `amount` is what they came to
    more_rolls: list[Roll] | None = None
    nonlethal: bool = False


@dataclass
class Healed(Personal):
    amount: Signed
    damage: DamageKind
    cause: str
    health: Points
    roll: Roll | None = None
    by_itself: bool | None = None  # by time or rest, not by anyone's doing; 1.0.0 did not say
    blocked: bool = False  # S9


@dataclass
class PenaltyRolled(Personal):
    penalty: Roll
    soak: Roll
    gained: bool


@dataclass
class PenaltiesHealed(Personal):
    amount: Signed


@dataclass
class StatusChanged(Personal):
    status: Status
    dying: Score = 0  # for a death, the value that killed, if one did
    was: Status = "alive"
    seconds_to_live: Time | None = None
    has_value: bool = True  # whether `dying` is a number to show


@dataclass
class DeathSavesChanged(Personal):
    successes: Score
    failures: Score


@dataclass
class LengthRolled(Personal):
    """How long something lasts, where no other event holds those dice."""

    what: Lasting
    seconds: Time
    dice: list[Roll]
    ailment: str = ""


@dataclass
class ConcentrationAtRisk(Personal):
    dc: Count


@dataclass
class WentHungry(Personal):
    lacking: list[str]


@dataclass
class Travelled(Personal):
    """One traveller's line at the end of a journey."""

    days: Count
    hungry_days: Count
    health: Points
    max_health: Points
    exhaustion: Count
    left: dict[str, Tally]  # of what the days cost
    dead: bool = False


@dataclass
class FlatChecked(Personal):
    against: str  # "dying", "death", "rest", "sickened", or a type of persistent damage
    roll: Roll


@dataclass
class BleedChanged(Personal):
    type: str
    damage: str | None  # None when it ends


@dataclass
class ConditionChanged(Personal):
    condition: str
    value: Signed
    case: Number | None = None


@dataclass
class EffectChanged(Personal):
    effect: str
    condition: str
    value: Signed
    until: Time | None  # None when it ends


@dataclass
class RestChanged(Personal):
    rest: RestKind
    how: Literal["began", "finished", "wasted", "broken"]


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


@dataclass
class HelpHeld(OfCase):
    amount: Signed  # levels of Advantage, or a bonus in a rule set without them; harm is negative
    levels: bool


@dataclass
class CureAdvanced(OfCase):
    hits: Tally
    needed: Tally


@dataclass
class Diagnosed(OfCase):
    healer: Tag
    told_by: Tag | None = None

    def people(self) -> list[Tag]:
        return [self.who, self.healer]


@dataclass
class OfTreatment(Personal):
    """`who` is the healer."""

    action: str
    patients: list[Tag]
    subject: str  # the ailment's or power's name, if there is one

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
class TempHealthGiven(Personal):
    amount: Tally
    now: Points  # the higher of old and new
    roll: Roll | None = None


@dataclass
class WardGiven(Personal):
    ward: Ward
    until: Time | None


@dataclass
class SupSpent(Personal):
    amount: Signed


@dataclass
class Learned(Personal):
    finding: Finding | str | None  # None when they learned nothing; 1.0.0 stored a sentence


@dataclass
class OrderChanged(Personal):
    action: str
    group: str
    per_day: Annotated[int, Between(1, 10_000)] | None  # None when it ends
