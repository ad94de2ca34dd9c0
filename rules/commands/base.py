"""What every command has: its name, real dice, and ways to find whom it is about."""

from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator
from pydantic.alias_generators import to_snake

from rules.commands.typed_dice import Entries, handed_in
from rules.events import Halt
from rules.game import Game
from rules.library.creatures import MOST_FOES
from rules.refusal import Refusal, invalid
from rules.state import Character
from rules.timers import hold_still
from rules.values.fields import Name, Names, Schema
from rules.values.fields import Whole as WholeNumber
from rules.values.validation import FieldError, validate

COMMANDS: dict[str, type["Command"]] = {}

Natural = Annotated[int, Field(ge=0, le=2**62), WholeNumber]


class Command(Schema):
    """A subclass with a `title` is a command, named after its class: `EndFight` is "end_fight"."""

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
            COMMANDS[to_snake(cls.__name__.removesuffix("Command"))] = cls

    @property
    def label(self) -> str:
        title = self.title.format(self=self, **vars(self))
        if self.entered_by:
            title = f"{self.entered_by}'s player: {title}"
        return title[:200]

    @property
    def moves_the_clock(self) -> bool:
        return isinstance(self, MovesTheClock)

    def run(self, game: Game) -> None:
        raise NotImplementedError

    def check_dice(self, game: Game) -> None:
        """Refuses impossible dice, for a command that is only looked at and not run."""
        with handed_in(game, self.dice):
            pass


def parse(fields: Any) -> Command:
    """The command that these fields describe. Raises a Refusal if they are malformed."""
    if not isinstance(fields, dict) or not isinstance(fields.get("do"), str):
        raise invalid('A command is an object that says what to do, such as {"do": "advance", "by": "1 hour"}.')
    name = fields["do"]
    if name not in COMMANDS:
        raise invalid(f"There is no command called {name[:60]!r}.", "do")
    return validate(COMMANDS[name], fields)


class MovesTheClock(Schema):
    through: bool = False
    stop_at_symptoms: bool = False
    stop_at: Natural | None = None
    keep: Annotated[list[Name], Field(max_length=MOST_FOES)] = []  # the foes who stay, if this ends a fight

    @property
    def halts(self) -> tuple[Halt, ...]:
        """What stops the clock early (C4)."""
        halts: list[Halt] = []
        if not self.through:
            halts.append("dying")
        if self.stop_at_symptoms:
            halts.append("symptoms")
        return tuple(halts)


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
            members = game.cast.group(self.group)
            if not members:
                raise invalid(f"Nobody is in a group called “{self.group}”.", "group")
            return [_as_of_now(game, member) for member in members]
        if self.patient:
            return [find(game, self.patient)]
        found = find_all(game, self.patients or [], "patients")
        return sorted(found, key=lambda character: character.number)

    def living(self, game: Game) -> list[Character]:
        """A group's dead are passed over, but naming one is refused."""
        chosen = self.chosen(game)
        alive = [character for character in chosen if not character.dead]
        dead = [character for character in chosen if character.dead]
        if dead and not (self.group and alive):
            raise not_applicable(f"{dead[0].name} is dead.")
        return alive


def find(game: Game, name: str, field: str = "patient") -> Character:
    return _as_of_now(game, game.cast.named(name, field))


def find_all(game: Game, names: list[str], field: str) -> list[Character]:
    game.cast.expect(names)
    found = (find(game, name, field) for name in names)
    return list({character.number: character for character in found}.values())  # two spellings may be one person


def some(names: list[str]) -> str:
    """One or two names, or else how many there are."""
    if len(names) <= 2:
        return " and ".join(names)
    return f"{len(names)} characters"


def not_applicable(message: str) -> Refusal:
    return Refusal("not_applicable", message)


def lacking(game: Game, what: str) -> Refusal:
    return not_applicable(f"The {game.rules.label} rule set has no {what}.")


def _as_of_now(game: Game, character: Character) -> Character:
    hold_still(character, game.time)
    return character
