"""What a remedy is: a spell, a potion, a herb, or an action that the GM invents (R1 to R5)."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rules.dice.expressions import DiceText
from rules.dice.formulas import FormulaText
from rules.library.ailments import DamageKind, Kind, Save
from rules.state import Ward
from rules.time.durations import Length
from rules.values.fields import (
    DC,
    Amount,
    Bonus,
    Chosen,
    Condition,
    Conditions,
    Count,
    Distinct,
    Levels,
    Name,
    Schema,
    Text,
    Whole,
)
from rules.values.validation import FieldError

MOST_RANK = 20
ALL_OF_IT = 99  # in `lowers`

Rank = Annotated[int, Field(ge=1, le=MOST_RANK), Whole]
Kinds = Annotated[list[Kind], Field(max_length=20), Distinct]


def _tallies_spelt(lowers: dict[str, int]) -> dict[str, int]:
    return {
        "wound_penalties" if name in ("wound penalties", "wound penalty") else name: by for name, by in lowers.items()
    }


class WardFields(Schema):
    against: Annotated[Kinds, Field(min_length=1)]
    bonus: Bonus = 0
    advantage: Levels = 0
    type: Condition | None = None
    save: Save | None = None
    lasts: Length | None = None

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.bonus or self.advantage):
            raise FieldError("bonus", "A ward needs a bonus or Advantage.")
        return self

    def given_by(self, source: str) -> Ward:
        return Ward(list(self.against), self.bonus, self.advantage, self.type or "", self.save, source)


class RemedyCheck(Schema):
    dc: DC | Annotated[Literal["ailment"], Chosen] | None = None
    hits: Count | None = None
    botch: DiceText | None = None

    @model_validator(mode="after")
    def _has_one_target(self) -> Self:
        if (self.dc is None) == (self.hits is None):
            raise FieldError("dc", "A check has either a DC or a number of hits.")
        return self


class Remedy(Schema):
    name: Name
    rank: Rank = 1  # its lowest
    revives_within: Length | None = None
    ends: Kinds = []
    lowers_stage: Kinds = []
    stabilizes: bool = False
    stops_bleeding: bool = False
    heals: FormulaText | None = None
    per_rank: FormulaText | None = None
    heals_kind: Annotated[DamageKind, Chosen] = "wound"
    point_for_point: bool = False
    temp_health: FormulaText | None = None
    temp_health_lasts: Length | None = None
    lowers: Annotated[Conditions, AfterValidator(_tallies_spelt)] = {}
    ends_cause_of: Annotated[
        list[Condition], Field(max_length=20), Distinct
    ] = []  # with these, the case that gives them
    one_of: bool = False
    ward: WardFields | None = None
    check: RemedyCheck | None = None
    takes: Length | None = None
    cooldown: Length | None = None
    patients: Annotated[int, Field(ge=1, le=10_000), Whole] = 1
    self_only: bool = False
    swallowed: bool = False
    cost: Amount = 1  # of its stock, unless the holder's says otherwise
    spell: bool = False  # it has ranks even if they add nothing
    description: Text = ""
    retired: bool = False

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        if self.point_for_point and (self.heals or self.per_rank):
            raise FieldError("heals", "A remedy that heals point for point has no dice.")
        if self.per_rank and not (self.heals or self.temp_health):
            raise FieldError("per_rank", "More dice a rank need dice to add to.")
        if self.temp_health_lasts and not self.temp_health:
            raise FieldError("temp_health", "Say how much temporary health it gives.")
        if "dying" in self.lowers:
            raise FieldError("lowers", "Dying is a status. A remedy ends it by stabilizing or healing.")
        if not all(self.lowers.values()):
            raise FieldError("lowers", "Lower each by 1 or more.")
        if not set(self.ends_cause_of) <= self.lowers.keys():
            raise FieldError("ends_cause_of", "It must also lower each of these conditions.")
        does = (self.revives_within, self.ends, self.lowers_stage, self.stabilizes, self.stops_bleeding, self.lowers)
        if not any((*does, self.restores, self.temp_health, self.ward)):
            raise FieldError("heals", "This remedy would do nothing. Say what it heals, ends or guards against.")
        return self

    @property
    def restores(self) -> bool:
        return bool(self.heals or self.point_for_point)

    @cached_property
    def has_ranks(self) -> bool:
        return bool(self.spell or self.per_rank or self.rank > 1)
