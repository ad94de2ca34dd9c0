"""What a simple ailment or a hazard is: one save, an effect, and perhaps repeats (Z)."""

from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.dice.expressions import DiceText
from rules.library.ailments import Save, SaveNamer, average_of
from rules.library.labels import Label
from rules.library.with_a_save import SaveAilment
from rules.state import Case
from rules.time.durations import Length, RolledLength
from rules.values.fields import DC, Condition, Conditions, Count, DamageType, Schema, Whole
from rules.values.validation import FieldError

Successes = Annotated[int, Field(ge=1, le=99), Whole]


class FailedSave(Schema):
    """What a failure of the first save does (Z1, Z5)."""

    damage: Annotated[DiceText | None, Label("Damage", "Such as 2d6 cold.", blank="none", typed_as="damage")] = None
    damage_type: DamageType | None = None
    half_on_success: Annotated[bool, Label("Half on a success")] = False
    conditions: Annotated[Conditions, Label("Conditions", "They end with it.", example="blinded")] = {}
    conditions_if_failed_by_5: Annotated[Conditions, Label("Also, if failed by 5", example="unconscious")] = {}
    exhaustion: Annotated[Count, Label("Exhaustion", "Levels gained.", blank="none")] = 0
    lasts: Annotated[RolledLength | None, Label("Lasts", "After the onset.", blank="no limit")] = None
    wakes_on_damage: Annotated[bool, Label("Damage wakes them", "If it left them unconscious.")] = False
    nonlethal: Annotated[bool, Label("Nonlethal", "Its damage only knocks out.")] = False
    shorter: Annotated[
        dict[Condition, RolledLength],
        Field(max_length=50),
        Label("Conditions that end sooner", example="blinded 1 minute", typed_as="lengths"),
    ] = {}

    @model_validator(mode="after")
    def _shortens_its_own_conditions(self) -> Self:
        for name in self.shorter:
            if name not in self.conditions and name not in self.conditions_if_failed_by_5:
                raise FieldError("shorter", f"“{name}” is not one of its conditions.")
        return self


class Repeat(Schema):
    """More saves at a fixed spacing, which may end the case or do more harm (Z3)."""

    every: Annotated[Length, Label("Save again every", example="1 day")]
    dc: Annotated[DC | None, Label("Their DC", blank="the same")] = None
    save: Annotated[Save | None, Label("Their save", blank="The same")] = None
    # None means that no number of them is enough.
    successes: Annotated[
        Successes | None, Label("Successes to end it", "Or “never”.", blank="1", typed_as="successes")
    ] = 1
    lifts_exhaustion: Annotated[bool, Label("A success lifts 1 Exhaustion", "It ends when none is left.")] = False
    damage: Annotated[DiceText | None, Label("More damage", "On each failure.", blank="none", typed_as="damage")] = None
    damage_type: DamageType | None = None  # if it is not the effect's
    exhaustion: Annotated[Count, Label("More Exhaustion", "On each failure.", blank="none")] = 0
    always: Annotated[bool, Label("On a success too")] = False


class SimpleAilment(SaveAilment):
    form = "simple"

    effect: FailedSave = FailedSave.model_construct()
    repeat: Annotated[Repeat | None, Label("Repeat")] = None
    drains: Annotated[bool, Label("Drains", "Its damage lowers the maximum.")] = False
    immune_for: Annotated[RolledLength | None, Label("A success guards for", "Such as 24 hours.", blank="no time")] = (
        None
    )
    spares: Annotated[DamageType | None, Label("Spares who resists", "A type of damage.", example="cold")] = None
    keeps_exhaustion: Annotated[bool, Label("Rest doesn't help", "Tiredness stays while it lasts.")] = False

    @property
    def successes_needed(self) -> int | None:
        """How many successes end a case, or None if they aren't what ends it."""
        if not self.repeat or self.repeat.lifts_exhaustion:
            return None
        return self.repeat.successes

    @property
    def takes_health(self) -> bool:
        return bool(self.effect.damage or (self.repeat and self.repeat.damage))

    @cached_property
    def rough_damage(self) -> float:
        """A bad case fails two repeats for each success that it needs, or six if successes don't end it."""
        damage = average_of(self.effect.damage)
        if self.repeat:
            damage += average_of(self.repeat.damage) * 2 * (self.successes_needed or 3)
        return damage

    @property
    def worst_conditions(self) -> dict[str, int]:
        worst = self.effect.conditions | self.effect.conditions_if_failed_by_5
        if self.effect.exhaustion or (self.repeat and self.repeat.exhaustion):
            worst["exhausted"] = 1
        return worst

    @property
    def counts_every_point(self) -> bool:
        return self.drains

    @property
    def stops_rest_from_refreshing(self) -> bool:
        return self.keeps_exhaustion

    @property
    def wakes_on_damage(self) -> bool:
        return self.effect.wakes_on_damage

    @property
    def is_hazard(self) -> bool:
        return self.kind not in ("poison", "venom")

    @property
    def search_words(self) -> list[str]:
        return [*super().search_words, self.save, self.type_of(self.effect.damage_type), *self.worst_conditions]

    def saves_used(self) -> dict[str, str]:
        saves = super().saves_used()
        if self.repeat and self.repeat.save:
            saves["repeat.save"] = self.repeat.save
        return saves

    def with_saves_named(self, save_named: SaveNamer) -> Self:
        named = super().with_saves_named(save_named)
        if not (self.repeat and self.repeat.save):
            return named
        repeat = self.repeat.model_copy(update={"save": save_named(self.repeat.save)})
        return named.model_copy(update={"repeat": repeat})

    def without_idle_rolls(self) -> Self:
        repeat = self.repeat
        if not repeat or repeat.successes or repeat.lifts_exhaustion or repeat.damage or repeat.exhaustion:
            return self
        return self.model_copy(update={"repeat": None})

    def conditions_at_first(self, case: Case) -> dict[str, int]:
        """All that the failed save gave, before any ended."""
        if case.failed_by_5:
            return self.effect.conditions | self.effect.conditions_if_failed_by_5
        return dict(self.effect.conditions)

    def conditions_in(self, case: Case) -> dict[str, int]:
        conditions = self.conditions_at_first(case)
        for name in case.faded:
            conditions.pop(name, None)
        return conditions

    def spacing_in(self, case: Case) -> str | None:
        if not self.repeat:
            return None
        return self.repeat.every

    def save_in(self, case: Case) -> str:
        if self.repeat and self.repeat.save:
            return self.repeat.save
        return self.save

    def dc_in(self, case: Case) -> int:
        if self.repeat and self.repeat.dc is not None:
            return self.repeat.dc
        return self.dc

    def progress(self, case: Case) -> dict[str, int]:
        return {"successes": case.successes}

    def correctable(self, case: Case) -> dict[str, int | None]:
        if self.successes_needed:
            return {"successes": case.successes}
        return {}
