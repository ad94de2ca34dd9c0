"""Setting a plague going in one step: an outbreak in a town, a ready mystery, and a recipe's ingredients."""

from typing import Annotated, Any

from pydantic import Field

from rules.body import stocks
from rules.care import brewing
from rules.cases import outbreaks
from rules.cast import MOST_CHARACTERS
from rules.commands.base import Command, find, not_applicable, parse
from rules.game import Game
from rules.library import mysteries, number_of
from rules.refusal import invalid
from rules.time.durations import Length
from rules.values.fields import Amount, Name, Whole, listed

VILLAGERS_HEALTH = 8


class StartOutbreak(Command):
    """Gives an ailment to `count` of a group, as `infect` does. With `people`, the group is a new crowd of so many."""

    title = "Start {ailment} in {group}"

    group: Annotated[Name, Field(max_length=110)]
    ailment: Name
    count: Amount
    ago: Length | None = None
    people: Annotated[int, Field(ge=1, le=MOST_CHARACTERS), Whole] | None = None
    max_health: Amount = VILLAGERS_HEALTH
    ongoing: bool = False  # its source is still there, so the whole group stays exposed
    shown: bool = False

    def run(self, game: Game) -> None:
        game.library.ailment_number(self.ailment)
        self._raise_the_town(game)
        living = sum(not member.dead for member in game.cast.group(self.group))
        if self.count > living:
            raise invalid(f"Only {living:,} are alive in {self.group}.", "count")
        if self.ongoing:
            outbreaks.leave_a_source(game, self.group, game.library.ailment_number(self.ailment))
        _run(game, "infect", group=self.group, ailment=self.ailment, count=self.count, ago=self.ago)
        if self.shown:
            outbreaks.show(game, self.group)

    def _raise_the_town(self, game: Game) -> None:
        exists = bool(game.cast.group(self.group))
        if exists and self.people:
            raise invalid(f"{self.group} has its people already. Leave this blank, or name a new town.", "people")
        if not exists and not self.people:
            raise invalid(f"There is no group called “{self.group}” yet. Say how many live there.", "people")
        if self.people:
            _run(game, "add_crowd", name=self.group, count=self.people, max_health=self.max_health)


class AddMystery(Command):
    """Adds a ready mystery's disease, false lead, specific and body. Its outbreak is started apart.

    What the campaign has of it already, as from a pack, is left as it is.
    """

    title = "Add a ready mystery"
    schedulable = False

    mystery: Name

    def run(self, game: Game) -> None:
        mystery = mysteries.ready().get(self.mystery)
        if not mystery:
            raise invalid(f"There is no mystery “{self.mystery}”, only {listed(mysteries.ready())}.", "mystery")
        missing = missing_parts(game, mystery)
        if not missing:
            raise not_applicable(f"The library already has {mystery.disease['name']}.")
        for do, fields in missing:
            _run(game, do, **fields)


def missing_parts(game: Game, mystery: mysteries.Mystery) -> list[tuple[str, mysteries.Fields]]:
    """The command and its fields for each part of a mystery that the campaign has nothing by the name of."""
    missing = []
    for fields in mystery.ailments(has_pools="pool" in game.rules.ailment_forms):
        if number_of(game.library.ailments, fields["name"]) is None:
            missing.append(("add_ailment", fields))
    if number_of(game.remedies, mystery.specific["name"]) is None:
        missing.append(("add_remedy", mystery.remedy(game.rules.checks.has_d20)))
    if not game.cast.find(mystery.body["name"]):
        missing.append(("add_body", mystery.body))
    return missing


class Gather(Command):
    """Gives a healer the ingredients for so many batches of a remedy, on top of what they have."""

    title = "{healer} gathers for {remedy}"

    healer: Name
    remedy: Name
    batches: Annotated[int, Field(ge=1, le=brewing.MOST_BATCHES), Whole] = 1

    def run(self, game: Game) -> None:
        healer = find(game, self.healer, "healer")
        remedy = game.remedy(game.remedy_number(self.remedy))
        needed = brewing.ingredients(remedy, self.batches)
        if not needed:
            raise not_applicable(f"{remedy.name} has no ingredients.")
        for stock, count in needed.items():
            left = stocks.left(healer, stock) + count
            _run(game, "set_stock", character=healer.name, stock=stock, left=left)


def _run(game: Game, do: str, **fields: Any) -> None:
    parse({"do": do, **fields}).run(game)
