"""Work that runs by itself: patching up, and standing orders (O3, O4)."""

from typing import Annotated

from pydantic import AfterValidator, Field

from rules.body import stocks
from rules.care import orders
from rules.care.action import ACTIONS, Spend
from rules.clock import fights
from rules.clock.patch_up import Plan
from rules.commands.base import Command, MovesTheClock, find, find_all, lacking, not_applicable
from rules.events import OrderChanged
from rules.game import Game
from rules.refusal import Refusal, invalid
from rules.state import Character, Order
from rules.time.durations import Length
from rules.values.fields import Chosen, Name, Names, Whole, listed, name_key

USUAL_PER_DAY = 12
PerDay = Annotated[int, Field(ge=1, le=10_000), Whole]


def _can_be_ordered(name: str) -> str:
    if name not in (names := [name for name, action in ACTIONS.items() if action.order_place]):
        raise ValueError(f"This must be one of {listed(names)}.")
    return name


class PatchUp(Command, MovesTheClock):
    title = "Patch up"

    patients: Names | None = None
    healers: Names | None = None
    spend: Annotated[Names, Field(max_length=300)] = []  # remedies
    stocks: Annotated[dict[Name, Names], Field(max_length=500)] = {}  # by holder: for whatever remedy they pay for
    careful: bool = False
    within: Length = "24 hours"
    risky_surgery: bool = True  # whether a healer who has it may use it

    def people(self, game: Game) -> tuple[list[Character], list[Character]]:
        patients = game.cast.party() if self.patients is None else find_all(game, self.patients, "patients")
        healers = game.cast.principals() if self.healers is None else find_all(game, self.healers, "healers")
        return patients, sorted(healers, key=lambda healer: healer.number)

    def plan(self, game: Game) -> Plan:
        spend: set[Spend] = set(map(game.remedy_number, self.spend))
        for name, theirs in self.stocks.items():
            holder = find(game, name, "stocks")
            spend.update((holder.number, stocks.named(holder, stock)) for stock in theirs)
        return Plan(*self.people(game), self.risky_surgery, game.seconds(self.within), frozenset(spend), self.careful)

    def run(self, game: Game) -> None:
        plan = self.plan(game)
        if refusal := game.rules.patching.refusal(game, plan):
            raise refusal
        fights.end(game)
        game.rules.patching.run(game, plan, self.halts, self.stop_at)


class _AboutAnOrder(Command):
    healer: Name
    action: Annotated[str, AfterValidator(_can_be_ordered), Chosen]
    group: Name


class AddOrder(_AboutAnOrder):
    """Given again, it changes how many patients the healer sees a day."""

    title = "Standing order for {healer}"

    per_day: PerDay = USUAL_PER_DAY
    exposed: bool = False  # they count as a member of the group for contagion

    def run(self, game: Game) -> None:
        healer = find(game, self.healer, "healer")
        _members(game, self.group)
        _give_order(game, healer, self.action, self.group, self.per_day, self.exposed)
        orders.carry_out(game)


class EndOrder(_AboutAnOrder):
    title = "End {healer}'s standing order"

    def run(self, game: Game) -> None:
        healer = find(game, self.healer, "healer")
        if not (order := _standing(healer, self.action, self.group)):
            raise not_applicable(f"{healer.name} has no such standing order.")
        _end_order(game, healer, order)


class Nurse(Command):
    """Gives each healer every standing order that would help the group."""

    title = "Nurse {group}"

    group: Name
    healers: Names
    per_day: PerDay = USUAL_PER_DAY
    exposed: bool = False

    def run(self, game: Game) -> None:
        healers, actions = find_all(game, self.healers, "healers"), orders.helpful(game, _members(game, self.group))
        if not healers:
            raise invalid("Choose at least one healer.", "healers")
        for healer in healers:
            for action in actions:
                if game.rules.sheet.knows_medicine(healer) or not action.trained:
                    _give_order(game, healer, action.name, self.group, self.per_day, self.exposed)
        orders.carry_out(game)


class EndNursing(Command):
    """Ends everyone's standing orders for a group."""

    title = "Stop nursing {group}"

    group: Name

    def run(self, game: Game) -> None:
        if not (given := orders_for(game, self.group)):
            raise not_applicable(f"Nobody has a standing order for {self.group}.")
        for healer, order in given:
            _end_order(game, healer, order)


def orders_for(game: Game, group: str) -> list[tuple[Character, Order]]:
    healers = game.cast.healers_at_work()
    return [(healer, order) for healer in healers for order in healer.orders if _is_for(order, group)]


def _members(game: Game, group: str) -> list[Character]:
    if not (members := game.cast.group(group)):
        raise invalid(f"Nobody is in a group called “{group}”.", "group")
    return members


def _give_order(game: Game, healer: Character, action: str, group: str, per_day: int, exposed: bool) -> None:
    if healer.dead:
        raise Refusal("incapacitated", f"{healer.name} is dead and can't act.")
    if action not in game.rules.actions:
        raise lacking(game, action.replace("_", " ").title())
    if game.rules.actions[action].trained and not game.rules.sheet.knows_medicine(healer):
        raise Refusal("untrained", f"{healer.name} is not trained in Medicine.")
    if order := _standing(healer, action, group):
        order.per_day, order.exposed = per_day, exposed
    else:
        healer.orders.append(Order(game.new_number(), action, group, per_day, game.time, exposed=exposed))
    game.cast.working[healer.number] = healer
    game.tell(OrderChanged(healer.tag, action, group, per_day))


def _end_order(game: Game, healer: Character, order: Order) -> None:
    healer.orders.remove(order)
    game.tell(OrderChanged(healer.tag, order.action, order.group, None))


def _standing(healer: Character, action: str, group: str) -> Order | None:
    return next((order for order in healer.orders if order.action == action and _is_for(order, group)), None)


def _is_for(order: Order, group: str) -> bool:
    return name_key(order.group) == name_key(group)
