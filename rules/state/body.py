"""What is going on in a character's body, apart from cases."""

from dataclasses import dataclass, field
from typing import Literal

from rules.state.care import Cooldown, Ward
from rules.state.cases import Case, Exposure
from rules.values.limits import Bonus, Count, Number, Tally, Time

Status = Literal["alive", "dying", "stable", "dead"]
RestKind = Literal["short", "long", "day"]
TurnEdge = Literal["start", "end"]
BodyPart = Literal["head", "torso", "arm", "leg"]


@dataclass(slots=True)
class Bleed:
    """Bleeding, or persistent damage of another type (F7)."""

    damage: str
    due: Time
    type: str = "bleed"
    dc: Count | None = None
    case: Number | None = None  # whose stage began it


@dataclass(slots=True)
class TurnEnding:
    """Ends an effect as someone's next turn starts, or as it ends (E9)."""

    place: str  # its name in the fight's order
    at: TurnEdge
    round_of: Time  # when the round of that turn begins; should the place be gone, the effect ends with that round
    begun: bool = False  # that turn is under way


@dataclass(slots=True)
class SaveEnding:
    """Ends an effect on a successful save, tried at the end of each of its bearer's turns (E9)."""

    dc: Count
    save: str
    due: Time


EffectKind = Literal["condition", "save_bonus", "save_advantage", "fast_healing", "ward", "temp_health"]


@dataclass(slots=True)
class Effect:
    """One giving of a condition, or of some other help or harm. The first of its endings to come ends it (D4, E9)."""

    number: Number
    kind: EffectKind
    value: Bonus
    until: Time | None  # None if it has no duration
    condition: str = ""  # for a ward or temporary health, what gave it
    due: Time | None = None  # fast healing's next round
    ward: Ward | None = None
    until_healed: bool = False
    # The place in a fight during whose turn it began. That place's turns then count its rounds, and not the clock.
    counted_from: str | None = None
    turn_ending: TurnEnding | None = None
    save_ending: SaveEnding | None = None
    held_by: Number | None = None  # the character who concentrates on it (G9)
    save_bonus: str = ""  # what a condition adds to every save, such as "2" or "-1d4"


@dataclass(slots=True)
class Concentration:
    """What someone who is concentrating has their mind on (G9)."""

    spell: str = ""  # in the GM's words, if they named it
    condition: str = ""  # the one that they hold
    bearers: list[Number] = field(default_factory=list)  # and on whom


@dataclass(slots=True)
class Foe:
    """What marks an NPC whom a fight's order made, for as long as that fight lasts (E8)."""

    place: str  # the name that they share with their fellows: "Ghoul" for Ghoul 2
    venom: Number | None = None  # the ailment that their blows carry
    kind: str = ""  # the name that they were made under: "Ghoul", even if their place is "Ghoul (2)"
    health_dice: str = ""  # if their health was rolled
    kept: bool = False  # the GM wants them to stay, however the fight ends
    saves_given: list[str] = field(default_factory=list)  # for any other, +0 only means that nobody has said


@dataclass(slots=True)
class BorneInjury:
    """An injury that someone has. Its name, part and conditions are those of its entry in the library (W2, W3)."""

    injury: Number
    since: Time
    dressed: bool = False
    festers_at: Time | None = None  # the end of its next full day undressed
    mends_at: Time | None = None
    scarless: bool = False  # surgery went so well that it will leave no scar


@dataclass(slots=True)
class Scar:
    """What a mended injury left (W6)."""

    text: str
    part: BodyPart


@dataclass(slots=True)
class Rest:
    """A rest that is under way."""

    kind: RestKind
    started: Time
    ends: Time
    extra_levels: Tally = 0  # of Exhaustion, which Treat Exhaustion has won (T3)
    wasted: bool = False  # a botched Treat Exhaustion spoilt it
    spends: Count = 0  # the most Hit Dice that they spend at its end (G4)
    thrifty: bool = False  # and none that would mostly be wasted (G7)


@dataclass(slots=True)
class Harm:
    """A cause of damage, kept for Forensics."""

    cause: str
    time: int  # a body may have died before the campaign began
    type: str = ""  # of the blow's largest part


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
