"""A character, with their sheet and all their timers."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, Literal

from rules.findings import Finding, Withheld
from rules.state.body import Bleed, BorneInjury, Clue, Concentration, Effect, Foe, Harm, LastBreath, Rest, Scar, Status
from rules.state.care import Cooldown, Held, Order, Stock, Treatment, Ward
from rules.state.cases import Case, Exposure, KnownClue, PastCase
from rules.values.fields import MOST_HEALTH
from rules.values.limits import Between, Bonus, Count, Number, Points, Score, Time


@dataclass(frozen=True, slots=True)
class Tag:
    """Who or what an event is about, under the name it had then."""

    number: Number
    name: str


shared_tag = lru_cache(maxsize=32_768)(Tag)  # every event has one or two, and a frozen class is slow to make


@dataclass(slots=True)
class Character:
    # Their sheet, which the GM writes.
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
    foe: Foe | None = None
    benched_at: Time | None = None

    # What play has made of them.
    status: Status = "alive"
    wound_damage: Points = 0
    ailment_damage: Points = 0
    wound_penalties: Count = 0
    penalty_offer: Points = 0  # points lost, for which the GM may roll a wound penalty (H5)
    penalty_offer_type: str | None = None  # if wound damage made that offer, its type, which may be ""
    drained_health: Points = 0
    dying: Score = 0
    dying_due: Time | None = None
    worsening: bool = False  # bleeding or an ailment did damage this round (H3)
    healing_due: Time | None = None
    wounded_due: Time | None = None
    frightened_due: Time | None = None
    stunned_due: Time | None = None
    wakes_at: Time | None = None  # for someone Stable
    last_breath: LastBreath | None = None
    hungry: bool = False  # they could not pay for the day of a journey (J1)
    rested_at: Time | None = None  # when their last short rest ended, unless damage or a fight has come since
    knows_in: list[tuple[Number, str]] = field(default_factory=list)  # an ailment that they know in a whole group (J4)
    turn_until: Time | None = None  # they have played the round that ends then (C8)
    bedtime: Time | None = None  # when they next try to begin the long rest that Camp owes them (C9)
    short_rests: Count = 0
    died_of: Harm | None = None
    harms: list[Harm] = field(default_factory=list)
    conditions: dict[str, Count] = field(default_factory=dict)
    bleeds: list[Bleed] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    concentration: Concentration | None = None  # only where there is more to say than the condition
    injuries: list[BorneInjury] = field(default_factory=list)  # oldest first
    scars: list[Scar] = field(default_factory=list)
    rest: Rest | None = None
    orders: list[Order] = field(default_factory=list)
    full_hour: Treatment | None = None  # a Treat Wounds that they may go on with, to double it (F1)
    findings: list[Finding] = field(default_factory=list)
    withheld_causes: list[Withheld] = field(default_factory=list)  # until the GM rewords or drops each (J3)
    diagnosed_ailments: list[Number] = field(default_factory=list)  # truly diagnosed in someone, or told of (M3)
    known_clues: list[KnownClue] = field(default_factory=list)
    sought_clues_at: dict[Number, Time] = field(default_factory=dict)  # their last roll for clues, by ailment (M1)
    known_entries: list[Number] = field(default_factory=list)  # ailments recalled by Lore
    past_cases: list[PastCase] = field(default_factory=list)
    spared_until: dict[Number, Time] = field(default_factory=dict)  # by ailment: no second roll until then (X2)
    immune_until: dict[Number, Time] = field(default_factory=dict)  # by ailment, after having had it (X6)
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
    def in_play(self) -> bool:
        """Neither dead nor benched."""
        return self.status != "dead" and self.benched_at is None

    @property
    def hurt(self) -> bool:
        return bool(self.wound_damage or self.ailment_damage)

    @property
    def first_to_heal(self) -> Literal["wound", "ailment"]:
        """The kind of damage that time and rest mend first."""
        if self.wound_damage:
            return "wound"
        return "ailment"

    @property
    def bleeding(self) -> Bleed | None:
        return self.bleed_of("bleed")

    @property
    def falls_as_a_hero(self) -> bool:
        """Whether 0 health leaves them Dying. Any other NPC is dead there."""
        return self.heroic or not self.npc

    @property
    def all_held(self) -> list[Held]:
        """With the terms of the remedy that they are giving."""
        if self.treatment and self.treatment.held:
            return [*self.remedies, self.treatment.held]
        return self.remedies

    def bleed_of(self, type: str) -> Bleed | None:
        for bleed in self.bleeds:
            if bleed.type == type:
                return bleed
        return None

    def injury_of(self, injury: int | None) -> BorneInjury | None:
        for borne in self.injuries:
            if borne.injury == injury:
                return borne
        return None

    def case_of(self, ailment: int | None) -> Case | None:
        for case in self.cases:
            if case.ailment == ailment:
                return case
        return None
