"""Concentration: what breaks it, and the conditions that end with it (G9).

Someone is concentrating while they have that condition, however they came by it. `Character.concentration` adds
what it is on.
"""

from rules.body import conditions, effects
from rules.body.conditions import CONCENTRATING
from rules.body.modifiers import conditions_of
from rules.body.saving import make_save
from rules.events import ConditionChanged
from rules.game import Game
from rules.rolls import passed
from rules.state import Character, Concentration, Effect

LEAST_DC = 10
BROKEN_BY = ("incapacitated", "paralyzed", "petrified", "stunned", "unconscious")


def is_concentrating(character: Character) -> bool:
    if CONCENTRATING in character.conditions:
        return True
    return bool(character.effects and conditions.givings_of(character, CONCENTRATING))


def is_able(game: Game, character: Character) -> bool:
    return character.status == "alive" and conditions_of(game, character).keys().isdisjoint(BROKEN_BY)


def hold(game: Game, holder: Character, condition: str, bearers: list[Character]) -> None:
    """To hold a condition of another name ends what they held before. More of the same adds to it."""
    if holder.concentration and holder.concentration.condition not in ("", condition):
        lose(game, holder)
    if not is_concentrating(holder):
        conditions.set_condition(game, holder, CONCENTRATING, 1)
    if holder.concentration is None:
        holder.concentration = Concentration()
    holder.concentration.condition = condition
    for bearer in bearers:
        if bearer.number not in holder.concentration.bearers:
            holder.concentration.bearers.append(bearer.number)


def name_the_spell(game: Game, holder: Character, spell: str) -> None:
    """Another spell ends the one before. A first name only says what they were already concentrating on."""
    if holder.concentration and holder.concentration.spell.casefold() not in ("", spell.casefold()):
        lose(game, holder)
    if holder.concentration is None:
        holder.concentration = Concentration()
    holder.concentration.spell = spell


def save_after_damage(game: Game, character: Character, amount: int, highest_dc: int | None) -> None:
    """The DC is half the damage, and at least 10."""
    if not is_concentrating(character):
        return
    dc = max(LEAST_DC, amount // 2)
    if highest_dc is not None:
        dc = min(dc, highest_dc)
    if not passed(make_save(game, character, "constitution", dc, "concentration")):
        lose(game, character)


def keep_in_line(game: Game, character: Character) -> None:
    """After any change: someone who can't concentrate stops, and someone who has stopped holds nothing."""
    if is_concentrating(character):
        if not is_able(game, character):
            lose(game, character)
    elif character.concentration:
        lose(game, character)


def lose(game: Game, holder: Character) -> None:
    """Ends their concentration, and frees whoever they held."""
    concentration = holder.concentration
    holder.concentration = None
    if is_concentrating(holder):
        holder.conditions.pop(CONCENTRATING, None)
        for effect in conditions.givings_of(holder, CONCENTRATING):
            holder.effects.remove(effect)
        game.tell(ConditionChanged(holder.tag, CONCENTRATING, 0))
    if concentration:
        for bearer, effect in _held(game, holder, concentration):
            conditions.end_effect(game, bearer, effect)


def after_endings(game: Game, ended: list[Effect]) -> None:
    """Concentration that held something ends when nothing is held any more."""
    for effect in ended:
        holder = effects.holder_of(game, effect)
        if holder and holder.concentration and not _held(game, holder, holder.concentration):
            lose(game, holder)


def _held(game: Game, holder: Character, concentration: Concentration) -> list[tuple[Character, Effect]]:
    held = []
    for number in concentration.bearers:
        bearer = game.cast.get(number)
        if bearer:
            held += [(bearer, effect) for effect in bearer.effects if effect.held_by == holder.number]
    return held
