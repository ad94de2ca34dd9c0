"""The chances of dice: totals, hits and the results of a check."""

from collections import defaultdict
from functools import lru_cache
from itertools import accumulate
from operator import mul, sub

from rules.dice import bonuses
from rules.dice.checks import RESULTS, Check, Checks, Result, Throw
from rules.dice.expressions import Expression
from rules.settings import Settings


@lru_cache(maxsize=256)
def totals(amount: Expression) -> tuple[tuple[int, float], ...]:
    """Each total, never below 0, with its chance."""
    chances = [1.0]
    for count, sides in amount.dice:
        padding = [0.0] * sides
        for _ in range(count):
            # One more die spreads each total over the next `sides`. A running sum gives each such window at once.
            sums = [*padding, *accumulate(chances + padding[1:])]
            chances = [ways / sides for ways in map(sub, sums[sides:], sums)]
    least = amount.least
    floored = [0] * -least + [*range(max(0, least), least + len(chances))]
    return tuple(zip(floored, chances, strict=False))


def hits(dice: int, settings: Settings) -> tuple[float, ...]:
    """The chance of each number of hits, from none up."""
    return _binomial(max(0, dice), (settings.pool_sides - settings.hit_on + 1) / settings.pool_sides)


def net_hits(attack: int, defence: int, settings: Settings) -> tuple[float, ...]:
    """The chance of each number of net hits, from none up (D3)."""
    ours = hits(attack, settings)
    theirs = hits(defence, settings)
    # To win by `net`, our hits must be that many more than theirs, whatever theirs are.
    beaten = [sum(map(mul, ours[net:], theirs)) for net in range(1, len(ours))]
    return (max(0.0, 1 - sum(beaten)), *beaten)


def results(check: Check, checks: Checks, settings: Settings) -> dict[Result, float]:
    """The chance of each result of a check."""
    chances = dict.fromkeys(RESULTS, 0.0)
    if check.fails:
        return chances | {"failure": 1.0}
    if check.assured is not None:
        return chances | {checks.result(check, check.assured, None) or "failure": 1.0}
    throw = checks.throw(check, settings.advantage)
    for extra, extra_chance in _bonus_dice(check).items():
        for total, natural, chance in falls(throw):
            chances[checks.result(check, total + extra, natural) or "failure"] += chance * extra_chance
    return chances


def _bonus_dice(check: Check) -> dict[int, float]:
    """The chance of each sum of the dice that conditions add to it, or take from it (E9)."""
    sums = {0: 1.0}
    for part in check.parts:
        if not part.dice:
            continue
        sign, amount = bonuses.parse(part.dice)
        with_this_part: defaultdict[int, float] = defaultdict(float)
        for faces, faces_chance in totals(Expression(amount.dice)):
            for so_far, chance in sums.items():
                with_this_part[so_far + sign * (faces + amount.plus)] += chance * faces_chance
        sums = with_this_part
    return sums


@lru_cache(maxsize=256)
def falls(throw: Throw) -> tuple[tuple[int, int, float], ...]:
    """Each way that a check's dice can fall: the total, the d20 that is kept, and the chance."""
    ways = []
    for extra, extra_chance in _highest(throw.d6s, 6):
        for face, chance in _highest(throw.d20s, 20):
            # The worst of several d20s falls as the best does, with the faces turned round.
            if throw.sign > 0:
                kept = face
            else:
                kept = 21 - face
            ways.append((kept + throw.bonus + throw.sign * extra, kept, chance * extra_chance))
    return tuple(ways)


@lru_cache(maxsize=256)
def _binomial(dice: int, hit: float) -> tuple[float, ...]:
    chances = [1.0]
    for _ in range(dice):
        # With one more die, a count of hits comes from the same count and a miss, or from one fewer and a hit.
        pairs = zip([*chances, 0.0], [0.0, *chances], strict=True)
        chances = [same * (1 - hit) + fewer * hit for same, fewer in pairs]
    return tuple(chances)


def _highest(count: int, sides: int) -> list[tuple[int, float]]:
    """Each face, with the chance that it is the highest of so many dice. No dice come to 0."""
    if not count:
        return [(0, 1.0)]
    return [(face, (face / sides) ** count - ((face - 1) / sides) ** count) for face in range(1, sides + 1)]
