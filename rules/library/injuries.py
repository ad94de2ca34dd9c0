"""What an injury is: a wound with a name, a place and a story (W1, W3)."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.state import BodyPart
from rules.time.durations import RolledLength
from rules.values.fields import Chosen, Conditions, DamageType, Distinct, Line, Name, Schema, Text, Whole, about
from rules.values.validation import FieldError

ONLY_IF_GRAVE = ("conditions", "mends_in", "difficulty", "festers", "scar")


class Injury(Schema):
    """A light one is the name of a wound penalty. A grave one has a course of its own."""

    name: Annotated[Name, about("Name")]
    part: Annotated[BodyPart, Chosen, about("Part of the body")]
    grave: Annotated[bool, about("Grave", "A light injury only names a wound penalty.")] = False
    caused_by: Annotated[
        list[DamageType],
        Field(alias="from", max_length=50),
        Distinct,
        about("Caused by", "Types of damage. With none, it is drawn for a blow that no other injury fits."),
    ] = []
    description: Annotated[Text, about("Description", "Players can read this.")] = ""

    conditions: Annotated[Conditions, about("Conditions", "They last while the injury does.")] = {}
    mends_in: Annotated[
        RolledLength | None, about("Mends in", "Counted from its dressing. If blank, it never mends by itself.")
    ] = None
    difficulty: Annotated[
        Annotated[int, Field(ge=1, le=5), Whole] | None,
        about("Difficulty of surgery", "From 1 to 5. If blank, no surgeon can help."),
    ] = None
    festers: Annotated[
        Name | None, about("Festers with", "An ailment that each full day undressed exposes them to.")
    ] = None
    scar: Annotated[Line, about("Scar", "What stays on the sheet once it has mended.")] = ""
    retired: bool = False

    @model_validator(mode="after")
    def _light_ones_do_nothing(self) -> Self:
        if self.grave:
            return self
        for name in ONLY_IF_GRAVE:
            if getattr(self, name):
                raise FieldError(name, "Only a grave injury can have this.")
        return self
