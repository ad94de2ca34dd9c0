"""What every command has: its name, real dice, and ways to find whom it is about."""

import re
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, FailFast, Field, model_validator

from rules.dice.expressions import MOST_SIDES
from rules.dice.source import Whole
from rules.events import Halt
from rules.game import Game
from rules.library import number_of
from rules.refusal import Refusal, invalid
from rules.state import Character
from rules.timers import hold_still
from rules.values.fields import Name, Names, Schema, name_key
from rules.values.fields import Whole as WholeNumber
from rules.values.validation import FieldError, validate

COMMANDS: dict[str, type["Command"]] = {}

_POOLS = ("mortality", "resist", "penalty", "soak", "transmission")
_PURPOSES = ("check", "save", "flat", "recovery", "healing", "damage", "bleed", "duration", *_POOLS)

Natural = Annotated[int, Field(ge=0, le=2**62), WholeNumber]


class TypedRoll(Schema):
    """One whole roll, bonus included."""

    total: Annotated[int, Field(ge=-(10**7), le=10**7), WholeNumber] | None = None
    natural: Annotated[int, Field(ge=1, le=20), WholeNumber] | None = None
    hits: Annotated[int, Field(ge=0, le=10**7), WholeNumber] | None = None

    @model_validator(mode="after")
    def _one_or_the_other(self) -> Self:
        if (self.total is None) == (self.hits is None) or (self.natural and self.total is None):
            raise ValueError("A whole roll has either a total or hits.")
        return self


def _face_or_roll(entry: Any) -> Any:
    if type(entry) is not int and not isinstance(entry, dict):
        raise ValueError('Each entry is a face, or a whole roll such as {"total": 17} or {"hits": 2}.')
    return TypedRoll.model_validate(entry) if isinstance(entry, dict) else entry


Entries = Annotated[list[Annotated[int | TypedRoll, BeforeValidator(_face_or_roll)]], FailFast()]


class Command(Schema):
    title: ClassVar[str] = ""  # for the Undo button, with the command's fields in braces

    schedulable: ClassVar[bool] = True  # J2, unless it moves the clock

    do: str
    revision: Natural | None = None
    dice: dict[str, Entries] = {}
    roll_the_rest: bool = False
    entered_by: Name | None = None  # the character whose player entered it (K5)

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "title" in vars(cls):
            COMMANDS[re.sub(r"(?<!^)([A-Z])", r"_\1", cls.__name__.removesuffix("Command")).lower()] = cls

    @property
    def label(self) -> str:
        title = self.title.format(self=self, **vars(self))
        return (f"{self.entered_by}'s player: {title}" if self.entered_by else title)[:200]

    @property
    def moves_the_clock(self) -> bool:
        return isinstance(self, MovesTheClock)

    def run(self, game: Game) -> None:
        raise NotImplementedError

    def hand_in_dice(self, game: Game) -> None:
        for key, entries in self.dice.items():
            _check_dice(game, key[:200], entries)
        game.dice.roll_the_rest = self.roll_the_rest
        game.dice.type_in(
            {
                key: [one if isinstance(one, int) else Whole(one.total, one.natural, one.hits) for one in entries]
                for key, entries in self.dice.items()
            }
        )


def parse(fields: Any) -> Command:
    if not isinstance(fields, dict) or not isinstance(name := fields.get("do"), str):
        raise invalid('A command is an object that says what to do, such as {"do": "advance", "by": "1 hour"}.')
    if name not in COMMANDS:
        raise invalid(f"There is no command called {name[:60]!r}.", "do")
    return validate(COMMANDS[name], fields)


class MovesTheClock(Schema):
    through: bool = False
    stop_at_symptoms: bool = False
    stop_at: Natural | None = None

    @property
    def halts(self) -> tuple[Halt, ...]:
        wanted: dict[Halt, bool] = {"dying": not self.through, "symptoms": self.stop_at_symptoms}
        return tuple(halt for halt, on in wanted.items() if on)


class ForPatients(Schema):
    """Names its patients in one of three ways."""

    patient: Name | None = None
    patients: Names | None = None
    group: Name | None = None

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if sum(map(bool, (self.patient, self.patients, self.group))) != 1:
            raise FieldError("patients", "Name one patient, a list of patients, or a group.")
        return self

    @property
    def whom(self) -> str:
        return self.patient or self.group or some(self.patients or [])

    def chosen(self, game: Game) -> list[Character]:
        """Oldest first."""
        if self.group:
            if not (members := game.cast.group(self.group)):
                raise invalid(f"Nobody is in a group called “{self.group}”.", "group")
            return [_as_of_now(game, member) for member in members]
        found = find_all(game, self.patients or [self.patient or ""], "patient" if self.patient else "patients")
        return sorted(found, key=lambda character: character.number)

    def living(self, game: Game) -> list[Character]:
        """A group's dead are passed over, but naming one is refused."""
        chosen = self.chosen(game)
        alive = [character for character in chosen if not character.dead]
        if not alive or (len(alive) < len(chosen) and not self.group):
            raise not_applicable(f"{next(character for character in chosen if character.dead).name} is dead.")
        return alive


def find(game: Game, name: str, field: str = "patient") -> Character:
    return _as_of_now(game, game.cast.named(name, field))


def find_all(game: Game, names: list[str], field: str) -> list[Character]:
    if len(names) > 20:
        game.cast.everyone()  # one query, and not one a name
    found = (find(game, name, field) for name in names)
    return list({character.number: character for character in found}.values())  # two spellings may be one person


def some(names: list[str]) -> str:
    return " and ".join(names) if len(names) <= 2 else f"{len(names)} characters"


def not_applicable(message: str) -> Refusal:
    return Refusal("not_applicable", message)


def lacking(game: Game, what: str) -> Refusal:
    return not_applicable(f"The {game.rules.label} rule set has no {what}.")


def _as_of_now(game: Game, character: Character) -> Character:
    hold_still(character, game.time)
    return character


def _check_dice(game: Game, key: str, entries: list[int | TypedRoll]) -> None:
    who, _, purpose = key.rpartition(":")
    if (purpose := name_key(purpose)) not in _PURPOSES:
        raise invalid(f"{key!r} names no roll. Write WHO:PURPOSE, with one of {', '.join(_PURPOSES)}.", "dice")
    shelf: Literal["ailment", "character"] = "ailment" if purpose == "transmission" else "character"
    if (number_of(game.library.ailments, who) if shelf == "ailment" else game.cast.find(who)) is None:
        raise invalid(f"The dice name no {shelf} of this campaign: {who!r}.", "dice")
    sides = MOST_SIDES
    if purpose in _POOLS or (purpose in ("check", "save") and not game.rules.checks.has_d20):
        sides = game.settings.pool_sides
    elif purpose in ("check", "save", "flat", "recovery"):
        sides = 20
    for face in entries:
        if isinstance(face, int) and not 1 <= face <= sides:
            raise invalid(f"{key}: no die of this roll can show {str(face)[:20]}.", "dice")
