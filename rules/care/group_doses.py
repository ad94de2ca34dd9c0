"""Giving a remedy to a whole group in one step (M4)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.body import stocks
from rules.care import holdings, remedy_obstacles
from rules.care.remedy_effects import Dose, remedy_of
from rules.care.visit import Visit
from rules.game import Game
from rules.refusal import CODES, Refusal
from rules.state import Character, Held, Treatment


@dataclass(frozen=True, slots=True)
class Reach:
    """How far a remedy would go in a group."""

    could_help: int
    reached: int  # of those, as many as its user can pay for


def reach(game: Game, healer: Character | None, remedy: int, group: str) -> Reach:
    """With no healer, the GM applies it and it costs nothing."""
    members = game.cast.group(group)
    if not members:
        return Reach(0, 0)
    treatment = Treatment("use_remedy", power=remedy, group=group, by_the_gm=healer is None)
    visit = Visit(game, healer or members[0], [], treatment)
    waiting = in_need(visit, members)
    if healer and any(holdings.lacks(visit)):
        return Reach(len(waiting), 0)
    return Reach(len(waiting), len(paid_for(visit, waiting)))


def in_need(visit: Visit, members: list[Character]) -> list[Character]:
    """The living whom it could help, the lowest health first and then the oldest."""
    remedy = remedy_of(visit)
    found = [member for member in members if not any(_obstacles(Dose(visit, remedy, member)))]
    return sorted(found, key=lambda member: (member.health, member.number))


def paid_for(visit: Visit, waiting: list[Character]) -> list[Character]:
    """The first so many of them, for as long as its user can pay."""
    return [patient for patient, _ in payments(visit, waiting)]


def payments(visit: Visit, waiting: list[Character]) -> list[tuple[Character, Held]]:
    """Each who gets a dose, with the holding that pays for it. When one stock runs out, the next takes over."""
    game, remedy = visit.game, remedy_of(visit)
    first = holdings.terms(visit)
    if first.stock is None:
        return [(patient, first) for patient in waiting]

    paid: list[tuple[Character, Held]] = []
    left: dict[str, int] = {}
    for held in sorted(holdings.of(visit.healer, visit.treatment), key=lambda held: held.rank):
        stock = held.stock or ""
        left.setdefault(stock, stocks.available(game, visit.healer, stock))
        for patient in waiting[len(paid) :]:
            cost = held.cost
            if remedy.point_for_point:
                need = Dose(visit, remedy, patient).room
                cost = max(1, min(need, visit.treatment.amount or need, left[stock]))
            if held.stock is not None and left[stock] < cost:
                break
            left[stock] -= cost
            paid.append((patient, replace(held, cost=cost)))
    return paid


def total_cost(paid: list[tuple[Character, Held]]) -> dict[str, int]:
    """What those payments take of each stock."""
    total: dict[str, int] = {}
    for _, held in paid:
        if held.stock:
            total[held.stock] = total.get(held.stock, 0) + held.cost
    return total


def why_nobody(visit: Visit) -> Refusal:
    """Why it would help no member: the reason of whoever is nearest to being helped."""
    remedy, group = remedy_of(visit), visit.treatment.group
    nearest = Refusal("not_applicable", f"{remedy.name} would do nothing for anyone in {group}.")
    for member in visit.game.cast.group(group):
        for obstacle in _obstacles(Dose(visit, remedy, member)):
            if CODES.index(obstacle.code) > CODES.index(nearest.code):
                nearest = Refusal(obstacle.code, obstacle.message)
            break
    return nearest


def attempts(visit: Visit) -> Iterator[Visit]:
    """One for each patient who still needs it. The stocks are paid all at once, for one line in the journal."""
    waiting = visit.patients
    if visit.treatment.started < visit.game.time:
        waiting = in_need(visit, waiting)  # some may have recovered meanwhile
    paid = payments(visit, waiting)
    for stock, amount in total_cost(paid).items():
        stocks.change(visit.game, visit.healer, stock, -amount, "spent")

    is_by_points = remedy_of(visit).point_for_point
    for patient, held in paid:
        treatment = replace(visit.treatment, patients=[patient.number], held=replace(held, stock=None))
        if is_by_points and held.stock:
            treatment.amount = held.cost
        yield Visit(visit.game, visit.healer, [patient], treatment)


def _obstacles(dose: Dose) -> Iterator[Refusal]:
    patient, treatment = dose.patient, dose.visit.treatment
    if patient.dead:
        yield Refusal("not_applicable", f"{patient.name} is dead.")
        return
    yield from remedy_obstacles.useless(dose.visit, [dose])
    if _has_only_its_ward_to_gain(dose):
        yield Refusal("not_applicable", f"{patient.name} already has the ward of {dose.remedy.name}.")
    # Once it has begun, the cooldown that it started is no obstacle.
    if not treatment.patients:
        for obstacle in remedy_obstacles.barred(dose):
            if not (obstacle.overridable and treatment.override):
                yield obstacle


def _has_only_its_ward_to_gain(dose: Dose) -> bool:
    """A second round of doses should go to those whom the first didn't reach."""
    if dose.remedy.ward is None or dose.room or dose.remedy.temp_health or dose.reliefs():
        return False
    ward = dose.remedy.ward.given_by(dose.remedy.name)
    return ward in dose.patient.wards or any(effect.ward == ward for effect in dose.patient.effects)
