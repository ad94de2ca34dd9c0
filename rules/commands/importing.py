"""Adding many entries and characters at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Annotated, Any

from pydantic import Field

from rules.body import stocks
from rules.cast import MOST_CHARACTERS
from rules.commands.base import Command
from rules.commands.characters import EditCharacter, ImportCharacter
from rules.commands.library import MOST_ENTRIES, add_ailment, replace_ailment
from rules.commands.remedies import Holdings
from rules.commands.stocks import StockFields
from rules.game import Game
from rules.library import (
    Ailment,
    read_ailment,
)
from rules.refusal import Refusal
from rules.state import Character
from rules.values.names import ByName
from rules.values.validation import validate


class Import(Command):
    """Adds many entries and characters at once. A name that exists is updated, and keeps its damage and cases."""

    title = "Import"
    schedulable = False

    ailments: Annotated[list[dict[str, Any]], Field(max_length=MOST_ENTRIES)] = []
    characters: Annotated[list[dict[str, Any]], Field(max_length=MOST_CHARACTERS)] = []
    take_current: bool = False  # for those who exist: the file's current health and counts too

    def run(self, game: Game) -> None:
        if len(self.characters) > 20:
            game.cast.everyone()
        shelved = ByName((ailment.name, number) for number, ailment in game.library.ailments.items())
        for fields in self.ailments:
            with _blaming(fields):
                self._ailment(game, read_ailment(fields), shelved)
        for fields in self.characters:
            with _blaming(fields):
                self._character(game, fields)

    def _ailment(self, game: Game, ailment: Ailment, shelved: ByName[int]) -> None:
        if (number := shelved.get(ailment.name)) is None:
            shelved.add(ailment.name, add_ailment(game, ailment, name_is_free=True))
        else:
            replace_ailment(game, number, ailment)

    def _as_an_update(self, game: Game, character: Character, fields: dict[str, Any]) -> dict[str, Any]:
        """Maximums are refreshed. What play has changed stays, unless the file's is asked for."""
        fields = dict(fields)
        health = fields.pop("health", None)
        if self.take_current and isinstance(health, int) and isinstance(most := fields.get("max_health"), int):
            fields |= {"wound_damage": max(0, most - character.drained_health - health), "ailment_damage": 0}
        holdings = validate(Holdings, {name: fields[name] for name in ("stocks", "remedies") if name in fields})
        if holdings.stocks and not self.take_current:
            fields["stocks"] = {name: _refreshed(character, name, stock) for name, stock in holdings.stocks.items()}
        if holdings.remedies is not None:
            named = {game.remedy_number(held.remedy) for held in holdings.remedies}
            kept = (held for held in character.remedies if held.remedy not in named and held.remedy in game.remedies)
            fields["remedies"] = [
                *fields["remedies"],
                *(asdict(held) | {"remedy": game.remedy(held.remedy).name} for held in kept),
            ]
        return {
            name: value for name, value in fields.items() if self.take_current or name not in game.rules.sheet.tracked
        }

    def _character(self, game: Game, fields: dict[str, Any]) -> None:
        exists = game.cast.find(str(fields.get("name", "")))
        schema: type[Command] = EditCharacter if exists else ImportCharacter
        if exists:
            fields = self._as_an_update(game, exists, fields)
        validate(schema, fields | {"do": self.do}).run(game)


def _refreshed(character: Character, name: str, new: StockFields) -> dict[str, Any]:
    """A higher maximum brings its new uses with it."""
    fields = new.model_dump(exclude_unset=True)
    if old := character.stocks.get(stocks.spelling(character, name) or ""):
        gained = max(0, new.max - old.max) if new.max is not None and old.max is not None else 0
        fields["left"] = old.left if new.max is None else min(new.max, old.left + gained)
    return fields


@contextmanager
def _blaming(fields: dict[str, Any]) -> Iterator[None]:
    """Says which entry of an import is at fault."""
    try:
        yield
    except Refusal as refusal:
        name = str(fields.get("name", "An entry with no name"))[:120].encode(errors="replace").decode()
        raise Refusal("invalid", f"{name}: {refusal.message}", refusal.fields) from None
