"""How the user of a remedy holds it, and whether they can pay (R6)."""

from collections.abc import Iterator
from dataclasses import replace

from rules.body import stocks
from rules.care.procedure import unfit
from rules.care.visit import Visit
from rules.game import Game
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


def in_pack(game: Game, patient: Character, treatment: Treatment) -> list[Held]:
    """The potions and other loot of someone who can't act, which anyone may use on them."""
    if not (held := of(patient, treatment)):
        return []
    remedy = game.remedy(held[0].remedy)
    if remedy.self_only or not any(refusal.code == "incapacitated" for refusal in unfit(game, patient)):
        return []
    loot = (one for one in held if remedy.swallowed or one.stock == remedy.name)
    return [one for one in loot if (stock := patient.stocks.get(one.stock or "")) and stock.left and not stock.refills]


def holder(visit: Visit) -> Character:
    """Whose remedy it is: its user's, or the patient's if the user has none and names no stock."""
    treatment = visit.treatment
    if treatment.held:
        return visit.patient if treatment.from_pack else visit.healer
    if treatment.by_the_gm or treatment.stock is not None or len(visit.patients) != 1:
        return visit.healer
    is_in_pack = any(_can_pay(visit, visit.patient, one) for one in in_pack(visit.game, visit.patient, treatment))
    if is_in_pack and not any(_can_pay(visit, visit.healer, one) for one in of(visit.healer, treatment)):
        return visit.patient
    return visit.healer


def at_hand(visit: Visit, treatment: Treatment) -> list[Held]:
    if visit.treatment.by_the_gm:
        return []
    owner = holder(visit)
    return of(owner, treatment) if owner is visit.healer else in_pack(visit.game, owner, treatment)


def chosen(visit: Visit) -> Held | None:
    """The lowest rank that the user holds and can pay for, or else the lowest that they hold."""
    held = sorted(at_hand(visit, visit.treatment), key=lambda one: one.rank)
    return next((one for one in held if _can_pay(visit, holder(visit), one)), held[0] if held else None)


def terms(visit: Visit) -> Held:
    """What it is rolled with and paid from. Someone who overrides for want of it pays nothing."""
    treatment = visit.treatment
    if treatment.held:
        return treatment.held
    if held := chosen(visit):
        return held if _can_pay(visit, holder(visit), held) else replace(held, stock=None)
    return Held(treatment.power or 0, treatment.rank or visit.game.remedy(treatment.power or 0).rank)


def uses_left(visit: Visit) -> int | None:
    """At this rank, from all the stocks that can pay for it. None if it is free, or not held."""
    held = at_hand(visit, replace(visit.treatment, rank=terms(visit).rank))
    if not held or any(one.stock is None for one in held):
        return None
    is_a_pool = visit.game.remedy(held[0].remedy).point_for_point
    costs = {one.stock or "": 1 if is_a_pool else max(1, one.cost) for one in held}
    return sum(stocks.left(holder(visit), stock) // cost for stock, cost in costs.items())


def payers(visit: Visit) -> list[str]:
    """The stocks that it is held with at this rank. The first would pay, unless another is named."""
    held = of(visit.healer, replace(visit.treatment, rank=terms(visit).rank, stock=None))
    if visit.treatment.by_the_gm or holder(visit) is not visit.healer or any(one.stock is None for one in held):
        return []
    return [one.stock for one in sorted(held, key=lambda one: not _can_pay(visit, visit.healer, one)) if one.stock]


def lacks(visit: Visit) -> Iterator[Refusal]:
    healer, remedy, rank = visit.healer, visit.game.remedy(visit.treatment.power or 0), visit.treatment.rank
    if not (held := chosen(visit)):
        at = f" at {visit.game.rules.sheet.spell_rank} {rank}" if rank and remedy.has_ranks else ""
        yield Refusal("untrained", f"{healer.name} doesn't have {remedy.name}{at}.", overridable=True)
    elif held.stock and not _can_pay(visit, holder(visit), held):
        left, stock = stocks.left(healer, held.stock), healer.stocks.get(held.stock)
        message = f"{healer.name} has {f'only {left:,}' if left else 'nothing'} left of {held.stock}."
        yield Refusal("supplies", message, overridable=True, until=stock.due if stock else None)


def _can_pay(visit: Visit, owner: Character, held: Held) -> bool:
    cost = (visit.treatment.amount or 1) if visit.game.remedy(held.remedy).point_for_point else held.cost
    return held.stock is None or stocks.left(owner, held.stock) >= cost
