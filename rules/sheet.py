"""A character's sheet. Each field is declared once, and forms, rosters, the API and a restore all read it here."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any

from pydantic import AfterValidator, ConfigDict, Field
from pydantic.fields import FieldInfo

from rules.state import Character
from rules.values import vectors
from rules.values.defences import Immunities, Resistances, Weaknesses
from rules.values.fields import (
    Amount,
    Bonus,
    Count,
    Distinct,
    Feats,
    Name,
    Points,
    Schema,
    Things,
    Whole,
    about,
)

PARTY = "Party"  # the group of a new player character who is given none


ShortList = Annotated[list[Name], Field(max_length=200)]
MaxHealth = Annotated[
    Amount,
    about(
        "Maximum health",
        names="max health, max hp, maximum hp, hp max, health max, max hit points, maximum hit points, "
        "hit points max, total hp, hp maximum, health maximum",
    ),
]


class Sheet(Schema):
    """The fields that rule sets share. Any other is checked against those that only the campaign's has."""

    model_config = ConfigDict(extra="allow")

    level: Annotated[int, Field(ge=-1, le=99), Whole, about("Level", names="lvl, lv")] = 1
    medicine_ranks: Annotated[
        Count,
        about(
            "Ranks in Medicine",
            names="medicine rank, ranks, rank, med ranks, med rank, medicine proficiency, medicine prof, proficiency, "
            "medicine training",
        ),
    ] = 0
    medicine_bonus: Annotated[
        Bonus | None,
        about("Medicine bonus", names="medicine modifier, medicine mod, med bonus, med mod, medicine total"),
    ] = None
    sup: Annotated[Points, about("Supplies (SUP)", names="supplies, supply")] = 0
    npc: Annotated[bool, about("NPC", names="is npc")] = False
    own_dice: Annotated[bool, about("Rolls their own dice", names="rolls own dice, real dice")] = False
    physical: Annotated[Count, about("Physical", names="phys")] = 3
    mental: Annotated[Count, about("Mental")] = 3
    social: Annotated[Count, about("Social")] = 3
    spiritual_awareness: Annotated[Count, about("Spiritual Awareness", names="spiritual")] = 0
    fortitude: Annotated[Bonus, about("Fortitude", names="fort, fortitude save, fort save, fortitude bonus")] = 0
    reflex: Annotated[Bonus, about("Reflex", names="ref, reflex save, ref save, reflex bonus")] = 0
    will: Annotated[Bonus, about("Will", names="will save, will bonus")] = 0
    lore_bonus: Annotated[Bonus, about("Lore bonus", names="lore, lore modifier, lore mod")] = 0
    constitution: Annotated[
        Bonus, about("Constitution modifier", names="con, con mod, con modifier, constitution mod")
    ] = 0
    exhaustion: Annotated[Count, about("Exhaustion", names="exhaustion level")] = 0
    temp_health: Annotated[
        Points, about("Temporary HP", names="temp hp, temporary health, temporary hit points, thp")
    ] = 0
    feats: Annotated[Feats, about("Feats", names="feat")] = []
    powers: Annotated[ShortList, Distinct, about("Powers", names="power")] = []
    equipment: Annotated[
        Things, about("Other things carried", "Such as what a curse needs.", names="gear, items, kit, inventory")
    ] = []
    groups: Annotated[
        ShortList,
        Distinct,
        about("Groups", f"Disease spreads within a group. A new hero with none joins {PARTY}.", names="group"),
    ] = []
    precautions: Annotated[
        dict[Name, Count],
        Field(max_length=50),
        AfterValidator(vectors.dice_by_vector),
        about("Precautions", "Dice against a vector: airborne 2, vermin 1.", names="precaution"),
    ] = {}
    resistances: Resistances = {}
    weaknesses: Weaknesses = {}
    immunities: Immunities = []
    heroic: Annotated[bool, about("Heroic: falls as a hero does", names="heroic npc")] = False
    shown: bool = False

    def given(self) -> dict[str, Any]:
        """The sheet's fields that were named, and no defaults."""
        given = {}
        for name in CorrectedSheet.model_fields:
            if name in self.model_fields_set:
                given[name] = getattr(self, name)
        for name, value in (self.model_extra or {}).items():
            given.setdefault(name, value)
        return given


class NewSheet(Sheet):
    max_health: MaxHealth


class CorrectedSheet(Sheet):
    max_health: MaxHealth = 1
    wound_damage: Annotated[Points, about("Wound damage")] = 0
    ailment_damage: Annotated[Points, about("Ailment damage")] = 0
    wound_penalties: Annotated[Count, about("Wound penalties")] = 0
    short_rests: Annotated[Count, about("Short rests taken")] = 0


# How a game with three saves reads an ailment that was written for one with six.
_AS_A_SAVE = {"constitution": "fortitude", "dexterity": "reflex", "wisdom": "will"}

# The shared fields that every rule set has, those that come with a d20, and those that come with pools.
EVERYONES = (
    "name",
    "max_health",
    "equipment",
    "groups",
    "npc",
    "own_dice",
    "temp_health",
    "resistances",
    "weaknesses",
    "immunities",
    "heroic",
)
D20 = ("medicine_ranks", "medicine_bonus", "lore_bonus", "fortitude", "reflex", "will")
POOLS = ("medicine_ranks", "physical", "mental", "social", "spiritual_awareness", "powers", "precautions")


class SheetRules:
    """Which fields a rule set's sheet has, and what is read from them."""

    shared: tuple[str, ...] = (*EVERYONES, *D20)
    own: type[Schema] = Schema  # the fields that only this game has, each with a default; `Character.own` holds them
    first: tuple[str, ...] = ("medicine_ranks", "medicine_bonus")  # a form shows these, and folds the rest
    tracked: tuple[str, ...] = ()  # play keeps these, and only a correction sets them
    kits: tuple[str, ...] = ("healers_tools",)
    feats: Mapping[str, str] = {}  # the label of each that the rules run, by its slug
    rank_names: tuple[str, ...] = ()  # if Medicine is a proficiency with names, which also caps it
    saves: tuple[str, ...] = ("fortitude", "reflex", "will")
    usual_medicine = "the Ranks"
    spell_rank = "rank"  # this game's word for how high a spell is cast
    health_word = "health"
    if_blank: Mapping[str, str] = {}  # in words, what `with_blanks_filled` puts in these fields
    hint = ""

    @cached_property
    def fields(self) -> dict[str, FieldInfo]:
        """All but the name, in the order of a form, the tracked ones included."""
        declared = CorrectedSheet.model_fields | self.own.model_fields
        wanted = {*self.shared, *self.own.model_fields, *self.tracked, "wound_damage"}
        return {name: about for name, about in declared.items() if name in wanted}

    def __iter__(self) -> Iterator[str]:
        """The fields that a new character can be given."""
        for name in dict.fromkeys((*self.shared, *self.own.model_fields)):
            if name not in self.tracked:
                yield name

    def __contains__(self, name: object) -> bool:
        return name in self.shared or name in self.tracked or name in self.own.model_fields

    def value(self, character: Character, name: str) -> Any:
        """Of a shared field, or of one that only this game has."""
        declared = self.own.model_fields.get(name)
        if declared:
            return character.own.get(name, declared.default)
        return getattr(character, name)

    def own_values(self, character: Character) -> dict[str, Any]:
        return {name: self.value(character, name) for name in self.own.model_fields}

    def with_blanks_filled(self, fields: dict[str, Any]) -> dict[str, Any]:
        """A new sheet as typed in a form, with what follows from the rest of it."""
        return fields

    def medicine_bonus(self, character: Character) -> int:
        if character.medicine_bonus is None:
            return self.usual_medicine_bonus(character)
        return character.medicine_bonus

    def usual_medicine_bonus(self, character: Character) -> int:
        return character.medicine_ranks

    def knows_medicine(self, character: Character) -> bool:
        return character.medicine_ranks > 0

    def assured(self, character: Character) -> int | None:
        """The total that they may take in place of rolling Medicine, if they may."""
        return None

    def has_feat(self, character: Character, slug: str) -> bool:
        return slug in self.feats and slug in character.feats

    def save_named(self, save: str) -> str:
        """This game's name for the save that an ailment asks for."""
        return _AS_A_SAVE.get(save, save)

    def save_bonus(self, character: Character, save: str) -> int:
        bonus: int = getattr(character, save)
        return bonus

    def set_save(self, character: Character, save: str, bonus: int) -> None:
        setattr(character, save, bonus)

    def after_edit(self, character: Character, before: Mapping[str, Any], given: Mapping[str, Any]) -> None:
        """Brings what play keeps of this game's own fields in line with those that were given."""


def names_of(name: str, declared: FieldInfo) -> list[str]:
    """What people call a field."""
    names = [name.replace("_", " ")]
    if declared.title:
        names.append(declared.title)
    extra = declared.json_schema_extra
    if isinstance(extra, dict) and extra.get("names"):
        names += str(extra["names"]).split(", ")
    return names
