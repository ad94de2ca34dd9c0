"""How dangerous an ailment is to this party, at a glance. Nothing is rolled, so it is quick for a whole library."""

from statistics import median

from rules.game import Game
from rules.library import Ailment

LEVELS = {"deadly": "Deadly", "serious": "Serious", "mild": "Mild"}
DISABLING = ("petrified", "paralyzed", "unconscious", "controlled", "confused", "blinded", "stunned", "restrained")

_USUAL_HEALTH = 30  # for a campaign with no heroes yet


def usual_health(game: Game) -> float:
    """The maximum health of the party's middling hero."""
    maximums = [hero.max_health for hero in game.cast.party()]
    return median(maximums or [_USUAL_HEALTH])


def level_of(ailment: Ailment, game: Game, health: float) -> str:
    """Deadly if a bad case can take all of that health, and serious if it takes a third or puts them out of action."""
    damage = ailment.rough_damage
    if not ailment.has_save and game.settings.net_hit == "tenth":
        damage *= health / 10
    if damage >= health or ailment.kills_outright or "deadly" in ailment.traits:
        return "deadly"
    if damage >= health / 3 or not ailment.worst_conditions.keys().isdisjoint(DISABLING):
        return "serious"
    return "mild"
