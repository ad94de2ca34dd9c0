"""What staged and simple ailments share: both are resisted by a d20 save at a DC."""

from typing import Annotated, Self

from rules.findings import Recalled, Stages
from rules.library.ailments import POISONS, BaseAilment, DamageKind, Difficulty, Save, SaveNamer, Seconds
from rules.library.labels import Label
from rules.state import Case
from rules.values.fields import DC, Chosen


class SaveAilment(BaseAilment):
    """What the forms with a d20 save share."""

    has_save = True
    roll_name = "save"
    tries_renew_with = "save"

    dc: Annotated[DC, Label("DC")]
    save: Annotated[Save, Label("Save")] = "fortitude"
    difficulty: Difficulty = 2
    damage_kind: Annotated[
        Annotated[DamageKind, Chosen] | None,
        Label(
            "Its damage is",
            blank="As in Settings",
            choices={"ailment": "Ailment damage", "wound": "Wound damage"},
            only_with="two_kinds_of_damage",
        ),
    ] = None

    @property
    def target(self) -> int:
        return self.dc

    @property
    def warded_save(self) -> str:
        return self.save

    @property
    def own_damage_kind(self) -> DamageKind | None:
        return self.damage_kind

    @property
    def stage_count(self) -> int:
        return 0

    def type_of(self, named: str | None) -> str:
        """The type of its damage: the one that is named, else poison for a poison, toxin or venom (S9)."""
        if named:
            return named
        if self.kind in POISONS:
            return "poison"
        return ""

    def as_recalled(self, save_named: SaveNamer) -> Recalled:
        stages = Stages(self.dc, save_named(self.save), self.stage_count)
        return Recalled(self.name, self.kind, list(self.symptoms), self.needs_as_told, stages=stages)

    def saves_used(self) -> dict[str, str]:
        return {"save": self.save}

    def with_saves_named(self, save_named: SaveNamer) -> Self:
        return self.model_copy(update={"save": save_named(self.save)})

    def as_met(self, vector: str | None, dc_shift: int) -> Self:
        return self.model_copy(update={"dc": self.dc + dc_shift})

    def difficulty_in(self, case: Case) -> int:
        return self.difficulty

    def save_in(self, case: Case) -> str:
        return self.save

    def dc_in(self, case: Case) -> int:
        """The DC of the save that the case calls for next."""
        return self.dc

    def next_save(self, case: Case, seconds: Seconds) -> int | None:
        if case.due is None:
            return None
        if case.onset:
            spacing = self.spacing_in(case)
            if not spacing:
                return None
            return case.due + seconds(spacing)
        if case.ends is not None and case.ends <= case.due:
            return None
        return case.due
