"""Standing orders: a healer nurses a group whenever the rules allow (O4)."""

from dataclasses import dataclass, field

from rules.care import treatments
from rules.care.orderable import OrderableAction, Wait
from rules.care.procedure import unfit
from rules.care.visit import Visit
from rules.game import Game
from rules.refusal import Refusal
from rules.rule_set import RuleSet
from rules.state import Character, Order
from rules.time.durations import DAY

_USELESS = ("not_applicable", "incurable")
_PASSING = ("busy", "cooldown", "undiagnosed")


@dataclass(slots=True)
class Idleness:
    """Why an order passes cases over."""

    lacks: list[Refusal] = field(default_factory=list)  # what only the GM can put right
    waits: list[Wait | Refusal] = field(default_factory=list)  # what passes with time, or is as it should be
    has_work: bool = False


def possible(rules: RuleSet) -> list[OrderableAction]:
    """The actions that can be ordered, in the order in which one healer takes them: a diagnosis before its cure."""
    actions = [
        action for action in rules.actions.values() if isinstance(action, OrderableAction) and action.order_place
    ]
    return sorted(actions, key=lambda action: action.order_place)


def helpful(game: Game, members: list[Character]) -> list[OrderableAction]:
    """The orders that nursing this group gives."""
    return [action for action in possible(game.rules) if action.suits_nursing(game, members)]


def carry_out(game: Game) -> None:
    """Every healer with standing orders does what they can at this instant."""
    waiting = [healer for healer in game.cast.healers_at_work() if healer.orders and not healer.benched]
    while waiting:
        busy = []
        for healer in waiting:
            game.cast.touched.add(healer.number)
            for order in sorted(healer.orders, key=lambda order: _action(game, order).order_place):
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
    down = [refusal for refusal in unfit(game, healer) if refusal.code != "busy"]
    if down:
        return Idleness(down)
    if not sick:
        return Idleness(waits=["nobody_sick"])

    # Each reason is kept once, however many patients it holds for.
    lacks: dict[str, Refusal] = {}
    waits: dict[str, Wait | Refusal] = {}
    has_work = False
    action = _action(game, order)
    for visit in _visits(game, healer, action, sick):
        obstacles = treatments.obstacles(visit)
        useless = [refusal for refusal in obstacles if refusal.code in _USELESS]
        lacking = [refusal for refusal in obstacles if refusal.code not in _PASSING]
        if useless:
            waits[useless[0].message] = useless[0]
            continue
        if lacking:
            lacks |= {refusal.message: refusal for refusal in lacking}
            continue
        why = action.passed_over(visit)
        if why:
            waits[why] = why
        elif obstacles:
            waits.setdefault(obstacles[0].code, obstacles[0])
        else:
            has_work = True
    if len(waits) > 1:
        waits.pop("all_diagnosed", None)  # only of some, then
    return Idleness(list(lacks.values()), list(waits.values()), has_work)


def _action(game: Game, order: Order) -> OrderableAction:
    action = game.rules.actions[order.action]
    assert isinstance(action, OrderableAction)
    return action


def _visits(game: Game, healer: Character, action: OrderableAction, patients: list[Character]) -> list[Visit]:
    visits = []
    for patient in patients:
        visits += [Visit(game, healer, [patient], treatment) for treatment in action.candidates(game, patient)]
    return visits


def _carry_out(game: Game, healer: Character, order: Order) -> None:
    days_passed = (game.time - order.day_began) // DAY
    if days_passed:
        order.day_began += days_passed * DAY
        order.seen = 0
    order.due = None
    if order.seen < order.per_day and healer.status == "alive" and not healer.treatment:
        _make_rounds(game, healer, order)
    if order.seen >= order.per_day:
        order.due = order.day_began + DAY


def _make_rounds(game: Game, healer: Character, order: Order) -> None:
    """Sees the sickest first, until the day's number is reached or a treatment keeps the healer busy."""
    members = game.cast.group(order.group)
    sick = list(filter(_action(game, order).concerns, members))
    sick.sort(key=lambda patient: patient.health / patient.full_health)
    game.work += len(members) // 10 + len(sick) // 4
    for patient in sick:
        if _see(game, healer, order, patient):
            order.seen += 1
        if order.seen >= order.per_day or healer.treatment:
            return


def _see(game: Game, healer: Character, order: Order, patient: Character) -> bool:
    """Tries each of a patient's cases, and says whether there was anything to do."""
    action = _action(game, order)
    was_treated = False
    for visit in _visits(game, healer, action, [patient]):
        if action.passed_over(visit):
            continue
        refusal = treatments.refusal(visit)
        if refusal is None:
            treatments.start(visit)
            was_treated = True
        elif refusal.until is not None and refusal.until > game.time:
            order.due = min(refusal.until, order.due or refusal.until)
    return was_treated
