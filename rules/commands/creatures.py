"""The library's creatures, and the fights that the GM prepares ahead (E8)."""

from typing import Annotated, Any

from pydantic import Field

from rules.commands import foes
from rules.commands.base import Command
from rules.commands.fights import Initiatives, prepared_fight
from rules.commands.library import EditsEntry, WithEntry
from rules.commands.shelving import shelve
from rules.events import CampaignChanged
from rules.game import Game
from rules.library import as_fields, number_of
from rules.library.creatures import MOST_FOES, Creature, FoeName, NamedFoes, PreparedFight
from rules.values.defences import Defences
from rules.values.fields import Name, Text
from rules.values.names import name_key
from rules.values.validation import validate


class AddCreature(WithEntry):
    title = "Add {self.entry_name}"

    def run(self, game: Game) -> None:
        shelve(game, game.library.creatures, None, read_creature(game, self.entry_fields))


class EditCreature(EditsEntry):
    """Changes the fields that it names. Foes who are already on the table stay as they were made."""

    title = "{self.verb} {self.target}"

    creature: Name | None = None  # if this names it, `name` is its new name

    @property
    def named_by_sort(self) -> str | None:
        return self.creature

    def run(self, game: Game) -> None:
        number = game.library.creature_number(self.target)
        old = game.library.creatures[number]
        new = read_creature(game, as_fields(old) | self.changes(old.name))
        shelve(game, game.library.creatures, number, new)
        _follow_in_prepared_fights(game, old.name, new.name)


class SaveCreature(Command):
    """Keeps a foe's health, saves, defences and venom in the library. A creature of that name is brought up to date."""

    title = "Save {foe} as a creature"
    schedulable = False

    foe: Name
    name: FoeName | None = None  # else the name that the foe was made under

    def run(self, game: Game) -> None:
        foe = foes.named(game, self.foe, "foe")[0]
        assert foe.foe
        name = self.name or foe.foe.kind
        number = number_of(game.library.creatures, name)
        fields: dict[str, Any] = {"name": name}
        if number is not None:
            fields = as_fields(game.library.creatures[number])
        fields["health"] = foe.foe.health_dice or foe.max_health
        fields["venom"] = None
        if foe.foe.venom is not None:
            fields["venom"] = game.library.ailments[foe.foe.venom].name
        for field in Defences.model_fields:
            if game.rules.has(field):
                fields[field] = game.rules.sheet.value(foe, field)
        shelve(game, game.library.creatures, number, read_creature(game, fields))


class PrepareFight(Command):
    """Keeps foes under a name, for `start_fight` to take. A fight of that name is replaced."""

    title = "Prepare {name}"
    schedulable = False

    name: Name
    new_name: Name | None = None
    foes: Annotated[list[NamedFoes], Field(min_length=1, max_length=MOST_FOES)]
    initiative: Initiatives = {}
    description: Text = ""

    def run(self, game: Game) -> None:
        foes.check_count(sum(group.count for group in self.foes))
        for group in self.foes:  # so that it is refused now, and not with the players waiting
            creature = foes.creature_called(game, group.name)
            foes.health_of(group.name, group, creature)
            foes.venom_of(game, group, creature)
            foes.sheet_of(game, group, creature)
        name = self.new_name or self.name
        fight = PreparedFight(name=name, foes=self.foes, initiative=self.initiative, description=self.description)
        shelve(game, game.library.fights, number_of(game.library.fights, self.name), fight)


class ForgetFight(Command):
    title = "Forget {name}"
    schedulable = False

    name: Name

    def run(self, game: Game) -> None:
        fight = prepared_fight(game, self.name)
        game.library.fights = {number: kept for number, kept in game.library.fights.items() if kept is not fight}
        game.tell(CampaignChanged(f"{fight.name} is no longer prepared."))


def read_creature(game: Game, fields: dict[str, Any]) -> Creature:
    """With its saves and defences checked against this rule set, and spelt as its sheets spell them."""
    creature = validate(Creature, fields)
    defences = {name: Defences.model_fields[name].default for name in Defences.model_fields}
    return creature.model_copy(update=defences | foes.sheet_of(game, creature))


def _follow_in_prepared_fights(game: Game, old: str, new: str) -> None:
    if old == new:
        return
    for number, fight in game.library.fights.items():
        if any(name_key(group.name) == name_key(old) for group in fight.foes):
            game.library.fights[number] = _with_foes_renamed(fight, old, new)


def _with_foes_renamed(fight: PreparedFight, old: str, new: str) -> PreparedFight:
    def renamed(name: str) -> str:
        if name_key(name) == name_key(old):
            return new
        return name

    groups = [group.model_copy(update={"name": renamed(group.name)}) for group in fight.foes]
    initiative = {renamed(place): rolled for place, rolled in fight.initiative.items()}
    return fight.model_copy(update={"foes": groups, "initiative": initiative})
