"""Creatures, the foes that a fight makes of them, and fights prepared ahead (E8)."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, SerializerFunctionWrapHandler, model_serializer

from rules.dice.expressions import Expression
from rules.library.labels import Label
from rules.values.defences import Defences
from rules.values.fields import MOST_HEALTH, Bonus, Name, Schema, Text, Whole

MOST_FOES = 200  # in one fight
LONGEST_FOE_NAME = 110  # leaves room for a number


def _number_or_dice(given: Any) -> int | str:
    """A number stays a number, and dice become text such as "2d6+1"."""
    if isinstance(given, bool) or not isinstance(given, int | str):
        raise ValueError("This must be a whole number, or dice such as 2d6+1.")
    if isinstance(given, int) and not 1 <= given <= MOST_HEALTH:
        raise ValueError(f"This must be from 1 to {MOST_HEALTH:,}.")
    health = Expression.parse(str(given))
    if not 1 <= health.most <= MOST_HEALTH:
        raise ValueError(f"This must be from 1 to {MOST_HEALTH:,}.")
    if health.dice:
        return str(health)
    return health.plus


Health = Annotated[int | str, BeforeValidator(_number_or_dice)]
FoeName = Annotated[Name, Field(max_length=LONGEST_FOE_NAME)]


class Creature(Defences):
    """What a fight needs to know of a monster."""

    name: Annotated[FoeName, Label("Name")]
    health: Annotated[Health, Label("Health", "A number, or dice rolled for each foe.", example="4d8+4")]
    initiative: Annotated[Bonus, Label("Initiative", "Added to a d20 when you type no initiative.")] = 0
    venom: Annotated[Name | None, Label("Venom", "Its blows carry this ailment.", blank="None", typed_as="ailment")] = (
        None
    )
    description: Annotated[Text, Label("Description", typed_as="paragraph")] = ""
    retired: bool = False


class FoeFields(Defences):
    """Foes of one name. Whatever is left out here comes from the library's creature of that name."""

    count: Annotated[int, Field(ge=1, le=MOST_FOES), Whole] = 1
    health: Health | None = None
    venom: Name | None = None
    hidden: bool = False
    roll_initiative: bool = False  # a d20 and the creature's bonus decide their place

    @model_serializer(mode="wrap")
    def _only_what_was_given(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """A stored default would hide the creature's own value when it is read back."""
        return {name: value for name, value in dump(self).items() if name in self.model_fields_set}


class NamedFoes(FoeFields):
    name: FoeName
    place: Name | None = None  # its name in the order, where foes of one name hold several places

    @property
    def place_name(self) -> str:
        return self.place or self.name


class PreparedFight(Schema):
    """The foes of a fight to come, with the initiative of those whose place the GM has chosen."""

    name: Name
    foes: Annotated[list[NamedFoes], Field(min_length=1, max_length=MOST_FOES)]
    initiative: Annotated[dict[Name, Bonus], Field(max_length=MOST_FOES)] = {}
    description: Text = ""
