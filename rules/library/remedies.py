"""What a remedy is: a spell, a potion, a herb, or an action that the GM invents (R1 to R5, M3, M5)."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rules.dice.expressions import DiceText
from rules.dice.formulas import FormulaText
from rules.library.ailments import DamageKind, Kind, Save
from rules.library.labels import Label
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
    Things,
    Whole,
)
from rules.values.validation import FieldError

MOST_RANK = 20
ALL_OF_IT = 99  # in `lowers`, it ends the condition whatever its value

Rank = Annotated[int, Field(ge=1, le=MOST_RANK), Whole]
Kinds = Annotated[list[Kind], Field(max_length=20), Distinct]
AilmentNames = Annotated[list[Name], Field(max_length=50), Distinct]

# These three are a power's too.
Takes = Annotated[Length | None, Label("Takes", "Such as 10 minutes.", blank="no time")]
CooldownLength = Annotated[Length | None, Label("Cooldown", "For each patient, from its start.", blank="none")]
Equipment = Annotated[
    Things,
    Label("Equipment", "What its user must have, as their sheet names it.", blank="none", typed_as="equipment"),
]


def _spell_the_tallies(lowers: dict[str, int]) -> dict[str, int]:
    spelt = {}
    for name, levels in lowers.items():
        if name in ("wound penalties", "wound penalty"):
            name = "wound_penalties"
        spelt[name] = levels
    return spelt


class WardFields(Schema):
    """A bonus or Advantage on saves against some ailments (R4)."""

    against: Annotated[Kinds, Label("Against", example="poison")] = []
    ailments: Annotated[AilmentNames, Label("Against these ailments", "In place of kinds.", typed_as="ailment")] = []
    condition: Annotated[
        Condition | None, Label("Against whatever gives", "A condition, in place of kinds.", example="poisoned")
    ] = None
    bonus: Annotated[Bonus, Label("Bonus on saves", "Such as +2.", blank="none")] = 0
    advantage: Annotated[Levels, Label("Advantage", "Levels, on those saves.", blank="none", only_with="advantage")] = 0
    type: Annotated[Condition | None, Label("Type of bonus", "Of one type, the best counts.", blank="none")] = None
    save: Annotated[Save | None, Label("On which save", blank="Any", only_with="d20")] = None
    lasts: Annotated[Length | None, Label("For", "Such as 1 hour.", blank="for good")] = None

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.against or self.ailments or self.condition):
            raise FieldError("against", "Say what the ward is against: kinds of ailment, or ailments by name.")
        if not (self.bonus or self.advantage):
            raise FieldError("bonus", "A ward needs a bonus or Advantage.")
        return self

    def given_by(self, source: str) -> Ward:
        """The ward as a character bears it."""
        return Ward(
            against=list(self.against),
            bonus=self.bonus,
            advantage=self.advantage,
            type=self.type or "",
            save=self.save,
            source=source,
            ailments=list(self.ailments),
            condition=self.condition or "",
        )


class RemedyCheck(Schema):
    """The Medicine check that using or brewing a remedy needs (R5)."""

    dc: Annotated[
        DC | Annotated[Literal["ailment"], Chosen] | None,
        Label("Medicine DC", "A number, or “ailment”.", blank="no check", only_with="d20"),
    ] = None
    hits: Annotated[
        Count | None, Label("Medicine hits", "How many it needs.", blank="no check", only_with="no_d20")
    ] = None
    botch: Annotated[DiceText | None, Label("A botch deals", "On a critical failure.", blank="nothing")] = None

    @model_validator(mode="after")
    def _has_one_target(self) -> Self:
        if (self.dc is None) == (self.hits is None):
            raise FieldError("dc", "A check has either a DC or a number of hits.")
        return self


class Recipe(Schema):
    """How a remedy is brewed (M5)."""

    needs: Annotated[
        dict[Name, Amount],
        Field(max_length=20),
        Label("Ingredients", "Stocks that one batch uses up.", example="3 marsh lily, 1 spirits", typed_as="counts"),
    ]
    takes: Annotated[Length, Label("Brewing takes", example="4 hours")]
    check: Annotated[RemedyCheck | None, Label("Brewing")] = None
    makes: Annotated[Amount, Label("Doses a batch")] = 1


class Remedy(Schema):
    name: Annotated[Name, Label("Name")]
    rank: Annotated[Rank, Label("Lowest {rank}")] = 1

    # What it does, in the order in which it does it (R2).
    revives_within: Annotated[Length | None, Label("Revives within", "Of the death.", blank="never")] = None
    cures: Annotated[
        AilmentNames,
        Label("A specific against", "It ends one case of these, even an incurable one.", typed_as="ailment"),
    ] = []
    ends: Annotated[Kinds, Label("Ends one case of", example="poison, disease")] = []
    ends_when_raised: Annotated[Kinds, Label("Above its lowest {rank}, also of", example="curse")] = []
    lowers_stage: Annotated[Kinds, Label("Lowers a stage of", example="poison, disease")] = []
    stabilizes: Annotated[bool, Label("Stabilizes")] = False
    stops_bleeding: Annotated[bool, Label("Stops bleeding")] = False
    heals: Annotated[FormulaText | None, Label("Heals", "Such as 2d8+mod or 1d10+level.", blank="nothing")] = None
    per_rank: Annotated[FormulaText | None, Label("More a {rank}", "For each above its lowest.", blank="nothing")] = (
        None
    )
    heals_kind: Annotated[
        DamageKind,
        Chosen,
        Label(
            "It heals",
            choices={"wound": "Wound damage", "ailment": "Ailment damage"},
            only_with="two_kinds_of_damage",
        ),
    ] = "wound"
    point_for_point: Annotated[bool, Label("Point for point", "It costs what it heals.")] = False
    temp_health: Annotated[FormulaText | None, Label("Temporary HP", blank="none")] = None
    temp_health_lasts: Annotated[Length | None, Label("They last", blank="no limit")] = None
    lowers: Annotated[
        Conditions,
        AfterValidator(_spell_the_tallies),
        Label("Lowers conditions", "A name alone ends it.", example="frightened 1, blinded", typed_as="lowers"),
    ] = {}
    ends_cause_of: Annotated[
        list[Condition],
        Field(max_length=20),
        Distinct,
        Label("Also ends the cause of", "Among those conditions.", example="blinded"),
    ] = []
    mends: Annotated[bool, Label("Mends a grave injury", "At once, with no scar.")] = False
    one_of: Annotated[bool, Label("Only one of these", "Its user picks.")] = False
    ward: Annotated[WardFields | None, Label("Ward")] = None

    # What using it takes.
    check: Annotated[RemedyCheck | None, Label("Check")] = None
    per_hit: Annotated[
        bool, Label("For each hit", "It heals and lowers that much for each hit of its check.", only_with="no_d20")
    ] = False
    equipment: Equipment = []
    takes: Takes = None
    cooldown: CooldownLength = None
    patients: Annotated[int, Field(ge=1, le=10_000), Whole, Label("Most patients")] = 1
    self_only: Annotated[bool, Label("Only on its user")] = False
    swallowed: Annotated[bool, Label("Swallowed")] = False
    cost: Annotated[Amount, Label("Cost", "From its holder's stock.")] = 1
    spell: Annotated[bool, Label("A spell", "Held at a {rank}.")] = False  # it has ranks even if they add nothing
    recipe: Annotated[Recipe | None, Label("Recipe")] = None
    description: Annotated[Text, Label("Description")] = ""
    retired: bool = False

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        if self.point_for_point and (self.heals or self.per_rank):
            raise FieldError("heals", "A remedy that heals point for point has no dice.")
        if self.per_rank and not (self.heals or self.temp_health):
            raise FieldError("per_rank", "More dice a rank need dice to add to.")
        if self.temp_health_lasts and not self.temp_health:
            raise FieldError("temp_health", "Say how much temporary health it gives.")
        if self.per_hit and (self.check is None or self.check.hits is None or self.patients > 1):
            raise FieldError("per_hit", "This needs a check that counts hits, and one patient at a time.")
        if "dying" in self.lowers:
            raise FieldError("lowers", "Dying is a status. A remedy ends it by stabilizing or healing.")
        if not all(self.lowers.values()):
            raise FieldError("lowers", "Lower each by 1 or more.")
        if not set(self.ends_cause_of) <= self.lowers.keys():
            raise FieldError("ends_cause_of", "It must also lower each of these conditions.")
        if self.recipe and self.recipe.check and self.recipe.check.dc == "ailment" and not self.cures:
            raise FieldError("recipe.check.dc", "Only a specific has an ailment's DC to be brewed at. Give a number.")
        if not self._does_something:
            raise FieldError("heals", "This remedy would do nothing. Say what it heals, ends or guards against.")
        return self

    @property
    def _does_something(self) -> bool:
        saves_a_life = self.revives_within or self.stabilizes or self.stops_bleeding
        relieves = self.treats_cases or self.lowers or self.mends
        return bool(saves_a_life or relieves or self.restores or self.temp_health or self.ward)

    @property
    def restores(self) -> bool:
        """Whether it heals damage."""
        return bool(self.heals or self.point_for_point)

    @property
    def treats_cases(self) -> bool:
        """Whether it can end or lower a case of some ailment."""
        return bool(self.cures or self.ends or self.ends_when_raised or self.lowers_stage or self.ends_cause_of)

    @cached_property
    def has_ranks(self) -> bool:
        return bool(self.spell or self.per_rank or self.ends_when_raised or self.rank > 1)
