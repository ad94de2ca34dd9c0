"""What an ailment is, in each of its forms, and what it comes to at one point of a case."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rules.dice.expressions import DiceText
from rules.state import Case
from rules.time import durations
from rules.time.durations import Length, RolledLength, Wait
from rules.values import vectors
from rules.values.fields import (
    DC,
    Chosen,
    Condition,
    Conditions,
    DamageType,
    Distinct,
    Name,
    Rating,
    Schema,
    Symptoms,
    Text,
    Thing,
    Whole,
)
from rules.values.validation import FieldError

Kind = Annotated[Literal["disease", "parasite", "poison", "toxin", "venom", "curse", "other"], Chosen]
Save = Annotated[
    Literal[
        "fortitude", "reflex", "will", "strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"
    ],
    Chosen,
]
Skill = Annotated[Literal["medicine", "spiritual_awareness"], Chosen]
DamageKind = Literal["wound", "ailment"]
Ordinal = Annotated[int, Field(ge=1, le=1_000_000), Whole]
Vectors = Annotated[list[Name], Field(max_length=vectors.MOST), AfterValidator(vectors.for_an_entry)]

DISEASES = ("disease", "parasite")
POISONS = ("poison", "toxin", "venom")
USUAL_VECTORS = vectors.USUAL


def covers(kinds: Collection[str], kind: str) -> bool:
    """In a list of kinds, poison stands for toxins and venoms too, and disease for parasites."""
    return kind in kinds or (kind in POISONS and "poison" in kinds) or (kind in DISEASES and "disease" in kinds)


def _no_fraction(text: Any) -> Any:
    if isinstance(text, str) and re.search(r"[.,][0-9]", text):
        raise ValueError("An interval is a whole number of one unit, such as 36 hours.")
    return text


def _interval(text: str) -> str:
    length = durations.parse(text)
    if len(length.parts) > 1 or length.parts[0][1] == "second":
        raise ValueError("An interval is a whole number of rounds, minutes, hours, days, weeks, months or years.")
    if length.seconds() > durations.YEAR:
        raise ValueError("An interval can be at most one year.")
    return text


class Change(Schema):
    """A5: what an ailment is like from one interval on. What it leaves out stays as it was."""

    start: Ordinal = Field(alias="from")
    mortality: Rating | None = None
    difficulty: Rating | None = None
    symptoms: Symptoms | None = None
    conditions: Conditions | None = None


@dataclass(frozen=True, slots=True)
class Phase:
    """A pool ailment as it stands from one interval on."""

    start: int
    mortality: int
    difficulty: int
    symptoms: list[str]
    conditions: dict[str, int]


class BaseAilment(Schema):
    name: Name
    kind: Kind
    symptoms: Symptoms = []
    onset: RolledLength | None = None
    diagnosed_by: Skill = "medicine"
    needs: Thing | None = None
    blocks_healing: bool = False
    traits: Annotated[list[Name], Field(max_length=50), Distinct] = []
    description: Text = ""
    retired: bool = False

    def symptoms_in(self, case: Case) -> list[str]:
        """This and the next two are for a case that is past its onset."""
        return self.symptoms

    def conditions_in(self, case: Case) -> dict[str, int]:
        raise NotImplementedError

    def spacing_in(self, case: Case) -> str | None:
        """How long it goes from one roll to the next, if it has rolls."""
        raise NotImplementedError

    def difficulty_in(self, case: Case) -> int:
        raise NotImplementedError

    def progress(self, case: Case) -> dict[str, int]:
        """How far a case has come, as the API shows it."""
        raise NotImplementedError

    @property
    def counts_every_point(self) -> bool:
        """Whether a point of its damage can matter after health has run out, or is less than it rolls."""
        return False

    def reminder(self, case: Case) -> str:
        """What the GM must apply by hand."""
        return ""


class PoolAilment(BaseAilment):
    form: ClassVar[str] = "pool"

    mortality: Rating
    transmission: Rating
    difficulty: Rating
    interval: Annotated[Length, AfterValidator(_interval), BeforeValidator(_no_fraction)]
    max_intervals: Ordinal
    vectors: Vectors = []
    conditions: Conditions = {}
    dc: DC | None = None
    curable: bool = True
    changes: Annotated[list[Change], Field(max_length=100)] = []
    resisted_by: Annotated[Literal["physical", "mental", "social"], Chosen] = "physical"
    spreads: bool | None = None  # between people; None leaves it to the vectors (X5)
    immunity: Wait | None = None  # None leaves it to X6

    @cached_property
    def phases(self) -> list[Phase]:
        phases = [Phase(1, self.mortality, self.difficulty, self.symptoms, self.conditions)]
        for change in sorted(self.changes, key=lambda change: change.start):
            last = phases[-1]
            phases.append(
                Phase(
                    change.start,
                    last.mortality if change.mortality is None else change.mortality,
                    last.difficulty if change.difficulty is None else change.difficulty,
                    last.symptoms if change.symptoms is None else change.symptoms,
                    last.conditions if change.conditions is None else change.conditions,
                )
            )
        return phases

    def phase(self, interval: int) -> Phase:
        for phase in reversed(self.phases):
            if phase.start <= interval:
                break
        return phase

    def symptoms_in(self, case: Case) -> list[str]:
        return self.phase(case.intervals + 1).symptoms

    def conditions_in(self, case: Case) -> dict[str, int]:
        return self.phase(case.intervals + 1).conditions

    def spacing_in(self, case: Case) -> str:
        return self.interval

    def difficulty_in(self, case: Case) -> int:
        return self.phase(case.intervals + 1).difficulty

    def progress(self, case: Case) -> dict[str, int]:
        return {"intervals": case.intervals}

    def hits_to_cure(self, case: Case) -> int:
        return 2 * self.phase(case.intervals + 1).mortality

    @property
    def target(self) -> int:
        """The DC for treating it and for Lore (A2)."""
        return 10 + 2 * self.phase(1).mortality if self.dc is None else self.dc

    @cached_property
    def carried_by(self) -> str | None:
        """The vector by which a carrier exposes others ("" if it lists none), or None if carriers don't (X5)."""
        catching = vectors.catching(self.vectors)
        if self.spreads is None:
            return catching
        return (catching or next(iter(self.vectors), "")) if self.spreads else None


class Stage(Schema):
    duration: RolledLength | None = None
    damage: DiceText | None = None
    damage_type: DamageType | None = None
    parts: Annotated[
        dict[DamageType, DiceText], Field(max_length=10)
    ] = {}  # for damage of several types; `damage` is their sum
    conditions: Conditions = {}
    kills: bool = False
    persistent: Annotated[dict[Condition, DiceText], Field(max_length=20)] = {}
    symptoms: Symptoms | None = None
    text: Text = ""
    as_stage: Ordinal | None = None

    @model_validator(mode="before")
    @classmethod
    def _sums_its_parts(cls, given: Any) -> Any:
        if isinstance(given, dict) and isinstance(parts := given.get("parts"), dict) and parts:
            return given | {"damage": "+".join(map(str, parts.values()))}
        return given


class SaveAilment(BaseAilment):
    """What the forms with a d20 save share."""

    dc: DC
    save: Save = "fortitude"
    difficulty: Rating = 2
    damage_kind: Annotated[DamageKind, Chosen] | None = None

    def difficulty_in(self, case: Case) -> int:
        return self.difficulty

    def type_of(self, named: str | None) -> str:
        """S9."""
        return named or ("poison" if self.kind in POISONS else "")

    @property
    def target(self) -> int:
        return self.dc


class StagedAilment(SaveAilment):
    form: ClassVar[str] = "staged"

    stages: Annotated[list[Stage], Field(min_length=1, max_length=50)]
    max_duration: RolledLength | None = None
    virulent: bool = False

    @model_validator(mode="after")
    def _references_lead_somewhere(self) -> Self:
        for index, stage in enumerate(self.stages):
            if stage.as_stage and stage.as_stage > len(self.stages):
                raise FieldError(f"stages.{index}.as_stage", f"There is no stage {stage.as_stage}.")
        for index, stage in enumerate(self.stages):
            for _ in self.stages:
                stage = self.stages[stage.as_stage - 1] if stage.as_stage else stage
            if stage.as_stage:
                raise FieldError(f"stages.{index}.as_stage", "These stages refer to each other in a circle.")
        return self

    def stage(self, number: int) -> Stage:
        """A stage with any "as stage N" filled in (S1)."""
        own = self.stages[number - 1]
        if not own.as_stage:
            return own
        model = self.stage(own.as_stage)
        filled = {name: getattr(own, name) or getattr(model, name) for name in Stage.model_fields}
        if own.damage:
            filled |= {"parts": own.parts, "damage_type": own.damage_type}
        merged = {name: getattr(model, name) | getattr(own, name) for name in ("conditions", "persistent")}
        return own.model_copy(update=filled | merged)

    def symptoms_in(self, case: Case) -> list[str]:
        return self.stage(case.stage).symptoms or self.symptoms

    def conditions_in(self, case: Case) -> dict[str, int]:
        return self.stage(case.stage).conditions

    def spacing_in(self, case: Case) -> str | None:
        return self.stage(case.stage).duration

    def progress(self, case: Case) -> dict[str, int]:
        return {"stage": 0 if case.onset else case.stage}

    def reminder(self, case: Case) -> str:
        return "" if case.onset else self.stage(case.stage).text

    @cached_property
    def counts_every_point(self) -> bool:
        return any(stage.parts for stage in self.stages)
