"""Equipment, powers and SUP that a healer can draw on (P1, P3)."""

from rules.events import SupSpent
from rules.game import Game
from rules.library import CONVALESCENT_CARE, HEALING_TOUCH
from rules.state import Character
from rules.values.fields import thing_key


def carries(character: Character, thing: str) -> bool:
    carried = set(map(thing_key, character.equipment))
    if "expanded_healers_tools" in carried:
        carried.add("healers_tools")
    return thing_key(thing) in carried


def equipped(game: Game, healer: Character, thing: str) -> bool:
    """Whether they carry it, or have Healing Touch and so need no equipment."""
    return carries(healer, thing) or holds(game, healer, HEALING_TOUCH)


def holds(game: Game, healer: Character, power: str) -> bool:
    if not game.rules.has("powers"):
        return False
    if power in healer.powers:
        return True
    comes_with_training = "convalescent_care" in game.rules.settings and game.settings.convalescent_care
    return power == CONVALESCENT_CARE and comes_with_training and healer.medicine_ranks > 0


def stock(game: Game, healer: Character) -> int:
    """The SUP that they can draw on. What someone else's running treatment will take of a shared stock is left out."""
    total = 0
    for holder in _holders(game, healer):
        total += holder.sup
        if holder is not healer and holder.treatment:
            total -= holder.treatment.sup
    return max(0, total)


def spend(game: Game, healer: Character, amount: int) -> None:
    """Takes what there is, the healer's own first: the GM may have edited the stock since the treatment began."""
    if not amount:
        return
    owed = amount
    for holder in _holders(game, healer):
        taken = min(owed, holder.sup)
        holder.sup -= taken
        owed -= taken
    if owed < amount:
        game.tell(SupSpent(healer.tag, amount - owed))


def _holders(game: Game, healer: Character) -> list[Character]:
    if healer.npc or not game.settings.shared_sup:
        return [healer]
    others = [hero for hero in game.cast.party() if hero is not healer and not hero.benched]
    return [healer, *others]
