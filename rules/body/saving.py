"""A d20 save, against anything."""

from rules.body import wards
from rules.body.modifiers import on_saves
from rules.dice.checks import Check
from rules.dice.modifiers import Modifier
from rules.dice.source import Roll
from rules.events import SaveAim, SaveMade
from rules.game import Game
from rules.rolls import roll_check
from rules.state import Character

_ABOUT = {
    "damage": "against damage",
    "avoid": "to avoid {condition}",
    "end": "to end {condition}",
    "concentration": "to keep concentrating",
}


def save_check(game: Game, character: Character, save: str, dc: int, *more: Modifier, hidden: bool = False) -> Check:
    """Their save as it stands, with their effects and conditions, and whatever `more` the occasion adds."""
    rules = game.rules
    save = rules.sheet.save_named(save)
    if rules.conditions.fails(game, character, save):
        return Check(dc, fails=True)
    modifiers = [*on_saves(character), *rules.conditions.modifiers(game, character, save), *more]
    return rules.checks.against(dc, rules.sheet.save_bonus(character, save), modifiers, secret=hidden)


def make_save(game: Game, character: Character, save: str, dc: int, aim: SaveAim, condition: str = "") -> Roll:
    """Rolls and tells one that is not against an ailment (E9, E10, G9)."""
    about = f"{save.title()} {_ABOUT[aim].format(condition=condition)}"
    check = save_check(game, character, save, dc, *_wards_against(game, character, condition, save))
    roll = roll_check(game, character, "save", check, about=about)
    game.tell(SaveMade(character.tag, save, roll, aim, condition))
    return roll


def _wards_against(game: Game, character: Character, condition: str, save: str) -> list[Modifier]:
    """What their wards add to a save to avoid or end this condition, as an antitoxin does for poisoned."""
    modifiers: list[Modifier] = []
    if not condition:
        return modifiers
    for ward, _ in wards.held_by(character):
        fits_the_save = ward.save is None or game.rules.sheet.save_named(ward.save) == save
        if ward.condition == condition and fits_the_save:
            modifiers.append(Modifier(ward.source or "ward", ward.bonus, type=ward.type))
            modifiers.append(Modifier(ward.source or "ward", advantage=ward.advantage, type="ward"))
    return modifiers
