"""What someone can expect from the dice that they may spend at a rest's end (G4)."""

from collections import defaultdict

from rules import chances
from rules.body import illness
from rules.body.rests import RestRules
from rules.dice.expressions import Expression
from rules.game import Game
from rules.state import Character


def expected(game: Game, rest: RestRules, character: Character) -> list[float]:
    """The healing from one die, from two, and so on, until no more could be of use."""
    lacking = illness.healable(game, character, "wound")
    means: list[float] = []
    healed = {0: 1.0}  # the chance of each amount, from the dice so far
    for dice in rest.spendable(game, character):
        if min(healed) >= lacking:
            break
        after: dict[int, float] = defaultdict(float)
        for total, chance in _totals(rest, dice):
            for so_far, share in healed.items():
                after[min(lacking, so_far + total)] += share * chance
        healed = after
        means.append(sum(total * share for total, share in healed.items()))
    return means


def worth_spending(game: Game, rest: RestRules, character: Character) -> int:
    """As many as there is room for, at their average."""
    room = float(illness.healable(game, character, "wound"))
    count = 0
    for dice in rest.spendable(game, character)[: len(expected(game, rest, character))]:
        room -= sum(total * chance for total, chance in _totals(rest, dice))
        if room < -1e-9:
            break
        count += 1
    return count


def _totals(rest: RestRules, dice: Expression) -> list[tuple[int, float]]:
    return [(max(rest.least, total), chance) for total, chance in chances.totals(dice)]
