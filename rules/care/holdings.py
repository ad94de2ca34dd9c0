"""How the user of a remedy holds it, and whether they can pay (R6)."""

from collections.abc import Iterator
from dataclasses import replace

from rules.body import stocks
from rules.care.procedure import unfit
from rules.care.visit import Visit
from rules.game import Game
from rules.library import Remedy
from rules.refusal import Refusal
from rules.state import Character, Held, Treatment
from rules.values.names import name_key


def remedy_numbered(game: Game, number: int | None) -> Remedy:
    """The remedy with this number, or the power with it as the remedy that it is played as."""
    power = game.library.powers.get(number or 0)
    if power:
        return power.as_remedy
    return game.remedy(number or 0)


def of(character: Character, treatment: Treatment) -> list[Held]:
    """Each way in which they hold the treatment's remedy, at its rank and from its stock if it names those."""
    return [
        held
        for held in character.remedies
        if held.remedy == treatment.power
        and treatment.rank in (None, held.rank)
        and treatment.stock in (None, held.stock or "")
    ]


def in_pack(game: Game, patient: Character, treatment: Treatment) -> list[Held]:
    """The potions and other loot of someone who can't act, which anyone may use on them."""
    holdings = of(patient, treatment)
    if not holdings:
        return []
    remedy = game.remedy(holdings[0].remedy)
    can_act = not any(refusal.code == "incapacitated" for refusal in unfit(game, patient))
    if remedy.self_only or can_act:
        return []
    loot = []
    for held in holdings:
        stock = patient.stocks.get(held.stock or "")
        # Spell slots and the like refill, and only their owner can use them.
        if stock is None or stock.refills or not stock.left:
            continue
        if remedy.swallowed or name_key(held.stock or "") == name_key(remedy.name):
            loot.append(held)
    return loot


def holder(visit: Visit) -> Character:
    """Whose remedy it is: its user's, or the patient's if the user has none and names no stock."""
    treatment = visit.treatment
    if treatment.from_pack:
        return visit.patient
    is_settled = treatment.held or treatment.by_the_gm or treatment.stock is not None
    if is_settled or treatment.group or len(visit.patients) != 1:
        return visit.healer
    if _affordable(visit, visit.healer, of(visit.healer, treatment)):
        return visit.healer
    if _affordable(visit, visit.patient, in_pack(visit.game, visit.patient, treatment)):
        return visit.patient
    return visit.healer


def at_hand(visit: Visit, treatment: Treatment) -> list[Held]:
    """The holdings that could serve for this treatment, whether or not they can be paid for."""
    if visit.treatment.by_the_gm:
        return []
    owner = holder(visit)
    if owner is visit.healer:
        return of(owner, treatment)
    return in_pack(visit.game, owner, treatment)


def chosen(visit: Visit) -> Held | None:
    """The lowest rank that the user holds and can pay for, or else the lowest that they hold."""
    holdings = at_hand(visit, visit.treatment)
    if not holdings:
        return None
    affordable = _affordable(visit, holder(visit), holdings)
    return min(affordable or holdings, key=lambda held: held.rank)


def terms(visit: Visit) -> Held:
    """What it is rolled with and paid from. Someone who overrides for want of it pays nothing."""
    treatment = visit.treatment
    if treatment.held:
        return treatment.held
    held = chosen(visit)
    if held is None:
        rank = treatment.rank or remedy_numbered(visit.game, treatment.power).rank
        return Held(treatment.power or 0, rank)
    if _can_pay(visit, holder(visit), held):
        return held
    return replace(held, stock=None)


def uses_left(visit: Visit) -> int | None:
    """At this rank, from all the stocks that can pay for it. None if it is free, or not held."""
    holdings = at_hand(visit, replace(visit.treatment, rank=terms(visit).rank))
    costs = {}
    for held in holdings:
        if held.stock is None:
            return None
        costs[held.stock] = max(1, held.cost)
        if visit.game.remedy(held.remedy).point_for_point:
            costs[held.stock] = 1
    if not costs:
        return None
    owner = holder(visit)
    return sum(stocks.available(visit.game, owner, stock) // cost for stock, cost in costs.items())


def payers(visit: Visit) -> list[str]:
    """The stocks that it is held with at this rank. The first would pay, unless another is named."""
    if visit.treatment.by_the_gm or holder(visit) is not visit.healer:
        return []
    holdings = of(visit.healer, replace(visit.treatment, rank=terms(visit).rank, stock=None))
    if any(held.stock is None for held in holdings):
        return []
    holdings.sort(key=lambda held: not _can_pay(visit, visit.healer, held))
    return [held.stock for held in holdings if held.stock]


def lacks(visit: Visit) -> Iterator[Refusal]:
    """A refusal if the user doesn't hold the remedy, or can't pay for it."""
    game, healer = visit.game, visit.healer
    remedy = game.remedy(visit.treatment.power or 0)
    held = chosen(visit)
    if held is None:
        wanted = remedy.name
        if visit.treatment.rank and remedy.has_ranks:
            wanted += f" at {game.rules.sheet.spell_rank} {visit.treatment.rank}"
        yield Refusal("untrained", f"{healer.name} doesn't have {wanted}.", overridable=True)
    elif held.stock and not _can_pay(visit, holder(visit), held):
        stock = healer.stocks.get(held.stock)
        refills_at = stock.due if stock else None
        yield Refusal("supplies", stocks.shortage(game, healer, held.stock), overridable=True, until=refills_at)


def _affordable(visit: Visit, owner: Character, holdings: list[Held]) -> list[Held]:
    return [held for held in holdings if _can_pay(visit, owner, held)]


def _can_pay(visit: Visit, owner: Character, held: Held) -> bool:
    if held.stock is None:
        return True
    cost = held.cost
    if visit.game.remedy(held.remedy).point_for_point:
        cost = visit.treatment.amount or 1
    return stocks.available(visit.game, owner, held.stock) >= cost
