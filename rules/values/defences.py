"""What a sheet, a creature or a foe says about standing up to harm."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from rules.values.fields import Bonus, Count, DamageType, Distinct, Name, Points, Schema, about


def _without_numbers(types: Any) -> Any:
    """Fifth edition's resistances have no numbers, so they may come as a plain list."""
    if isinstance(types, list) and all(isinstance(type, str) for type in types):
        return dict.fromkeys(types, 0)
    return types


ByType = Annotated[dict[DamageType, Points], Field(max_length=50), BeforeValidator(_without_numbers)]

Resistances = Annotated[
    ByType, about("Resistances", "Such as fire 5, physical 3.", names="resistance, resist, resists")
]
Weaknesses = Annotated[ByType, about("Weaknesses", "Such as cold 5.", names="weakness, vulnerabilities, vulnerability")]
Immunities = Annotated[
    list[DamageType],
    Field(max_length=50),
    Distinct,
    about("Immunities", "Types of damage, conditions, poison or disease.", names="immunity, immune"),
]


class Defences(Schema):
    """The saves and defences of a sheet, under the sheet's own names. Each rule set uses those that its sheet has."""

    fortitude: Annotated[Bonus, about("Fortitude")] = 0
    reflex: Annotated[Bonus, about("Reflex")] = 0
    will: Annotated[Bonus, about("Will")] = 0
    saves: Annotated[dict[Name, Bonus], Field(max_length=12), about("Saves", "Such as con 4, dex 2, wis -1.")] = {}
    physical: Annotated[Count, about("Physical")] = 3
    mental: Annotated[Count, about("Mental")] = 3
    social: Annotated[Count, about("Social")] = 3
    resistances: Resistances = {}
    weaknesses: Weaknesses = {}
    immunities: Immunities = []
