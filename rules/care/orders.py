"""Standing orders: a healer nurses a group whenever the rules allow (O4)."""

from dataclasses import dataclass, field

from rules.care import treatments
from rules.care.action import Action, Visit, Wait, unfit
from rules.game import Game
from rules.refusal import Refusal
from rules.rule_set import RuleSet
from rules.state import Character, Order
from rules.time.durations import DAY

_PASSING = ("busy", "cooldown", "undiagnosed")


@dataclass(slots=True)
class Idleness:
    """Why an order passes cases over."""

    lacks: list[Refusal] = field(default_factory=list)  # what only the GM can put right
    waits: list[Wait | Refusal] = field(default_factory=list)  # what passes with time, or is as it should be
    has_work: bool = False


def possible(rules: RuleSet) -> list[Action]:
    """The actions that can be ordered, in the order in which one healer takes them: a diagnosis before its cure."""
    return sorted((action for action in rules.actions.values() if action.order_place), key=lambda one: one.order_place)


def helpful(game: Game, members: list[Character]) -> list[Action]:
    return [action for action in possible(game.rules) if action.suits_nursing(game, members)]


def carry_out(game: Game) -> None:
    waiting = [healer for healer in game.cast.healers_at_work() if healer.orders and not healer.benched]
    while waiting:
        busy = []
        for healer in waiting:
            game.cast.touched.add(healer.number)
            for order in sorted(healer.orders, key=lambda order: game.rules.actions[order.action].order_place):
                _carry_out(game, healer, order)
            if healer.treatment:
                busy.append(healer)
        # One healer's cure drops another's Treat Disease, and frees them for the next patient.
        waiting = [healer for healer in busy if not healer.treatment]


def look_again(game: Game) -> None:
    """Something changed between advances, so orders are due as soon as the clock moves."""
    for healer in game.cast.working.values():
        for order in healer.orders:
            order.due = game.now_for(healer)


def idleness(game: Game, healer: Character, order: Order, sick: list[Character]) -> Idleness:
    """Asks what a round would ask of these patients, and changes nothing."""
    if healer.benched:
        return Idleness([Refusal("not_applicable", f"{healer.name} is benched.")])
    if down := [refusal for refusal in unfit(game, healer) if refusal.code != "busy"]:
        return Idleness(down)
    lacks: dict[str, Refusal] = {}
    waits: dict[str, Wait | Refusal] = {} if sick else {"nobody_sick": "nobody_sick"}
    has_work, action = False, game.rules.actions[order.action]
    for patient in sick:
        for treatment in action.candidates(game, patient):
            visit = Visit(game, healer, [patient], treatment)
            obstacles = treatments.obstacles(visit)
            if useless := [refusal for refusal in obstacles if refusal.code in ("not_applicable", "incurable")]:
                waits[useless[0].message] = useless[0]
            elif lacking := [refusal for refusal in obstacles if refusal.code not in _PASSING]:
                lacks |= {refusal.message: refusal for refusal in lacking}
            elif why := action.passed_over(visit):
                waits[why] = why
            elif obstacles:
                waits.setdefault(obstacles[0].code, obstacles[0])
            else:
                has_work = True
    if len(waits) > 1:
        waits.pop("all_diagnosed", None)  # only of some, then
    return Idleness(list(lacks.values()), list(waits.values()), has_work)


def _carry_out(game: Game, healer: Character, order: Order) -> None:
    if days := (game.time - order.day_began) // DAY:
        order.day_began, order.seen = order.day_began + days * DAY, 0
    order.due = None
    if order.seen < order.per_day and healer.status == "alive" and not healer.treatment:
        _make_rounds(game, healer, order)
    if order.seen >= order.per_day:
        order.due = order.day_began + DAY


def _make_rounds(game: Game, healer: Character, order: Order) -> None:
    members = game.cast.group(order.group)
    sick = sorted(
        filter(game.rules.actions[order.action].concerns, members), key=lambda one: one.health / one.full_health
    )
    game.work += len(members) // 10 + len(sick) // 4
    for patient in sick:
        if _see(game, healer, order, patient):
            order.seen += 1
        if order.seen >= order.per_day or healer.treatment:
            return


def _see(game: Game, healer: Character, order: Order, patient: Character) -> bool:
    """Tries each of a patient's cases, and says whether there was anything to do."""
    seen, action = False, game.rules.actions[order.action]
    for treatment in action.candidates(game, patient):
        visit = Visit(game, healer, [patient], treatment)
        if action.passed_over(visit):
            continue
        if not (refusal := treatments.refusal(visit)):
            treatments.start(visit)
            seen = True
        elif refusal.until is not None and refusal.until > game.time:
            order.due = min(refusal.until, order.due or refusal.until)
    return seen
