"""Work that runs by itself: patching up, and standing orders (O3, O4)."""

from typing import Annotated

from pydantic import AfterValidator, Field

from rules.body import stocks
from rules.care import orders
from rules.care.action import ACTIONS, Spend
from rules.clock import fights
from rules.clock.sickbed.plan import USUAL_LIMITS, Plan
from rules.commands.base import Command, MovesTheClock, find, find_all, lacking, not_applicable
from rules.commands.healers import WithSwitches
from rules.events import Goal, OrderChanged
from rules.game import Game
from rules.refusal import Refusal, invalid
from rules.state import Character, Order
from rules.time.durations import Length
from rules.values.fields import Chosen, Name, Names, Points, Whole, listed
from rules.values.names import name_key

_NAMES = {"safe": "Patch up: out of danger", "healed": "Patch up", "well": "Patch up: until well"}

USUAL_PER_DAY = 12
PerDay = Annotated[int, Field(ge=1, le=10_000), Whole]


def _can_be_ordered(name: str) -> str:
    names = [name for name, action in ACTIONS.items() if action.order_place]
    if name not in names:
        raise ValueError(f"This must be one of {listed(names)}.")
    return name


class PatchUp(Command, MovesTheClock, WithSwitches):
    """A healer may use any switch that they have, unless the command sets it to false."""

    title = "{self.name}"

    until: Annotated[Goal, Chosen] = "healed"
    patients: Names | None = None
    healers: Names | None = None
    spend: Annotated[Names, Field(max_length=300)] = []  # remedies
    stocks: Annotated[dict[Name, Names], Field(max_length=500)] = {}  # by holder: for whatever remedy they pay for
    sup: Points | None = None  # the most to spend
    careful: bool = True
    safe_first: bool = False  # for "healed": it sees everyone out of danger first
    interrupt: bool = False  # for someone Dying, healers drop the treatments that they had already begun
    within: Length | None = None

    @property
    def name(self) -> str:
        return _NAMES[self.until]

    def plan(self, game: Game) -> Plan:
        patients = game.cast.party()
        if self.patients is not None:
            patients = find_all(game, self.patients, "patients")
        healers = game.cast.principals()
        if self.healers is not None:
            healers = find_all(game, self.healers, "healers")
        within = USUAL_LIMITS[self.until]
        if self.within:
            within = game.seconds(self.within)
        return Plan(
            patients,
            sorted(healers, key=lambda healer: healer.number),
            goal=self.until,
            within=within,
            safe_first=self.safe_first,
            interrupts=self.interrupt,
            spend=self._may_spend(game),
            most_sup=self.sup,
            careful=self.careful,
            barred=self.switched_off,
        )

    def _may_spend(self, game: Game) -> frozenset[Spend]:
        spend: set[Spend] = {game.remedy_number(name) for name in self.spend}
        for name, theirs in self.stocks.items():
            holder = find(game, name, "stocks")
            for stock in theirs:
                spend.add((holder.number, stocks.named(holder, stock)))
        return frozenset(spend)

    def run(self, game: Game) -> None:
        plan = self.plan(game)
        for healer in plan.healers:
            if self.healers and healer.foe:
                raise not_applicable(f"{healer.name} is a foe, and treats nobody.")
        refusal = game.rules.patching.refusal(game, plan)
        if refusal:
            raise refusal
        fights.end(game)
        # The fight's foes have just left the table.
        game.rules.patching.run(game, plan.without_the_gone(game), self.halts, self.stop_at)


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
        order = _standing(healer, self.action, self.group)
        if not order:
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
        healers = find_all(game, self.healers, "healers")
        actions = orders.helpful(game, _members(game, self.group))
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
        given = orders_for(game, self.group)
        if not given:
            raise not_applicable(f"Nobody has a standing order for {self.group}.")
        for healer, order in given:
            _end_order(game, healer, order)


def orders_for(game: Game, group: str) -> list[tuple[Character, Order]]:
    healers = game.cast.healers_at_work()
    found = []
    for healer in healers:
        found += [(healer, order) for order in healer.orders if _is_for(order, group)]
    return found


def _members(game: Game, group: str) -> list[Character]:
    members = game.cast.group(group)
    if not members:
        raise invalid(f"Nobody is in a group called “{group}”.", "group")
    return members


def _give_order(game: Game, healer: Character, action: str, group: str, per_day: int, exposed: bool) -> None:
    if healer.dead:
        raise Refusal("incapacitated", f"{healer.name} is dead and can't act.")
    if healer.foe:
        raise not_applicable(f"{healer.name} is a foe, and treats nobody.")
    if action not in game.rules.actions:
        raise lacking(game, action.replace("_", " ").title())
    if game.rules.actions[action].trained and not game.rules.sheet.knows_medicine(healer):
        raise Refusal("untrained", f"{healer.name} is not trained in Medicine.")
    order = _standing(healer, action, group)
    if order:
        order.per_day, order.exposed = per_day, exposed
    else:
        healer.orders.append(Order(game.new_number(), action, group, per_day, game.time, exposed=exposed))
    game.cast.working[healer.number] = healer
    game.tell(OrderChanged(healer.tag, action, group, per_day))


def _end_order(game: Game, healer: Character, order: Order) -> None:
    healer.orders.remove(order)
    game.tell(OrderChanged(healer.tag, order.action, order.group, None))


def _standing(healer: Character, action: str, group: str) -> Order | None:
    for order in healer.orders:
        if order.action == action and _is_for(order, group):
            return order
    return None


def _is_for(order: Order, group: str) -> bool:
    return name_key(order.group) == name_key(group)
