"""Patch up: the party's healers work by themselves towards a goal, while the clock runs (O3, O5)."""

from collections import Counter
from dataclasses import replace

from rules.body import injuries, stocks
from rules.care.action import Spend
from rules.care.switches import SWITCHES, Switch
from rules.clock.sickbed import convalescence, dressings, powers, rescue, wounds
from rules.clock.sickbed.plan import Plan
from rules.clock.sickbed.shift import Shift
from rules.events import Event, Halt, PatchedUp, PatchUpEnded, StockChanged, SupSpent, TimePassed
from rules.game import Game
from rules.refusal import Refusal
from rules.state import Character


class Patching:
    """The part of a rule set that says how it patches up."""

    about = "Healers take the most wounded first, with any remedy that costs nothing, and then dress injuries."
    rule = "o3"

    def __init__(self, against_quick_cases: str = "treat_poison") -> None:
        self.against_quick_cases = against_quick_cases  # the action that Out of danger uses on a case

    # What a page asks beforehand.

    def is_needed(self, game: Game, patients: list[Character]) -> bool:
        """Whether any of its goals has anything to do for them."""
        return any(map(convalescence.is_ailing, patients)) or bool(dressings.undressed(game, patients))

    def offered(self, game: Game) -> bool:
        """Whether wounds can be healed here at all: by an action that anyone could learn, or a held remedy."""
        for action in game.rules.actions.values():
            if action.patches_up and not action.is_held and not action.is_off(game):
                return True
        holders = game.cast.principals()
        every_remedy = frozenset(game.remedies)
        return any(tool.action.is_held for tool in wounds.wound_tools(game, holders, every_remedy))

    def stocks(self, game: Game, holders: list[Character]) -> dict[tuple[int, str], list[int]]:
        """Those that it spends only if told to and that aren't empty, by holder and name, with their remedies."""
        every_stock: set[Spend] = set()
        for holder in holders:
            every_stock.update((holder.number, name) for name in holder.stocks)
        found: dict[tuple[int, str], list[int]] = {}
        for tool in wounds.all_tools(game, holders, frozenset(every_stock)):
            holder, name, remedy = tool.healer, tool.treatment.stock, tool.treatment.power
            if not name or not remedy or name not in holder.stocks:
                continue
            if holder.stocks[name].left and not stocks.by_the_clock(holder.stocks[name]):
                found.setdefault((holder.number, name), []).append(remedy)
        return found

    def at_risk(self, game: Game, plan: Plan) -> list[Character]:
        """Those for whom being careful means a safer first treatment."""
        bold, careful = replace(plan, careful=False), replace(plan, careful=True)
        tools = wounds.usable(wounds.wound_tools(game, plan.healers, plan.spend))
        # Only a choice of DC or switch can be made more or less carefully.
        tools = [tool for tool in tools if len(tool.action.dcs(tool)) > 1 or tool.action.switches(tool)]
        found = []
        for patient in plan.wounded:
            for tool in tools:
                boldly = bold.best_way(tool.on([patient])).odds
                if boldly and boldly.peril and boldly != careful.best_way(tool.on([patient])).odds:
                    found.append(patient)
                    break
        return found

    def harmful_switches(self, game: Game, healers: list[Character]) -> dict[Switch, list[Character]]:
        """The switches that hurt a patient on purpose, each with those who might use it."""
        found: dict[Switch, list[Character]] = {}
        for tool in wounds.usable(wounds.wound_tools(game, healers, frozenset())):
            for name in tool.action.switches(tool):
                if SWITCHES[name].harms:
                    found.setdefault(SWITCHES[name], []).append(tool.healer)
        return found

    # Whether it may run.

    def refusal(self, game: Game, plan: Plan) -> Refusal | None:
        """It is refused if there is nothing for it to do. Only healing wounds needs a healer."""
        is_in_danger = any(rescue.in_danger(game, patient) for patient in plan.patients)
        if plan.goal == "safe":
            if not is_in_danger:
                return Refusal("not_applicable", "Nobody is in danger.")
            return None
        if plan.goal == "well":
            if convalescence.are_well(game, plan.patients, plan.healers):
                return Refusal("not_applicable", "Everyone is well.")
            return None
        if (plan.safe_first and is_in_danger) or self._can_dress(game, plan):
            return None
        return self._why_no_wound_is_healed(game, plan)

    def _can_dress(self, game: Game, plan: Plan) -> bool:
        dressers = dressings.dressers(game, plan.healers)
        if not dressers:
            return False
        for patient, injury in dressings.undressed(game, plan.patients):
            if dressings.can_be_tried(game, dressers[0], patient, injury, game.time + plan.within):
                return True
        return False

    def _why_no_wound_is_healed(self, game: Game, plan: Plan) -> Refusal | None:
        if not plan.wounded:
            if not dressings.undressed(game, plan.patients):
                return Refusal("not_applicable", "Nobody has wound damage.")
            if dressings.dressers(game, plan.healers):
                return Refusal("not_applicable", "Nobody has wound damage, and no injury can be tried again yet.")
            return Refusal("untrained", "Nobody on their feet has the healer's tools to dress an injury.")
        if not self.offered(game):
            return Refusal("not_applicable", "There is no Treat Wounds here, and nobody holds a remedy that heals.")
        return self.lacks(game, plan)

    def lacks(self, game: Game, plan: Plan) -> Refusal | None:
        """A refusal if these healers have no way to heal a wound."""
        if wounds.usable(wounds.wound_tools(game, plan.healers, plan.spend)):
            return None
        return Refusal("untrained", "Nobody on their feet can treat wounds, or has a remedy that may be used.")

    # Running it.

    def run(self, game: Game, plan: Plan, halts: tuple[Halt, ...] = ("dying",), stop_at: int | None = None) -> None:
        """Does the work, and ends with a line for each patient and one for what it cost."""
        began, first_event = game.time, len(game.events)
        patients = [patient for patient in plan.living if patient.conditions or self.is_needed(game, [patient])]
        shift = self.work(game, plan, halts, stop_at)
        sup, spent = _cost(game.events[first_event:])
        for patient in patients:
            if patient.number in game.cast.at_hand:
                game.tell(_how_they_are(game, patient))
        game.tell(PatchUpEnded(plan.goal, game.halt, shift.deadline - game.time, sup, spent))
        game.tell(TimePassed(game.time - began, game.halt))

    def work(self, game: Game, plan: Plan, halts: tuple[Halt, ...], stop_at: int | None) -> Shift:
        """Afterwards `game.halt` says why it fell short of its goal, if it did."""
        shift = Shift(game, plan, halts, stop_at)
        if plan.goal == "well":
            convalescence.nurse_until_well(shift)
            is_reached = convalescence.are_well(game, shift.plan.patients, shift.plan.healers)
        elif plan.goal == "safe":
            rescue.see_out_of_danger(shift)
            is_reached = rescue.is_safe(shift)
        else:
            is_reached = self._heal_wounds(shift)
        if not game.halt and not is_reached:
            game.halt = "asked" if shift.was_stopped_short else "gave_up"
        return shift

    def _heal_wounds(self, shift: Shift) -> bool:
        """Says whether it did all that it is for."""
        game = shift.game
        _treat_all_wounds(shift)
        rest_ends = None
        if not shift.is_over:
            rest_ends = self.begin_rest(game, shift.plan, shift.deadline)
        if rest_ends is not None:
            shift.pass_time_until(rest_ends)
        dressings.dress_all(shift)
        if shift.plan.with_powers:
            powers.use_all(shift)
        if shift.was_stopped_short:
            return False
        return rest_ends is not None or not shift.plan.wounded

    def begin_rest(self, game: Game, plan: Plan, deadline: int) -> int | None:
        """For a game that heals wounds with a rest: begins it if it is of use, and gives the time that it ends."""
        return None


def _treat_all_wounds(shift: Shift) -> None:
    """Goes on until nobody has wound damage, or nothing more can be done."""
    care = wounds.WoundCare(shift)
    while not shift.game.halt:
        if shift.plan.safe_first:
            rescue.see_out_of_danger(shift)
        care.set_to_work()
        if not shift.plan.wounded or shift.is_over or not shift.has_something_to_wait_for:
            break
        shift.pass_time()
    if not shift.plan.wounded:
        shift.call_off()  # a remedy may have healed someone whom a healer was still treating


def _how_they_are(game: Game, patient: Character) -> PatchedUp:
    grave = injuries.grave_ones(game, patient)
    return PatchedUp(
        who=patient.tag,
        status=patient.status,
        health_left=patient.health,
        max_health=patient.full_health,
        health_is=game.rules.sheet.health_word,
        wound_penalties=patient.wound_penalties,
        exhaustion=patient.exhaustion,
        ailments=[game.ailment(case).name for case in patient.cases],
        mending=[injuries.entry(game, borne).name for borne in grave if borne.mends_at is not None],
        undressed=[injuries.entry(game, borne).name for borne in grave if not borne.dressed],
        conditions=dict(patient.conditions),
    )


def _cost(events: list[Event]) -> tuple[int, dict[str, int]]:
    """The SUP that was spent, and how much of each stock."""
    sup = 0
    spent: Counter[str] = Counter()
    for event in events:
        if isinstance(event, SupSpent):
            sup += event.amount
        elif isinstance(event, StockChanged) and event.why == "spent":
            spent[event.stock] -= event.by
    return sup, stocks.merged(spent)
