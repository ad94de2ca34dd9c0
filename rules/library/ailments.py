"""What every form of ailment has, and the questions that each form answers in its own way.

Code outside a form's own modules never asks which form an entry is. It asks one of the questions of `BaseAilment`.
"""

from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from rules.dice.expressions import Expression
from rules.findings import Recalled
from rules.library.clues import MOST_CLUES, Clue
from rules.library.labels import Label
from rules.state import Case
from rules.time.durations import RolledLength
from rules.values.fields import Chosen, Distinct, Name, Rating, Schema, Symptoms, Text, Thing, Whole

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
Difficulty = Annotated[Rating, Label("Difficulty", "0–12. Hits to diagnose it.", only_with="pools")]

Seconds = Callable[[str], int]  # turns a length of time into seconds, by the campaign's round
SaveNamer = Callable[[str], str]  # gives a rule set's own name for a save

DISEASES = ("disease", "parasite")
POISONS = ("poison", "toxin", "venom")

_HEALING_BLOCKS: dict[object, str] = {
    False: "Works as usual",
    True: "Does nothing",
    "own": "Can't undo its damage",
    "rests": "None from a long rest",
}


def covers(kinds: Collection[str], kind: str) -> bool:
    """In a list of kinds, poison stands for toxins and venoms too, and disease for parasites."""
    if kind in POISONS and "poison" in kinds:
        return True
    if kind in DISEASES and "disease" in kinds:
        return True
    return kind in kinds


def highest(sets_of_conditions: Iterable[dict[str, int]]) -> dict[str, int]:
    """Each condition at the highest value that any of these gives it."""
    found: dict[str, int] = {}
    for conditions in sets_of_conditions:
        for name, value in conditions.items():
            if value > found.get(name, 0):
                found[name] = value
    return found


def average_of(dice: str | None) -> float:
    if not dice:
        return 0
    return max(0, Expression.parse(dice).average)


def _one_complaint(given: Any, read: ValidatorFunctionWrapHandler) -> Any:
    """Pydantic would complain twice: once for true or false, and once for the words."""
    try:
        return read(given)
    except ValidationError:
        raise ValueError("This must be true, false, “own” or “rests”.") from None


# True blocks all healing, "own" that of the damage which the case has dealt, and "rests" a long rest's.
HealingBlock = Annotated[bool | Literal["own", "rests"], Chosen, WrapValidator(_one_complaint)]


class BaseAilment(Schema):
    form: ClassVar[str]
    has_save: ClassVar[bool]  # whether it is resisted by a d20 save at a DC, and not by a pool against a vector
    roll_name: ClassVar[str]  # what pages call the roll that a case of it makes now and then
    tries_renew_with: ClassVar[Literal["interval", "save"]]  # when a healer may try to diagnose it again
    needs_diagnosis: ClassVar[bool] = False  # whether only a healer who knows what it is can end it

    name: Annotated[Name, Label("Name")]
    kind: Annotated[Kind, Label("Kind")]
    symptoms: Annotated[
        Symptoms, Label("Symptoms", "What players see before a diagnosis.", example="fever, chills")
    ] = []
    onset: Annotated[RolledLength | None, Label("Onset", "Such as 1d4 days.", blank="none")] = None
    diagnosed_by: Annotated[Skill, Label("Diagnosed by", only_with="pools")] = "medicine"
    needs: Annotated[
        Thing | None, Label("Treatment needs", "What the healer must carry, such as a relic.", blank="nothing special")
    ] = None
    blocks_healing: Annotated[HealingBlock, Label("Healing, while it lasts", choices=_HEALING_BLOCKS)] = False
    reminder: Annotated[
        Text, Label("Reminder", "A rule for you to apply. You are shown it with each roll, and players never are.")
    ] = ""
    clues: Annotated[
        list[Clue],
        Field(max_length=MOST_CLUES),
        Label("Clues", "Words for players. A diagnosis or a Lore check tells each clue whose depth its roll reaches."),
    ] = []
    mistaken_for: Annotated[
        Name | None, Label("Mistaken for", "What a bad diagnosis takes it for.", blank="Nothing", typed_as="ailment")
    ] = None
    traits: Annotated[
        list[Name],
        Field(max_length=50),
        Distinct,
        Label("Traits", "Labels, for reading and searching.", example="magical, inhaled"),
    ] = []
    description: Annotated[Text, Label("Description")] = ""
    retired: bool = False

    # About the entry.

    @cached_property
    def carried_by(self) -> str | None:
        """The vector by which a carrier exposes others ("" if it lists none), or None if carriers don't."""
        return None

    @property
    def target(self) -> int:
        """The DC for treating it and for Lore."""
        raise NotImplementedError

    @property
    def exposure_spacing(self) -> str | None:
        """How often someone who stays exposed rolls again, or None if an exposure to it can't be ongoing."""
        return None

    @property
    def travels_by(self) -> list[str]:
        """The vectors against which precautions help."""
        return []

    @property
    def warded_save(self) -> str | None:
        """The save that a ward must be for, if the ward is limited to one."""
        raise NotImplementedError

    @property
    def can_be_cured(self) -> bool:
        return True

    @property
    def own_damage_kind(self) -> DamageKind | None:
        """The kind of damage that it deals, or None if that is left to the campaign's setting."""
        raise NotImplementedError

    @property
    def takes_health(self) -> bool:
        """Whether it can at all, however seldom."""
        raise NotImplementedError

    @cached_property
    def rough_damage(self) -> float:
        """About how much damage a bad case deals in all, to someone of ordinary hardiness. It takes no rolling."""
        raise NotImplementedError

    @property
    def every_symptom(self) -> list[str]:
        """Its own, and then those that come later in its course, each once."""
        return self.symptoms

    @property
    def kills_outright(self) -> bool:
        """Whether it can kill someone whatever their health."""
        return False

    @property
    def says_more_than_it_runs(self) -> bool:
        """Whether some of what it does is only words, for the GM to apply."""
        return bool(self.reminder)

    @property
    def worst_conditions(self) -> dict[str, int]:
        raise NotImplementedError

    @property
    def lingering_conditions(self) -> set[str]:
        """Those of its conditions that stay after the case has moved on, if the rule set says that they linger."""
        return set()

    @property
    def counts_every_point(self) -> bool:
        """Whether a point of its damage can matter after health has run out, or is less than it rolls."""
        return False

    @property
    def stops_rest_from_refreshing(self) -> bool:
        """Whether rests remove no Exhaustion while a case of it runs."""
        return False

    @property
    def wakes_on_damage(self) -> bool:
        """Whether damage from any other source ends the sleep that it brings."""
        return False

    @property
    def is_hazard(self) -> bool:
        """Whether it is the sort of thing that travellers face day after day, such as cold or bad water."""
        return False

    @property
    def needs_as_told(self) -> str | None:
        """The thing that treatment needs, as far as a player may be told. In a mystery, only a clue tells it."""
        if self.clues:
            return None
        return self.needs

    @property
    def search_words(self) -> list[str]:
        """What a search of the library finds it by, besides its name and description."""
        return [self.kind, *self.traits, *self.every_symptom]

    def immunity_after(self, seconds: Seconds) -> int | None:
        """For how long someone whose case has ended can't catch it, or None if having had it changes nothing."""
        return None

    def worked_out(self) -> dict[str, Any]:
        """Its fields, with whatever follows from other fields filled in."""
        return self.model_dump(mode="json", by_alias=True) | {"dc": self.target}

    def as_recalled(self, save_named: SaveNamer) -> Recalled:
        """What a successful Lore check tells of it."""
        raise NotImplementedError

    def saves_used(self) -> dict[str, str]:
        """The d20 saves that it calls for, by the path of the field that names each."""
        return {}

    def with_saves_named(self, save_named: SaveNamer) -> Self:
        """The same entry, with its saves under one rule set's names for them."""
        return self

    def without_idle_rolls(self) -> Self:
        """The same entry, less any rolls that can neither end a case nor do harm. Odds would follow those for ever."""
        return self

    def as_met(self, vector: str | None, dc_shift: int) -> Self | None:
        """The entry as one exposure brings it, or None if it doesn't travel that way."""
        raise NotImplementedError

    # About a case of it. Those that end in `_in` are for a case that is past its onset.

    def symptoms_in(self, case: Case) -> list[str]:
        return self.symptoms

    def conditions_in(self, case: Case) -> dict[str, int]:
        raise NotImplementedError

    def spacing_in(self, case: Case) -> str | None:
        """How long it goes from one roll to the next, if it has rolls."""
        raise NotImplementedError

    def difficulty_in(self, case: Case) -> int:
        """The hits that a diagnosis needs."""
        raise NotImplementedError

    def save_in(self, case: Case) -> str | None:
        """The d20 save that the case calls for next, or None if it calls for a pool."""
        return None

    def next_save(self, case: Case, seconds: Seconds) -> int | None:
        """When the case's next save is due: at the latest, if an onset or dice stand between."""
        raise NotImplementedError

    def hits_to_cure(self, case: Case) -> int | None:
        """How many hits of Cure end the case, or None if Cure and Treat Symptoms aren't for this ailment."""
        return None

    def can_be_lowered(self, case: Case) -> bool:
        """Whether a remedy could take the case down a stage."""
        return False

    def progress(self, case: Case) -> dict[str, int]:
        """How far a case has come, as the API shows it."""
        raise NotImplementedError

    def correctable(self, case: Case) -> dict[str, int | None]:
        """The counts of a case that the GM can set by hand, with what each is now."""
        raise NotImplementedError

    def fault_in(self, case: Case) -> str:
        """What is wrong with a case that was read from a file, if anything is."""
        return ""

    def left_to_the_gm(self, case: Case) -> list[str]:
        """The rules of this case that the GM must apply by hand."""
        if self.reminder:
            return [self.reminder]
        return []
