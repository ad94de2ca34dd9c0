"""The chances of dice: totals, hits and the results of a check."""

from functools import lru_cache
from itertools import accumulate
from operator import mul, sub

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
    ours, theirs = hits(attack, settings), hits(defence, settings)
    beaten = [sum(map(mul, ours[net:], theirs)) for net in range(1, len(ours))]
    return (max(0.0, 1 - sum(beaten)), *beaten)


def results(check: Check, checks: Checks, settings: Settings) -> dict[Result, float]:
    chances = dict.fromkeys(RESULTS, 0.0)
    if check.fails:
        return chances | {"failure": 1.0}
    if check.assured is not None:
        return chances | {checks.result(check, check.assured, None) or "failure": 1.0}
    for total, natural, chance in falls(checks.throw(check, settings.advantage)):
        chances[checks.result(check, total, natural) or "failure"] += chance
    return chances


@lru_cache(maxsize=256)
def falls(throw: Throw) -> tuple[tuple[int, int, float], ...]:
    """Each way that a check's dice can fall: the total, the d20 that is kept, and the chance."""
    kept = [(face if throw.sign > 0 else 21 - face, chance) for face, chance in _highest(throw.d20s, 20)]
    return tuple(
        (face + throw.bonus + throw.sign * extra, face, chance * extra_chance)
        for extra, extra_chance in _highest(throw.d6s, 6)
        for face, chance in kept
    )


@lru_cache(maxsize=256)
def _binomial(dice: int, hit: float) -> tuple[float, ...]:
    chances = [1.0]
    for _ in range(dice):
        chances = [same * (1 - hit) + fewer * hit for same, fewer in zip([*chances, 0.0], [0.0, *chances], strict=True)]
    return tuple(chances)


def _highest(count: int, sides: int) -> list[tuple[int, float]]:
    if not count:
        return [(0, 1.0)]
    return [(face, (face / sides) ** count - ((face - 1) / sides) ** count) for face in range(1, sides + 1)]
