"""What a staged ailment is: stages that saves move a case between (S)."""

from functools import cached_property
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from rules.dice.expressions import DiceText
from rules.library.ailments import Ordinal, SaveAilment, highest
from rules.state import Case
from rules.time.durations import RolledLength
from rules.values.fields import (
    Condition,
    Conditions,
    DamageType,
    Schema,
    Symptoms,
    Text,
)
from rules.values.validation import FieldError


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

    @property
    def takes_health(self) -> bool:
        return any(stage.damage or stage.persistent for stage in self.stages)

    @property
    def worst_conditions(self) -> dict[str, int]:
        return highest(stage.conditions for stage in self.stages)

    def left_to_the_gm(self, case: Case) -> list[str]:
        texts = super().left_to_the_gm(case)
        if not case.onset and self.stage(case.stage).text:
            texts.append(self.stage(case.stage).text)
        return texts

    @cached_property
    def counts_every_point(self) -> bool:
        return any(stage.parts for stage in self.stages)
