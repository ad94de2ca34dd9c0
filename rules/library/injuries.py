"""What an injury is: a wound with a name, a place and a story (W1, W3)."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.library.labels import Label
from rules.state import BodyPart
from rules.time.durations import RolledLength
from rules.values.fields import Chosen, Conditions, DamageType, Distinct, Line, Name, Schema, Text, Whole
from rules.values.validation import FieldError

ONLY_IF_GRAVE = ("conditions", "mends_in", "difficulty", "festers", "scar")


class Injury(Schema):
    """A light one is the name of a wound penalty. A grave one has a course of its own."""

    name: Annotated[Name, Label("Name")]
    part: Annotated[BodyPart, Chosen, Label("Part of the body")]
    grave: Annotated[bool, Label("Grave", "A light injury only names a wound penalty.")] = False
    caused_by: Annotated[
        list[DamageType],
        Field(alias="from", max_length=50),
        Distinct,
        Label("Caused by", "Types of damage. With none, it is drawn for a blow that no other injury fits."),
    ] = []
    description: Annotated[Text, Label("Description", "Players can read this.", typed_as="paragraph")] = ""

    conditions: Annotated[Conditions, Label("Conditions", "They last while the injury does.")] = {}
    mends_in: Annotated[
        RolledLength | None,
        Label("Mends in", "From when it is dressed. May be dice.", example="1d4 weeks", blank="never"),
    ] = None
    difficulty: Annotated[
        Annotated[int, Field(ge=1, le=5), Whole] | None,
        Label("Difficulty of surgery", "From 1 to 5.", blank="no surgery"),
    ] = None
    festers: Annotated[
        Name | None,
        Label(
            "Festers with", "An ailment that each full day undressed exposes them to.", blank="None", typed_as="ailment"
        ),
    ] = None
    scar: Annotated[Line, Label("Scar", "What stays on the sheet once it has mended.")] = ""
    retired: bool = False

    @model_validator(mode="after")
    def _light_ones_do_nothing(self) -> Self:
        if self.grave:
            return self
        for name in ONLY_IF_GRAVE:
            if getattr(self, name):
                raise FieldError(name, "Only a grave injury can have this.")
        return self
