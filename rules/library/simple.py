"""What a simple ailment or a hazard is: one save, an effect, and perhaps repeats (Z)."""

from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from rules.dice.expressions import DiceText
from rules.library.ailments import Save, SaveAilment
from rules.state import Case
from rules.time.durations import Length, RolledLength
from rules.values.fields import DC, Condition, Conditions, Count, DamageType, Schema, Whole
from rules.values.validation import FieldError


class Onslaught(Schema):
    """What a failure of the first save does (Z1)."""

    damage: DiceText | None = None
    damage_type: DamageType | None = None
    half_on_success: bool = False
    conditions: Conditions = {}
    conditions_if_failed_by_5: Conditions = {}
    exhaustion: Count = 0
    lasts: RolledLength | None = None
    wakes_on_damage: bool = False  # damage from any other source ends its unconscious
    nonlethal: bool = False
    # Conditions that end before the case does, with how long each lasts.
    shorter: Annotated[dict[Condition, RolledLength], Field(max_length=50)] = {}

    @model_validator(mode="after")
    def _shortens_its_own_conditions(self) -> Self:
        for name in self.shorter:
            if name not in self.conditions and name not in self.conditions_if_failed_by_5:
                raise FieldError("shorter", f"“{name}” is not one of its conditions.")
        return self


class Repeat(Schema):
    """Z3."""

    every: Length
    dc: DC | None = None
    save: Save | None = None  # if it is not the first save's
    successes: Annotated[int, Field(ge=1, le=99), Whole] | None = 1  # None: no number of them is enough
    lifts_exhaustion: bool = False  # each success removes a level, and `successes` doesn't count
    damage: DiceText | None = None
    damage_type: DamageType | None = None  # if it is not the effect's
    exhaustion: Count = 0
    always: bool = False  # whatever the save


class SimpleAilment(SaveAilment):
    form: ClassVar[str] = "simple"

    effect: Onslaught = Onslaught.model_construct()
    repeat: Repeat | None = None
    drains: bool = False
    immune_for: RolledLength | None = None  # after a success
    spares: DamageType | None = None  # whoever resists this rolls nothing
    keeps_exhaustion: bool = False

    def conditions_in(self, case: Case) -> dict[str, int]:
        return self.effect.conditions | (self.effect.conditions_if_failed_by_5 if case.failed_by_5 else {})

    def spacing_in(self, case: Case) -> str | None:
        return self.repeat.every if self.repeat else None

    def progress(self, case: Case) -> dict[str, int]:
        return {"successes": case.successes}

    @property
    def takes_health(self) -> bool:
        return bool(self.effect.damage or (self.repeat and self.repeat.damage))

    @property
    def worst_conditions(self) -> dict[str, int]:
        worst = self.effect.conditions | self.effect.conditions_if_failed_by_5
        if self.effect.exhaustion or (self.repeat and self.repeat.exhaustion):
            worst["exhausted"] = 1
        return worst

    @property
    def counts_every_point(self) -> bool:
        return self.drains
