"""A character's chance to reach a clue with one roll (M1)."""

from rules import chances
from rules.care.visit import Visit
from rules.dice.checks import Check, Pool
from rules.game import Game
from rules.library import Ailment
from rules.library.clues import total_to_reach
from rules.state import Character, Treatment


def chance_to_reach(game: Game, hero: Character, ailment: Ailment, depth: int) -> float:
    """By the better of a diagnosis and, where the rule set has it, a Lore check."""
    tries = [Treatment("examine", skill=ailment.diagnosed_by), Treatment("lore", dc=total_to_reach(depth))]
    best = 0.0
    for treatment in tries:
        if treatment.action in game.rules.actions:
            visit = Visit(game, hero, [hero], treatment)
            check = visit.action.check(visit)
            if check:
                best = max(best, _chance(game, check, depth))
    return best


def _chance(game: Game, check: Check | Pool, depth: int) -> float:
    if isinstance(check, Pool):
        return sum(chances.hits(check.dice, game.settings)[depth:])
    # Only the total counts, so a natural 20 is worth no more than its number.
    falls = chances.falls(game.rules.checks.throw(check, game.settings.advantage))
    return sum(chance for total, _, chance in falls if total >= total_to_reach(depth))
