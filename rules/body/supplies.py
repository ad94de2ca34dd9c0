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
    return carries(healer, thing) or holds(game, healer, HEALING_TOUCH)


def holds(game: Game, healer: Character, power: str) -> bool:
    if not game.rules.has("powers"):
        return False
    free = power == CONVALESCENT_CARE and "convalescent_care" in game.rules.settings and game.settings.convalescent_care
    return power in healer.powers or (free and healer.medicine_ranks > 0)


def stock(game: Game, healer: Character) -> int:
    return sum(holder.sup for holder in _holders(game, healer))


def spend(game: Game, healer: Character, amount: int) -> None:
    """Takes what there is, the healer's own first: the stock may have shrunk since the treatment began."""
    left = amount
    for holder in _holders(game, healer):
        taken = min(left, holder.sup)
        holder.sup -= taken
        left -= taken
    if left < amount:
        game.tell(SupSpent(healer.tag, amount - left))


def _holders(game: Game, healer: Character) -> list[Character]:
    if healer.npc or not game.settings.shared_sup:
        return [healer]
    return [healer, *(other for other in game.cast.party() if other is not healer and not other.benched)]
