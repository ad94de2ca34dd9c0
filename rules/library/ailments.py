"""What every form of ailment has, and what each must say of a case."""

from collections.abc import Collection, Iterable
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from rules.state import Case
from rules.time.durations import RolledLength
from rules.values import vectors
from rules.values.fields import (
    DC,
    Chosen,
    Distinct,
    Name,
    Rating,
    Schema,
    Symptoms,
    Text,
    Thing,
    Whole,
)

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

DISEASES = ("disease", "parasite")
POISONS = ("poison", "toxin", "venom")
USUAL_VECTORS = vectors.USUAL


def covers(kinds: Collection[str], kind: str) -> bool:
    """In a list of kinds, poison stands for toxins and venoms too, and disease for parasites."""
    return kind in kinds or (kind in POISONS and "poison" in kinds) or (kind in DISEASES and "disease" in kinds)


def highest(conditions: Iterable[dict[str, int]]) -> dict[str, int]:
    """Each condition at the highest value that any of these gives it."""
    found: dict[str, int] = {}
    for some in conditions:
        found |= {name: value for name, value in some.items() if value > found.get(name, 0)}
    return found


def _one_complaint(given: Any, read: ValidatorFunctionWrapHandler) -> Any:
    """Pydantic would complain twice: once for true or false, and once for the words."""
    try:
        return read(given)
    except ValidationError:
        raise ValueError("This must be true, false, “own” or “rests”.") from None


# True blocks all healing, "own" that of the damage which the case has dealt, and "rests" a long rest's.
HealingBlock = Annotated[bool | Literal["own", "rests"], Chosen, WrapValidator(_one_complaint)]


class BaseAilment(Schema):
    name: Name
    kind: Kind
    symptoms: Symptoms = []
    onset: RolledLength | None = None
    diagnosed_by: Skill = "medicine"
    needs: Thing | None = None
    blocks_healing: HealingBlock = False
    reminder: Text = ""  # a rule that Leechbook doesn't run, for the GM alone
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
    def takes_health(self) -> bool:
        """Whether it can at all, however seldom."""
        raise NotImplementedError

    @property
    def worst_conditions(self) -> dict[str, int]:
        raise NotImplementedError

    @property
    def counts_every_point(self) -> bool:
        """Whether a point of its damage can matter after health has run out, or is less than it rolls."""
        return False

    def left_to_the_gm(self, case: Case) -> list[str]:
        """The rules of this case that the GM must apply by hand."""
        return [self.reminder] if self.reminder else []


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
