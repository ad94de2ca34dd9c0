"""Making the foes of a fight, and keeping them when it ends (E8)."""

from typing import Annotated, Any

from pydantic import Field

from rules.clock.foes import on_the_table
from rules.commands import characters, sheets
from rules.commands.base import Command, find
from rules.dice.expressions import Expression
from rules.events import CampaignChanged, FoesJoined, InitiativeRolled
from rules.game import Game
from rules.library import number_of
from rules.library.creatures import MOST_FOES, Creature, FoeFields
from rules.refusal import Refusal, invalid
from rules.rolls import roll_amount
from rules.state import Character, Foe
from rules.underway import Place
from rules.values.defences import Defences
from rules.values.fields import MOST_HEALTH, Name, listed
from rules.values.names import name_key

MOST_INITIATIVE = 999


class KeepFoes(Command):
    """Marks foes to stay as plain NPCs however the fight ends, or takes that mark off."""

    title = "Choose which foes stay"
    schedulable = False

    foes: Annotated[list[Name], Field(min_length=1, max_length=MOST_FOES)]
    keep: bool = True

    def run(self, game: Game) -> None:
        mark_kept(game, self.foes, "foes", self.keep)
        stay = "stay" if self.keep else "leave"
        game.tell(CampaignChanged(f"{listed(self.foes)} will {stay} when the fight ends."))


def named(game: Game, name: str, field: str) -> list[Character]:
    """The foe of this name or, if it is the name that several share, all of them."""
    character = game.cast.find(name)
    if character and character.foe:
        return [character]
    group = sharing(game, name)
    if group:
        return group
    raise invalid(f"{find(game, name, field).name} is not a foe.", field)


def sharing(game: Game, place: str) -> list[Character]:
    """The foes who were made for the place of this name."""
    wanted = name_key(place)
    return [foe for foe in on_the_table(game) if foe.foe and name_key(foe.foe.place) == wanted]


def mark_kept(game: Game, names: list[str], field: str, kept: bool = True) -> None:
    for name in names:
        for foe in named(game, name, field):
            assert foe.foe
            foe.foe.kept = kept


def creature_called(game: Game, name: str) -> Creature | None:
    number = number_of(game.library.creatures, name)
    if number is None:
        return None
    return game.library.creatures[number]


def check_count(count: int) -> None:
    if count > MOST_FOES:
        raise invalid(f"A fight can have at most {MOST_FOES} foes.", "foes")


def check(game: Game, name: str, fields: FoeFields) -> None:
    """Refuses foes who couldn't be made. It changes nothing, and rolls nothing."""
    check_count(len(on_the_table(game)) + fields.count)
    characters.make_room(game, fields.count)
    namesake = game.cast.find(name)
    if namesake and not namesake.npc:
        raise invalid(f"{namesake.name} is a player character. Give the foe another name.", "foes")
    creature = creature_called(game, name)
    health_of(name, fields, creature)
    venom_of(game, fields, creature)
    sheet_of(game, fields, creature)


def make(game: Game, place: Place, name: str, fields: FoeFields, *, numbered: bool = False) -> None:
    """Adds foes of this name to a place. A single one keeps the plain name, unless it is taken or `numbered`."""
    check(game, name, fields)
    namesake = game.cast.find(name)
    creature = creature_called(game, name)
    health = health_of(name, fields, creature)
    venom = venom_of(game, fields, creature)
    sheet = sheet_of(game, fields, creature) | {"npc": True, "shown": not fields.hidden, "max_health": 1}
    if creature:
        known_saves = list(game.rules.sheet.saves)
    else:
        known_saves = _saves_named(game, sheet)

    told = FoesJoined(place.name, [], [], health_is=game.rules.sheet.health_word, hidden=fields.hidden)
    for own_name in _free_names(game, name, fields.count, numbered or namesake is not None):
        foe = characters.add(game, own_name, sheet)
        foe.foe = Foe(place.name, venom, kind=name, saves_given=list(known_saves))
        if health.dice:
            foe.foe.health_dice = str(health)
        rolled, roll = roll_amount(game, foe, "health", health)
        foe.max_health = min(max(1, rolled), MOST_HEALTH)
        place.foes.append(foe.number)
        told.foes.append(foe.tag)
        told.health.append(foe.max_health)
        if roll:
            told.dice.append(roll)
    game.tell(told)


def roll_initiative(game: Game, place: Place, name: str) -> None:
    """A d20 and the bonus of the creature of this name, if there is one. It is the first foe's roll."""
    creature = creature_called(game, name)
    dice = Expression.parse("1d20")
    if creature:
        dice += creature.initiative
    _, roll = roll_amount(game, game.cast.at_hand[place.foes[0]], "initiative", dice)
    assert roll
    place.initiative = min(roll.total, MOST_INITIATIVE)
    game.tell(InitiativeRolled(place.name, roll))


def health_of(name: str, fields: FoeFields, creature: Creature | None) -> Expression:
    if fields.health is not None:
        return Expression.parse(str(fields.health))
    if creature is None:
        raise invalid(f"Give {name} health: the library has no creature of that name.", "foes")
    return Expression.parse(str(creature.health))


def venom_of(game: Game, fields: FoeFields, creature: Creature | None) -> int | None:
    """The number of the ailment. Naming none on purpose takes the creature's away."""
    name = fields.venom
    if creature and "venom" not in fields.model_fields_set:
        name = creature.venom
    if name is None:
        return None
    try:
        return game.library.ailment_number(name)
    except Refusal as refusal:
        raise invalid(refusal.message, "venom") from None


def sheet_of(game: Game, fields: Defences, creature: Creature | None = None) -> dict[str, Any]:
    """The saves and defences that were given, over the creature's, as this rule set's sheet holds them."""
    sheet: dict[str, Any] = {}
    if creature:
        sheet = _as_a_sheet(game, creature, set(Defences.model_fields))
    given = _as_a_sheet(game, fields, fields.model_fields_set & set(Defences.model_fields))
    if "saves" in sheet and "saves" in given:
        given["saves"] = sheet["saves"] | given["saves"]
    return sheet | given


def lacks_save(game: Game, character: Character, save: str) -> bool:
    """Whether they are a foe for whom nobody has given this save, so that it would be rolled at +0 unasked."""
    save = game.rules.sheet.save_named(save)
    if not character.foe or save in character.foe.saves_given:
        return False
    return game.rules.sheet.save_bonus(character, save) == 0


def give_saves(game: Game, save: str, bonuses: dict[str, int]) -> None:
    """Writes one save on the sheet of each foe named, and of their fellows."""
    for name, bonus in bonuses.items():
        first = named(game, name, "foe_saves")[0]
        assert first.foe
        for foe in sharing(game, first.foe.place):
            assert foe.foe
            game.rules.sheet.set_save(foe, save, bonus)
            if save not in foe.foe.saves_given:
                foe.foe.saves_given.append(save)


def _as_a_sheet(game: Game, defences: Defences, wanted: set[str]) -> dict[str, Any]:
    sheet = {name: getattr(defences, name) for name in wanted}
    saves = dict(sheet.pop("saves", {}))
    if game.rules.has("saves"):
        # Where saves go by ability, Fortitude, Reflex and Will are read as theirs (G7).
        for name in ("fortitude", "reflex", "will"):
            bonus = sheet.pop(name, 0)
            if bonus:
                saves.setdefault(game.rules.sheet.save_named(name), bonus)
    if saves:
        sheet["saves"] = saves
    return sheets.checked(game, sheet)


def _saves_named(game: Game, sheet: dict[str, Any]) -> list[str]:
    return [save for save in game.rules.sheet.saves if save in sheet or save in sheet.get("saves", {})]


def _free_names(game: Game, name: str, count: int, numbered: bool) -> list[str]:
    """Such as "Ghoul 1" and "Ghoul 3", passing over the names of characters and of places."""
    if count == 1 and not numbered:
        return [name]
    game.cast.expect(f"{name} {number}" for number in range(1, count + 1))
    names: list[str] = []
    number = 0
    while len(names) < count:
        number += 1
        candidate = f"{name} {number}"
        if not (game.underway.place_named(candidate) or game.cast.find(candidate)):
            names.append(candidate)
    return names
