"""What a staged ailment is: stages that saves move a case between (S)."""

from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from rules.dice.expressions import DiceText
from rules.library.ailments import Ordinal, average_of, highest
from rules.library.labels import Label
from rules.library.with_a_save import SaveAilment
from rules.state import Case
from rules.time.durations import RolledLength
from rules.values.fields import Condition, Conditions, DamageType, Schema, Symptoms, Text
from rules.values.names import name_key
from rules.values.validation import FieldError


class Stage(Schema):
    duration: Annotated[RolledLength | None, Label("Duration", blank="no save")] = None
    damage: Annotated[DiceText | None, Label("Damage", blank="none", typed_as="damage")] = None
    damage_type: DamageType | None = None
    # For damage of several types. `damage` is then their sum.
    parts: Annotated[dict[DamageType, DiceText], Field(max_length=10)] = {}
    conditions: Annotated[Conditions, Label("Conditions", example="sickened 1, fatigued")] = {}
    kills: Annotated[bool, Label("Kills")] = False
    persistent: Annotated[
        dict[Condition, DiceText],
        Field(max_length=20),
        Label("Persistent damage", example="bleed 1d6", typed_as="persistent"),
    ] = {}
    symptoms: Annotated[Symptoms | None, Label("Symptoms", blank="the ailment's own")] = None
    text: Annotated[Text, Label("Other effects")] = ""
    as_stage: Annotated[Ordinal | None, Label("As stage", blank="none")] = None

    @model_validator(mode="before")
    @classmethod
    def _sums_its_parts(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        parts = given.get("parts")
        if isinstance(parts, dict) and parts:
            if len({name_key(str(type)) for type in parts}) < len(parts):
                raise FieldError("parts", "A type of damage is named twice. Add its dice together.")
            return given | {"damage": "+".join(map(str, parts.values()))}
        return given


class StagedAilment(SaveAilment):
    form = "staged"

    stages: Annotated[
        list[Stage],
        Field(min_length=1, max_length=50),
        Label(
            "Stages", "A save comes when a stage's duration, which may be dice, ends. Damage may have types: 2d6 fire."
        ),
    ]
    max_duration: Annotated[RolledLength | None, Label("Lasts at most", "After the onset.", blank="no limit")] = None
    virulent: Annotated[bool, Label("Virulent")] = False

    @model_validator(mode="after")
    def _references_lead_somewhere(self) -> Self:
        for index, stage in enumerate(self.stages):
            if stage.as_stage and stage.as_stage > len(self.stages):
                raise FieldError(f"stages.{index}.as_stage", f"There is no stage {stage.as_stage}.")
        for index, stage in enumerate(self.stages):
            # A chain with no circle in it is over within as many steps as there are stages.
            for _ in self.stages:
                if stage.as_stage:
                    stage = self.stages[stage.as_stage - 1]
            if stage.as_stage:
                raise FieldError(f"stages.{index}.as_stage", "These stages refer to each other in a circle.")
        return self

    def stage(self, number: int) -> Stage:
        """A stage, counted from 1, with any "as stage N" filled in (S1)."""
        own = self.stages[number - 1]
        if not own.as_stage:
            return own
        model = self.stage(own.as_stage)
        filled = {name: getattr(own, name) or getattr(model, name) for name in Stage.model_fields}
        if own.damage:
            filled["parts"] = own.parts
            filled["damage_type"] = own.damage_type
        filled["conditions"] = model.conditions | own.conditions
        filled["persistent"] = model.persistent | own.persistent
        return own.model_copy(update=filled)

    @property
    def stage_count(self) -> int:
        return len(self.stages)

    @property
    def takes_health(self) -> bool:
        return any(stage.damage or stage.persistent for stage in self.stages)

    @cached_property
    def rough_damage(self) -> float:
        """A bad case goes through every stage, and has the last three times."""
        last = len(self.stages)
        damage = 0.0
        for number in (*range(1, last + 1), last, last):
            stage = self.stage(number)
            damage += average_of(stage.damage) + sum(map(average_of, stage.persistent.values()))
        return damage

    @property
    def every_symptom(self) -> list[str]:
        symptoms = list(self.symptoms)
        for stage in self.stages:
            symptoms += stage.symptoms or []
        return list(dict.fromkeys(symptoms))

    @property
    def kills_outright(self) -> bool:
        return any(stage.kills for stage in self.stages)

    @property
    def says_more_than_it_runs(self) -> bool:
        return bool(self.reminder) or any(stage.text for stage in self.stages)

    @property
    def worst_conditions(self) -> dict[str, int]:
        return highest(stage.conditions for stage in self.stages)

    @property
    def lingering_conditions(self) -> set[str]:
        names: set[str] = set()
        for stage in self.stages:
            names.update(stage.conditions)
        return names

    @cached_property
    def counts_every_point(self) -> bool:
        return any(stage.parts for stage in self.stages)

    @property
    def search_words(self) -> list[str]:
        found = [*super().search_words, *self.worst_conditions]
        if self.virulent:
            found.append("virulent")
        return found

    def worked_out(self) -> dict[str, Any]:
        stages = []
        for number in range(1, len(self.stages) + 1):
            stage = self.stage(number)
            # The rarer fields show only where they are set.
            usual = stage.model_dump(include={"duration", "damage", "conditions", "kills"})
            stages.append(usual | stage.model_dump(exclude_defaults=True))
        return super().worked_out() | {"stages": stages}

    def symptoms_in(self, case: Case) -> list[str]:
        return self.stage(case.stage).symptoms or self.symptoms

    def conditions_in(self, case: Case) -> dict[str, int]:
        return self.stage(case.stage).conditions

    def spacing_in(self, case: Case) -> str | None:
        return self.stage(case.stage).duration

    def can_be_lowered(self, case: Case) -> bool:
        return case.stage > 1

    def progress(self, case: Case) -> dict[str, int]:
        if case.onset:
            return {"stage": 0}
        return {"stage": case.stage}

    def correctable(self, case: Case) -> dict[str, int | None]:
        if case.onset:
            return {"stage": None}
        return {"stage": case.stage}

    def fault_in(self, case: Case) -> str:
        if not 1 <= case.stage <= len(self.stages):
            return f"{self.name} has no stage {case.stage}"
        return ""

    def left_to_the_gm(self, case: Case) -> list[str]:
        texts = super().left_to_the_gm(case)
        if not case.onset and self.stage(case.stage).text:
            texts.append(self.stage(case.stage).text)
        return texts
