"""What a campaign can set. Each title and description is what the settings page shows."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, ModelWrapValidatorHandler, ValidationInfo, model_validator
from pydantic.fields import FieldInfo

from rules.time.durations import Length
from rules.time.reckoning import Calendar
from rules.values.fields import Chosen, Count, Distinct, Name, Points, Schema, Whole, about
from rules.values.house_rules import HOUSE_RULES, HouseDC, house_rules_schema
from rules.values.validation import FieldError

Sides = Annotated[int, Field(ge=2, le=20), Whole]


class Tier(Schema):
    """One of the DCs of Treat Wounds, with the training that it takes and the extra healing that it gives."""

    dc: HouseDC
    ranks: Count = 1
    extra: Points = 0


class Settings(Calendar):
    """Which of these a campaign has is up to its rule set. Its extra fields are the house rules of actions."""

    model_config = ConfigDict(extra="allow")

    round_length: Annotated[
        int, Field(ge=1, le=600), Whole, about("Seconds in a round", "How far Round moves the clock.")
    ] = 6
    advantage: Annotated[
        Literal["extra_d20", "two_a_level", "highest_d6"],
        Chosen,
        about("Advantage on a d20", "Each level adds a d20 to choose from, adds 2, or adds a d6 whose highest counts."),
    ] = "extra_d20"
    pool_sides: Annotated[Sides, about("Sides on a pool die", "The die that pools are made of.")] = 6
    hit_on: Annotated[Sides, about("Lowest hit", "A pool die that shows this or more is a hit.")] = 5
    wound_penalties: Annotated[
        Literal["roll", "remind", "off"],
        Chosen,
        about("Wound penalties", "Whether damage rolls for a penalty, offers you the roll, or brings none."),
    ] = "roll"

    short_rest: Annotated[Length, about("Short rest", "How long a short rest takes.")] = "1 hour"
    short_rest_levels: Annotated[Count, about("Levels a short rest removes", "Exhaustion lost in a short rest.")] = 1
    short_rests: Annotated[Count, about("Short rests allowed", "How many a character gets between long rests.")] = 2
    short_rest_heals: Annotated[Points, about("A short rest heals", "Wound damage healed by a short rest.")] = 0
    long_rest: Annotated[Length, about("Long rest", "How long a long rest takes.")] = "8 hours"
    long_rest_levels: Annotated[Count, about("Levels a long rest removes", "Exhaustion lost in a long rest.")] = 2
    long_rest_heals: Annotated[Points, about("A long rest heals", "Wound damage healed by a long rest.")] = 0
    shared_sup: Annotated[bool, about("Shared supplies", "The player characters' SUP is one stock for them all.")] = (
        False
    )

    net_hit: Annotated[
        Literal["point", "tenth"],
        Chosen,
        about("A net hit is worth", "One point of health, or a tenth of the maximum, for ailments and powers."),
    ] = "point"
    transmission: Annotated[
        Literal["shared", "each"],
        Chosen,
        about("Transmission rolls", "One roll for everyone exposed at that instant, or one for each of them."),
    ] = "shared"
    convalescent_care: Annotated[
        bool, about("Convalescent Care for the trained", "Anyone with a Rank in Medicine holds this power.")
    ] = True
    staged_damage: Annotated[
        Literal["ailment", "wound"],
        Chosen,
        about("Damage from stages", "The kind of damage that a staged ailment deals, unless it says which."),
    ] = "ailment"

    party_health: Annotated[
        Literal["word", "numbers", "nothing"],
        Chosen,
        about("Players see each other's health as", "A word such as “badly hurt”, the numbers, or nothing."),
    ] = "word"
    player_actions: Annotated[
        Literal["ask", "allow"],
        Chosen,
        about("A player's treatment", "Always comes to you as a request, or runs at once where it needs no secret."),
    ] = "ask"

    player_entries: Annotated[
        Literal["ask", "allow", "no"],
        Chosen,
        about(
            "A player's own damage, healing and stocks", "Come to you as a request, count at once, or can't be entered."
        ),
    ] = "ask"

    stable_wakes_after: Annotated[Length, about("The Stable wake after", "They come round with 1 HP.")] = "1 hour"
    shared_diagnosis: Annotated[
        bool,
        about("One diagnosis serves a group", "A healer who finds an ailment in one member knows it in the others."),
    ] = False

    grave_injuries: Annotated[
        Literal["never", "falling", "falling_or_critical"],
        Chosen,
        about("Grave injuries are drawn", "A lasting wound with a name, which needs dressing and perhaps surgery."),
    ] = "never"

    # House rules (R7), besides those that actions declare for themselves.
    dies_at: Annotated[int, Field(ge=1, le=20), Whole, about("Dead at Dying", "The Dying value that kills.")] = 4
    actions_off: Annotated[
        list[Annotated[Name, Chosen]],
        Field(max_length=100),
        Distinct,
        about("Actions switched off", "Nobody can use these."),
    ] = []

    # For a group that stands for more people than it holds: its name, and how many.
    populations: Annotated[dict[Name, Annotated[int, Field(ge=1, le=10**10), Whole]], Field(max_length=1000)] = {}

    def __hash__(self) -> int:
        """Some fields are lists, so a few others stand for the whole. Equality still compares them all."""
        return hash((self.calendar, self.start_time))

    @model_validator(mode="after")
    def _agree(self) -> Self:
        if self.hit_on > self.pool_sides:
            raise FieldError("hit_on", f"A d{self.pool_sides} can't show {self.hit_on}.")
        return self

    @model_validator(mode="wrap")
    @classmethod
    def _read_the_house_rules(cls, fields: Any, read: ModelWrapValidatorHandler[Self], info: ValidationInfo) -> Self:
        """Whatever isn't declared here must be an action's house rule. Those that are set are kept."""
        if info.mode == "json":
            # An export is read with no extra fields allowed anywhere, so these are read apart from it.
            return cls.model_validate(fields)
        settings = read(fields)
        extra = settings.model_extra
        if extra:
            house_rules = house_rules_schema().model_validate(extra)
            extra.clear()
            extra.update((name, value) for name, value in house_rules if value is not None)
        return settings

    if not TYPE_CHECKING:  # so that a misspelt setting is still a type error

        def __getattr__(self, name):
            """A house rule reads as any other setting does, and is None until the campaign sets it."""
            if name in HOUSE_RULES:
                return self.model_extra.get(name)
            return super().__getattr__(name)


def field_of(name: str) -> FieldInfo:
    """The title, description, type and default of any setting, an action's house rule included."""
    return Settings.model_fields.get(name) or house_rules_schema().model_fields[name]
