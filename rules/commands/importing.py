"""Adding many entries and characters at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from pydantic import Field

from rules.cast import MOST_CHARACTERS
from rules.commands.base import Command
from rules.commands.creatures import read_creature
from rules.commands.imported_sheets import put_character
from rules.commands.injuries import put_injury
from rules.commands.library import AddPower, AddRemedy, EditPower, EditRemedy, add_ailment, replace_ailment
from rules.commands.shelving import MOST_ENTRIES, check_references, shelve
from rules.game import Game
from rules.library import Power, Remedy, as_fields, read_ailment
from rules.library.injuries import Injury
from rules.refusal import Refusal
from rules.values.names import ByName
from rules.values.validation import validate

# Ailments come first, since the others may name them. Characters come after all, since they may hold any.
LIBRARY_SHELVES = ("ailments", "powers", "remedies", "injuries", "creatures")
MOST_LOOKED_UP_SINGLY = 20  # for more characters than this, it is quicker to load everyone

Entries = Annotated[list[dict[str, Any]], Field(max_length=MOST_ENTRIES)]


class Import(Command):
    """Adds many entries and characters at once.

    An entry takes the place of its namesake. A character who exists is updated, and loses nothing.
    """

    title = "Import"
    schedulable = False

    ailments: Entries = []
    powers: Entries = []
    remedies: Entries = []
    injuries: Entries = []
    creatures: Entries = []
    characters: Annotated[list[dict[str, Any]], Field(max_length=MOST_CHARACTERS)] = []
    take_current: bool = False  # for those who exist: the file's current health and counts too

    def run(self, game: Game) -> None:
        shelver = Shelver(game)
        for shelf in LIBRARY_SHELVES:
            for fields in getattr(self, shelf):
                with _blaming(fields):
                    shelver.put(shelf, fields)
        for fields in self.ailments:
            with _blaming(fields):
                shelver.check_ailment(fields["name"])

        if len(self.characters) > MOST_LOOKED_UP_SINGLY:
            game.cast.everyone()
        for fields in self.characters:
            with _blaming(fields):
                put_character(game, fields, self.take_current)


class Shelver:
    """Puts entries in the library, each in the place of its namesake if it has one."""

    def __init__(self, game: Game) -> None:
        self.game = game
        # Looking through a whole shelf for each entry would make a large import slow.
        self._numbers: dict[str, ByName[int]] = {}
        for shelf in LIBRARY_SHELVES:
            self._numbers[shelf] = ByName((entry.name, number) for number, entry in self._entries(shelf).items())

    def find(self, shelf: str, name: str) -> Any:
        """The entry of this name, or None."""
        number = self._numbers[shelf].get(name)
        if number is None:
            return None
        return self._entries(shelf)[number]

    def put(self, shelf: str, fields: dict[str, Any]) -> None:
        """An ailment's references are not checked yet, since it may name one that is still to come."""
        game = self.game
        number = self._numbers[shelf].get(str(fields.get("name", "")))
        is_new = number is None
        if shelf == "ailments" and number is not None:
            replace_ailment(game, number, read_ailment(fields))
        elif shelf == "ailments":
            add_ailment(game, read_ailment(fields), name_is_free=True)
        elif shelf == "creatures":
            shelve(game, game.library.creatures, number, read_creature(game, fields), name_is_free=True)
        elif shelf == "injuries":
            put_injury(game, number, validate(Injury, fields))
        else:
            self._put_remedy_or_power(shelf, fields, is_new)
        if is_new:
            own_entries = getattr(game.library, shelf)
            newest = next(reversed(own_entries))
            self._numbers[shelf].add(own_entries[newest].name, newest)

    def check_ailment(self, name: str) -> None:
        number = self._numbers["ailments"].get(name)
        if number is not None:
            check_references(self.game, self.game.library.ailments, number)

    def _entries(self, shelf: str) -> dict[int, Any]:
        if shelf == "remedies":
            return self.game.remedies  # the starting ones too
        entries: dict[int, Any] = getattr(self.game.library, shelf)
        return entries

    def _put_remedy_or_power(self, shelf: str, fields: dict[str, Any], is_new: bool) -> None:
        """An edit keeps the fields that it doesn't name, so it is given them all."""
        command: type[Command]
        if shelf == "remedies":
            whole = as_fields(validate(Remedy, fields))
            command = AddRemedy if is_new else EditRemedy
        else:
            whole = as_fields(validate(Power, fields))
            command = AddPower if is_new else EditPower
        validate(command, whole | {"do": "import"}).run(self.game)


@contextmanager
def _blaming(fields: dict[str, Any]) -> Iterator[None]:
    """Says which entry of an import is at fault."""
    try:
        yield
    except Refusal as refusal:
        name = str(fields.get("name", "An entry with no name"))[:120].encode(errors="replace").decode()
        raise Refusal("invalid", f"{name}: {refusal.message}", refusal.fields) from None
