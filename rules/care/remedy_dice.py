"""How much a remedy gives, as its user holds it (R2, R6)."""

from functools import lru_cache

from rules.body import stocks
from rules.body.modifiers import points_per_hit
from rules.care import holdings
from rules.care.remedy_effects import doses, remedy_of
from rules.care.visit import Visit
from rules.dice import formulas
from rules.dice.checks import Result
from rules.dice.expressions import Expression


def healing(visit: Visit, result: Result | None = None, hits: int = 1) -> Expression | None:
    """Its healing dice for this result of its check. A holder's own dice take the place of the entry's."""
    remedy = remedy_of(visit)
    if not remedy.heals:
        return None
    terms = holdings.terms(visit)
    dice = _at_its_rank(visit, terms.heals or remedy.heals, terms.per_rank or remedy.per_rank)
    if remedy.per_hit and visit.patients:
        return formulas.added((dice, hits * points_per_hit(visit.game, visit.patient)))
    if result == "critical_success":
        return dice.rolled_twice
    return dice


def temp_health(visit: Visit) -> Expression | None:
    """Its dice for temporary health. Ranks add to them only if it heals nothing."""
    remedy = remedy_of(visit)
    if not remedy.temp_health:
        return None
    per_rank = None
    if not remedy.heals:
        per_rank = holdings.terms(visit).per_rank or remedy.per_rank
    return _at_its_rank(visit, remedy.temp_health, per_rank)


def points(visit: Visit) -> list[int]:
    """What each patient gets of a remedy that heals point for point: the first all that they need, and so on."""
    needs = [dose.room for dose in doses(visit)]
    left = visit.treatment.amount or sum(needs)
    stock = holdings.terms(visit).stock
    if stock:
        left = min(left, stocks.available(visit.game, holdings.holder(visit), stock))
    shares = []
    for need in needs:
        shares.append(min(need, left))
        left -= shares[-1]
    return shares


def _at_its_rank(visit: Visit, base: str, per_rank: str | None) -> Expression:
    terms = holdings.terms(visit)
    level = 0 if visit.treatment.by_the_gm else visit.healer.level
    ranks_above_lowest = max(0, terms.rank - remedy_of(visit).rank)
    return _added(base, per_rank or "0", level, terms.mod, ranks_above_lowest)


@lru_cache(maxsize=1024)
def _added(base: str, per_rank: str, level: int, mod: int, ranks: int) -> Expression:
    first = formulas.parse(base).at(level, mod)
    more = formulas.parse(per_rank).at(level, mod)
    return formulas.added((first, 1), (more, ranks))
