"""A character, and all that is going on with them. Times are seconds from the campaign's start.

These classes are stored, in rows and in the journal: a new field needs a default, and none may be renamed.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

Status = Literal["alive", "dying", "stable", "dead"]
Ending = Literal["cured", "ran_its_course", "recovered", "died", "ended"]
RestKind = Literal["short", "long", "day"]
Shown = list[tuple[int, list[str]]]  # each change of a case's symptoms: when, and to what


@dataclass(slots=True)
class Case:
    """One character's bout of one ailment."""

    number: int
    ailment: int
    began: int
    due: int | None = None  # the end of the onset, interval or stage
    onset: bool = False
    intervals: int = 0  # those that have passed
    stage: int = 0  # during an onset, the stage to come
    ends: int | None = None  # S6
    half_won: bool = False  # S4: the first of two successes
    help: int = 0  # T8
    harm: int = 0
    skip_next: bool = False  # T4
    cure_hits: int = 0
    lifted: list[str] = field(default_factory=list)  # conditions that the GM took off for this stage or interval
    diagnosed_by: list[int] = field(default_factory=list)
    told: list[int] = field(default_factory=list)
    revealed: bool = False
    hidden: bool = False
    notes: str = ""
    # None if it is older than this field. The odds tell futures apart by `repr`, and the past makes no difference.
    shown: Shown | None = field(default=None, repr=False)

    def known_to(self, character: int) -> bool:
        return self.revealed or character in self.diagnosed_by or character in self.told


@dataclass(slots=True)
class PastCase:
    number: int
    ailment: int
    began: int
    ended: int
    how: Ending
    notes: str = ""
    known_by: list[int] = field(default_factory=list)
    revealed: bool = False
    hidden: bool = False
    shown: Shown | None = None

    def known_to(self, character: int) -> bool:
        return self.revealed or character in self.known_by


@dataclass(slots=True)
class Cooldown:
    """Held by the patient. It binds the healer who tried, or everyone."""

    action: str
    healer: int
    since: int
    until: int | None = None
    everyone: bool = False
    case: int | None = None
    lifted_by: Literal["time", "save", "interval"] = "time"
    power: int | None = None


@dataclass(slots=True)
class Treatment:
    """What a healer tries. One that takes time is held by the healer until it ends."""

    action: str
    patients: list[int] = field(default_factory=list)
    ailment: int | None = None
    power: int | None = None
    dc: int | None = None
    dc_shift: int = 0
    bonus: int = 0
    advantage: int = 0
    assurance: bool = False
    risky_surgery: bool = False
    override: bool = False
    skill: str = "medicine"
    seconds: int | None = None  # the GM's length, where the action takes one
    sup: int = 0
    started: int = 0
    ends: int = 0
    healing: dict[int, int] = field(default_factory=dict)  # F1: what the full hour gives each patient again


@dataclass(slots=True)
class Exposure:
    ailment: int
    vector: str
    due: int
    group: str = ""


@dataclass(slots=True)
class Bleed:
    """Bleeding, or persistent damage of another type (F7)."""

    damage: str
    due: int
    type: str = "bleed"
    dc: int | None = None


@dataclass(slots=True)
class Effect:
    """Something that the clock ends (D4, F7)."""

    number: int
    kind: Literal["condition", "save_bonus", "save_advantage", "fast_healing"]
    value: int
    until: int
    condition: str = ""
    due: int | None = None  # fast healing's next round


@dataclass(slots=True)
class Rest:
    kind: RestKind
    started: int
    ends: int
    extra_levels: int = 0  # T3
    wasted: bool = False


@dataclass(slots=True)
class Order:
    """A standing order (O4), held by its healer."""

    number: int
    action: str
    group: str
    per_day: int
    day_began: int
    seen: int = 0
    due: int | None = None


@dataclass(slots=True)
class Harm:
    """A cause of damage, kept for Forensics."""

    cause: str
    time: int


@dataclass(slots=True)
class Span:
    """How many of a group had one standing, or showed the same symptoms, from one time until another."""

    words: list[str]
    since: int
    until: int | None
    count: int


@dataclass(frozen=True, slots=True)
class Tag:
    """Who or what an event is about, under the name it had then."""

    number: int
    name: str


shared_tag = lru_cache(maxsize=32_768)(Tag)  # every event has one or two, and a frozen class is slow to make


@dataclass(slots=True)
class Character:
    number: int  # rises with each addition, so the lowest is the oldest
    name: str
    max_health: int
    medicine_ranks: int = 0
    medicine_bonus: int | None = None  # None follows the rule set's default
    lore_bonus: int = 0
    fortitude: int = 0
    reflex: int = 0
    will: int = 0
    physical: int = 3
    mental: int = 3
    social: int = 3
    spiritual_awareness: int = 0
    sup: int = 0
    exhaustion: int = 0
    level: int = 1
    constitution: int = 0
    equipment: list[str] = field(default_factory=list)
    powers: list[str] = field(default_factory=list)
    feats: list[str] = field(default_factory=list)
    precautions: dict[str, int] = field(default_factory=dict)
    groups: list[str] = field(default_factory=list)
    npc: bool = False
    own_dice: bool = False
    temp_health: int = 0
    shown: bool = False  # an NPC whom the players can see
    crowd: str = ""
    benched_at: int | None = None

    status: Status = "alive"
    wound_damage: int = 0
    ailment_damage: int = 0
    wound_penalties: int = 0
    penalty_offer: int = 0  # H5: points lost, for which the GM may roll
    drained_health: int = 0
    dying: int = 0
    dying_due: int | None = None
    worsening: bool = False  # H3: bleeding or an ailment did damage this round
    healing_due: int | None = None
    wounded_due: int | None = None
    frightened_due: int | None = None
    turn_until: int | None = None  # C8: they have played the round that ends then
    bedtime: int | None = None  # C9: when they next try to begin the long rest that Camp owes them
    short_rests: int = 0
    died_of: Harm | None = None
    harms: list[Harm] = field(default_factory=list)
    conditions: dict[str, int] = field(default_factory=dict)
    bleeds: list[Bleed] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    rest: Rest | None = None
    orders: list[Order] = field(default_factory=list)
    full_hour: Treatment | None = None  # F1: the success that the healer may go on with
    findings: list[str] = field(default_factory=list)
    known_entries: list[int] = field(default_factory=list)  # ailments recalled by Lore
    past_cases: list[PastCase] = field(default_factory=list)
    spared_until: dict[int, int] = field(default_factory=dict)  # X2, by ailment
    immune_until: dict[int, int] = field(default_factory=dict)  # X6, by ailment
    joined: dict[str, int] = field(default_factory=dict)  # when, by the group's key; from the start if left out
    revivals: list[tuple[int, int]] = field(default_factory=list)  # when they died, and when they came back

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

    def case_of(self, ailment: int | None) -> Case | None:
        for case in self.cases:
            if case.ailment == ailment:
                return case
        return None
