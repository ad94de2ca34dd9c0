"""A character, and all that is going on with them. Times are seconds from the campaign's start.

These classes are stored, in rows and in the journal: a new field needs a default, and none may be renamed.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, Literal

from rules.findings import Finding
from rules.values.fields import MOST_HEALTH
from rules.values.limits import Between, Bonus, Count, Number, Points, Score, Tally, Time

Status = Literal["alive", "dying", "stable", "dead"]
Ending = Literal["cured", "ran_its_course", "recovered", "died", "ended"]
RestKind = Literal["short", "long", "day"]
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
class Cooldown:
    """Held by the patient. It binds the healer who tried, or everyone."""

    action: str
    healer: Number
    since: Time
    until: Time | None = None
    everyone: bool = False
    case: Number | None = None
    lifted_by: Literal["time", "save", "interval"] = "time"
    power: Number | None = None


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
    left: Points
    max: Points | None = None
    refills: str | None = None  # "long_rest", "short_rest", or the length of time in which one comes back
    due: Time | None = None


@dataclass(slots=True)
class Ward:
    """R4."""

    against: list[str]
    bonus: Bonus = 0
    advantage: Annotated[int, Between(-99, 99)] = 0
    type: str = ""
    save: str | None = None
    source: str = ""  # the remedy that gave it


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
    assurance: bool = False
    risky_surgery: bool = False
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
    amount: Points | None = None  # for a remedy that heals point for point
    by_the_gm: bool = False  # R6: a remedy with no user


@dataclass(slots=True)
class Exposure:
    ailment: Number
    vector: str
    due: Time
    group: str = ""
    hidden: bool = False  # so is a case that it brings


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


@dataclass(slots=True)
class Span:
    """How many of a group had one standing, or showed the same symptoms, from one time until another."""

    words: list[str]
    since: Time
    until: Time | None
    count: Tally


@dataclass(frozen=True, slots=True)
class Tag:
    """Who or what an event is about, under the name it had then."""

    number: Number
    name: str


shared_tag = lru_cache(maxsize=32_768)(Tag)  # every event has one or two, and a frozen class is slow to make


@dataclass(slots=True)
class Character:
    number: Number  # rises with each addition, so the lowest is the oldest
    name: str
    max_health: Annotated[int, Between(1, MOST_HEALTH)]
    medicine_ranks: Score = 0
    medicine_bonus: Bonus | None = None  # None follows the rule set's default
    lore_bonus: Bonus = 0
    fortitude: Bonus = 0
    reflex: Bonus = 0
    will: Bonus = 0
    physical: Score = 3
    mental: Score = 3
    social: Score = 3
    spiritual_awareness: Score = 0
    sup: Points = 0
    exhaustion: Count = 0
    level: Annotated[int, Between(-1, 99)] = 1
    constitution: Bonus = 0
    equipment: list[str] = field(default_factory=list)
    powers: list[str] = field(default_factory=list)
    feats: list[str] = field(default_factory=list)
    precautions: dict[str, Score] = field(default_factory=dict)
    groups: list[str] = field(default_factory=list)
    npc: bool = False
    own_dice: bool = False
    temp_health: Points = 0
    shown: bool = False  # an NPC whom the players can see
    own: dict[str, int | dict[str, int]] = field(default_factory=dict)  # the fields that only their rule set has
    remedies: list[Held] = field(default_factory=list)
    stocks: dict[str, Stock] = field(default_factory=dict)
    wards: list[Ward] = field(default_factory=list)  # those that last for good; the others are effects
    resistances: dict[str, Points] = field(default_factory=dict)  # by type of damage (E5)
    weaknesses: dict[str, Points] = field(default_factory=dict)
    immunities: list[str] = field(default_factory=list)
    heroic: bool = False  # an NPC who falls as a player character does
    clues: list[Clue] = field(default_factory=list)
    false_clue: str = ""
    crowd: str = ""
    benched_at: Time | None = None

    status: Status = "alive"
    wound_damage: Points = 0
    ailment_damage: Points = 0
    wound_penalties: Count = 0
    penalty_offer: Points = 0  # H5: points lost, for which the GM may roll
    drained_health: Points = 0
    dying: Score = 0
    dying_due: Time | None = None
    worsening: bool = False  # H3: bleeding or an ailment did damage this round
    healing_due: Time | None = None
    wounded_due: Time | None = None
    frightened_due: Time | None = None
    stunned_due: Time | None = None
    wakes_at: Time | None = None  # for someone Stable
    last_breath: LastBreath | None = None
    hungry: bool = False  # J1: they could not pay for the day
    rested_at: Time | None = None  # when their last short rest ended
    knows_in: list[tuple[Number, str]] = field(default_factory=list)  # J4: an ailment, and a group's key
    turn_until: Time | None = None  # C8: they have played the round that ends then
    bedtime: Time | None = None  # C9: when they next try to begin the long rest that Camp owes them
    short_rests: Count = 0
    died_of: Harm | None = None
    harms: list[Harm] = field(default_factory=list)
    conditions: dict[str, Count] = field(default_factory=dict)
    bleeds: list[Bleed] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    rest: Rest | None = None
    orders: list[Order] = field(default_factory=list)
    full_hour: Treatment | None = None  # F1: the success that the healer may go on with
    findings: list[Finding | str] = field(default_factory=list)  # 1.0.0 stored sentences
    known_entries: list[Number] = field(default_factory=list)  # ailments recalled by Lore
    past_cases: list[PastCase] = field(default_factory=list)
    spared_until: dict[Number, Time] = field(default_factory=dict)  # X2, by ailment
    immune_until: dict[Number, Time] = field(default_factory=dict)  # X6, by ailment
    joined: dict[str, Time] = field(default_factory=dict)  # when, by the group's key; from the start if left out
    revivals: list[tuple[Time, Time]] = field(default_factory=list)  # when they died, and when they came back

    cases: list[Case] = field(default_factory=list)
    cooldowns: list[Cooldown] = field(default_factory=list)
    exposures: list[Exposure] = field(default_factory=list)
    treatment: Treatment | None = None

    @property
    def tag(self) -> Tag:
        return shared_tag(self.number, self.name)

    @property
    def full_health(self) -> int:
        """The maximum as it now is, after Drained."""
        return self.max_health - self.drained_health

    @property
    def health(self) -> int:
        return self.max_health - self.drained_health - self.wound_damage - self.ailment_damage

    @property
    def dead(self) -> bool:
        return self.status == "dead"

    @property
    def benched(self) -> bool:
        return self.benched_at is not None

    @property
    def hurt(self) -> bool:
        return bool(self.wound_damage or self.ailment_damage)

    @property
    def bleeding(self) -> Bleed | None:
        return next((bleed for bleed in self.bleeds if bleed.type == "bleed"), None)

    @property
    def all_held(self) -> list[Held]:
        """With the terms of the remedy that they are giving."""
        return [*self.remedies, self.treatment.held] if self.treatment and self.treatment.held else self.remedies

    def case_of(self, ailment: int | None) -> Case | None:
        for case in self.cases:
            if case.ailment == ailment:
                return case
        return None
