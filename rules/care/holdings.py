"""How the user of a remedy holds it, and whether they can pay (R6)."""

from collections.abc import Iterator
from dataclasses import replace

from rules.body import stocks
from rules.care.visit import Visit
from rules.refusal import Refusal
from rules.state import Character, Held, Treatment


def of(character: Character, treatment: Treatment) -> list[Held]:
    return [
        held
        for held in character.remedies
        if held.remedy == treatment.power
        and treatment.rank in (None, held.rank)
        and treatment.stock in (None, held.stock or "")
    ]


def chosen(visit: Visit) -> Held | None:
    """The lowest rank that the user holds and can pay for, or else the lowest that they hold."""
    held = [] if visit.treatment.by_the_gm else sorted(of(visit.healer, visit.treatment), key=lambda one: one.rank)
    return next((one for one in held if _can_pay(visit, one)), held[0] if held else None)


def terms(visit: Visit) -> Held:
    """What it is rolled with and paid from. Someone who overrides for want of it pays nothing."""
    treatment = visit.treatment
    if treatment.held:
        return treatment.held
    if held := chosen(visit):
        return held if _can_pay(visit, held) else replace(held, stock=None)
    return Held(treatment.power or 0, treatment.rank or visit.game.remedy(treatment.power or 0).rank)


def uses_left(visit: Visit) -> int | None:
    """At this rank, from all the stocks that can pay for it. None if it is free, or not held."""
    held = of(visit.healer, replace(visit.treatment, rank=terms(visit).rank))
    if not held or visit.treatment.by_the_gm or any(one.stock is None for one in held):
        return None
    is_a_pool = visit.game.remedy(held[0].remedy).point_for_point
    costs = {one.stock or "": 1 if is_a_pool else max(1, one.cost) for one in held}
    return sum(stocks.left(visit.healer, stock) // cost for stock, cost in costs.items())


def payers(visit: Visit) -> list[str]:
    """The stocks that it is held with at this rank. The first would pay, unless another is named."""
    held = of(visit.healer, replace(visit.treatment, rank=terms(visit).rank, stock=None))
    if visit.treatment.by_the_gm or any(one.stock is None for one in held):
        return []
    return [one.stock for one in sorted(held, key=lambda one: not _can_pay(visit, one)) if one.stock]


def lacks(visit: Visit) -> Iterator[Refusal]:
    healer, remedy, rank = visit.healer, visit.game.remedy(visit.treatment.power or 0), visit.treatment.rank
    if not (held := chosen(visit)):
        at = f" at {visit.game.rules.sheet.spell_rank} {rank}" if rank and remedy.has_ranks else ""
        yield Refusal("untrained", f"{healer.name} doesn't have {remedy.name}{at}.", overridable=True)
    elif held.stock and not _can_pay(visit, held):
        left, stock = stocks.left(healer, held.stock), healer.stocks.get(held.stock)
        message = f"{healer.name} has {f'only {left:,}' if left else 'nothing'} left of {held.stock}."
        yield Refusal("supplies", message, overridable=True, until=stock.due if stock else None)


def _can_pay(visit: Visit, held: Held) -> bool:
    cost = (visit.treatment.amount or 1) if visit.game.remedy(held.remedy).point_for_point else held.cost
    return held.stock is None or stocks.left(visit.healer, held.stock) >= cost
