"""Events of health, dying, conditions and rests."""

from dataclasses import dataclass
from typing import Literal

from rules.dice.source import Roll
from rules.events.base import Personal
from rules.library import DamageKind
from rules.state import RestKind, Status, Ward
from rules.values.limits import Count, Number, Points, Score, Signed, Tally, Time

Lasting = Literal["sleep", "immunity", "renewal"]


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
        if self.immune:
            return 0
        return self.amount + self.weakness - self.resistance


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
    unexplained: bool = False  # nobody named a cause
    parts: list[Part] | None = None  # if any has a type or was changed; `amount` is what they came to
    more_rolls: list[Roll] | None = None
    nonlethal: bool = False
    saved: bool = False  # so the blow was halved


@dataclass
class Healed(Personal):
    amount: Signed
    damage: DamageKind
    cause: str
    health: Points
    roll: Roll | None = None
    by_itself: bool = False  # by time or rest, not by anyone's doing
    blocked: bool = False  # an ailment kept it from working (S9)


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
    """A reminder to save, in journals from before that save was rolled."""

    dc: Count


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
    has_value: bool = True  # whether `value` is a number to show


@dataclass
class EffectChanged(Personal):
    effect: str
    condition: str
    value: Signed
    until: Time | None  # None when it ends
    has_value: bool = True  # whether `value` is a number to show
    rounds: Tally = 0  # how long it lasts, if that is better said in rounds


@dataclass
class RestChanged(Personal):
    rest: RestKind
    how: Literal["began", "finished", "wasted", "broken"]


@dataclass
class TempHealthGiven(Personal):
    amount: Tally
    now: Points  # the higher of old and new
    roll: Roll | None = None


@dataclass
class WardGiven(Personal):
    ward: Ward
    until: Time | None
