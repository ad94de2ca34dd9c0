"""How much a remedy gives, as its user holds it (R2, R6)."""

from functools import lru_cache

from rules.body import stocks
from rules.care import holdings
from rules.care.remedy_effects import doses, remedy_of
from rules.care.visit import Visit
from rules.dice import formulas
from rules.dice.checks import Result
from rules.dice.expressions import Expression


def healing(visit: Visit, result: Result | None = None) -> Expression | None:
    remedy, terms = remedy_of(visit), holdings.terms(visit)
    dice = _at_its_rank(visit, terms.heals or remedy.heals, terms.per_rank or remedy.per_rank)
    return dice.rolled_twice if dice and result == "critical_success" else dice


def temp_health(visit: Visit) -> Expression | None:
    """Ranks add to it only if it heals nothing."""
    remedy = remedy_of(visit)
    if not remedy.temp_health:
        return None
    more = None if remedy.heals else holdings.terms(visit).per_rank or remedy.per_rank
    return _at_its_rank(visit, remedy.temp_health, more)


def points(visit: Visit) -> list[int]:
    """What each patient gets of a remedy that heals point for point."""
    stock, needs = holdings.terms(visit).stock, [dose.room for dose in doses(visit)]
    left = min(
        visit.treatment.amount or sum(needs), stocks.left(holdings.holder(visit), stock) if stock else sum(needs)
    )
    return [min(need, max(0, left - sum(needs[:place]))) for place, need in enumerate(needs)]


def _at_its_rank(visit: Visit, base: str | None, per_rank: str | None) -> Expression | None:
    if not base:
        return None
    terms, level = holdings.terms(visit), 0 if visit.treatment.by_the_gm else visit.healer.level
    return _added(base, per_rank or "0", level, terms.mod, max(0, terms.rank - remedy_of(visit).rank))


@lru_cache(maxsize=1024)
def _added(base: str, per_rank: str, level: int, mod: int, ranks: int) -> Expression:
    first, more = (formulas.parse(text).at(level, mod) for text in (base, per_rank))
    return formulas.added((first, 1), (more, ranks))
