"""Who treats whose wounds, and with what, so that the party is healed as fast as it lawfully can be (O3)."""

import math
from collections.abc import Iterable

from rules.care import advice, treatments
from rules.care.action import Spend
from rules.care.advice import TIE
from rules.care.remedy_effects import remedy_of
from rules.care.visit import Visit
from rules.clock.sickbed import dressings
from rules.clock.sickbed.shift import Shift, opens_at
from rules.game import Game
from rules.state import Character

# A tool is one healer's way of healing, such as Mira's Treat Wounds or Kyra's Heal at rank 2: a visit with no patient.
Tool = Visit


def all_tools(game: Game, healers: Iterable[Character], spend: frozenset[Spend]) -> list[Tool]:
    """All that these healers may use unasked, whether or not they can now."""
    tools = []
    for healer in healers:
        for action in game.rules.actions.values():
            for treatment in action.patch_up_treatments(game, healer, spend):
                tools.append(Visit(game, healer, [], treatment))
    return tools


def wound_tools(game: Game, healers: Iterable[Character], spend: frozenset[Spend]) -> list[Tool]:
    return [tool for tool in all_tools(game, healers, spend) if _heals_wounds(tool)]


def usable(tools: list[Tool]) -> list[Tool]:
    """Those that nothing stands in the way of, or only what passes with time."""
    return [tool for tool in tools if _ready_at(tool) is not None]


class WoundCare:
    def __init__(self, shift: Shift) -> None:
        self.shift = shift
        self._gains: dict[tuple[int, int, int], float] = {}
        # Someone who is down may wake, but nobody learns Medicine or finds a kit meanwhile.
        self._tools = [
            tool
            for tool in wound_tools(shift.game, shift.plan.healers, shift.plan.spend)
            if not any(obstacle.code in ("untrained", "equipment") for obstacle in treatments.obstacles(tool))
        ]

    def set_to_work(self) -> None:
        """Uses whatever takes no time, gives each free healer a patient, and notes when to look again."""
        shift = self.shift
        if not self._tools or not shift.plan.wounded:
            return
        tools = [tool for tool in self._tools if tool.healer.number in shift.game.cast.at_hand]
        self._use_at_once([tool for tool in tools if not tool.action.seconds(tool)])

        wounded = shift.plan.wounded
        in_use = []
        for tool in tools:
            ready_at = _ready_at(tool)
            if ready_at is not None:
                in_use.append(tool)
                self._wait_for(tool, ready_at)
        self._start_the_slow([tool for tool in in_use if tool.action.seconds(tool)], wounded)
        for tool in _one_of_each_kind(in_use):
            for patient in wounded:
                self._wait_for(tool, opens_at(tool, patient))
        shift.wait_for_the_healers()

    def _wait_for(self, tool: Tool, time: int) -> None:
        """With other work still to do, it doesn't wait for a treatment that would end after the time limit."""
        shift = self.shift
        if time <= shift.game.time:
            return
        is_too_late = time + tool.action.seconds(tool) > shift.deadline
        if is_too_late and (shift.plan.with_powers or dressings.undressed(shift.game, shift.plan.patients)):
            return
        shift.wake(time)

    def on_call(self) -> set[int]:
        """The numbers of the healers who are only waiting for a wounded patient's cooldown to end."""
        wounded = self.shift.plan.wounded
        kinds = set()
        for tool in _one_of_each_kind(self._tools):
            if any(opens_at(tool, patient) for patient in wounded):
                kinds.add(_kind(tool))
        return {tool.healer.number for tool in self._tools if _kind(tool) in kinds and not tool.action.is_held}

    def _use_at_once(self, tools: list[Tool]) -> None:
        """What the GM named comes first, and then whichever heals most."""
        shift, plan = self.shift, self.shift.plan
        while tools and not shift.game.halt:
            wounded = plan.wounded
            options = []
            for tool in tools:
                option = self._best_use(tool, _open_to(tool, wounded))
                if option and option.odds:
                    options.append((plan.names(tool), round(option.odds.expected_change, 6), option.visit))
            if not options:
                return
            _, _, best = max(options, key=lambda option: option[:2])
            shift.start(best)

    def _start_the_slow(self, tools: list[Tool], wounded: list[Character]) -> None:
        """What the GM named comes first, and then the fastest healers choose."""
        shift, plan = self.shift, self.shift.plan
        queues = {_kind(tool): _open_to(tool, wounded) for tool in _one_of_each_kind(tools)}
        if not any(queues[_kind(tool)] and not tool.healer.treatment for tool in tools):
            return
        paced = [(0.0, tool) for tool in tools]
        if len(tools) > 1:
            paced = [(self._pace(tool, wounded), tool) for tool in tools]
        paced.sort(key=lambda pair: (not plan.names(pair[1]), -pair[0]))

        for pace, tool in paced:
            queue = queues[_kind(tool)]
            if tool.healer.treatment or not queue or not shift.can_fit(tool):
                continue
            faster = [
                other
                for other_pace, other in paced
                if other_pace > max(0, pace) + TIE and other.healer is not tool.healer and _kind(other) == _kind(tool)
            ]
            theirs = _kept_for(faster, tool, wounded)
            option = self._best_use(tool, [patient for patient in queue if patient.number not in theirs])
            if option:
                shift.start(option.visit)
                taken = {patient.number for patient in option.visit.patients if opens_at(tool, patient)}
                queue[:] = [patient for patient in queue if patient.number not in taken]

    def _pace(self, tool: Tool, wounded: list[Character]) -> float:
        """What a healer would heal in a second if they had these patients to themselves."""
        action, worst = tool.action, wounded[0]
        # The most wounded often waits out a cooldown, so the same question comes up again and again.
        question = id(tool), worst.wound_damage, worst.health
        if question not in self._gains:
            odds = self.shift.plan.best_way(tool.on([worst])).odds
            self._gains[question] = odds.expected_change if odds else 0.0
            tool.game.work += 2
        at_once = min(len(wounded), action.most_patients(tool))
        as_their_hands_allow = at_once / max(1, action.seconds(tool))
        as_cooldowns_allow = len(wounded) / max(1, action.cooldown(tool))
        return min(as_their_hands_allow, as_cooldowns_allow) * self._gains[question]

    def _best_use(self, tool: Tool, waiting: list[Character]) -> advice.Option | None:
        """On the most wounded of them whom it can be expected to help."""
        if not waiting or not self.shift.can_fit(tool) or treatments.refusal(tool):
            return None
        at_once = tool.action.most_patients(tool)
        for first in range(len(waiting)):
            option = self.shift.plan.best_way(tool.on(waiting[first : first + at_once]))
            tool.game.work += 1
            if not option.refusal and option.odds and option.odds.expected_change > TIE:
                return option
        return None


def _heals_wounds(tool: Tool) -> bool:
    if not tool.action.is_held:
        return True
    remedy = remedy_of(tool)
    return remedy.restores and (remedy.heals_kind == "wound" or "ailment" not in tool.game.rules.wounds.kinds)


def _ready_at(tool: Tool) -> int | None:
    """When its healer is next free and restocked for it. None if time alone won't make them so."""
    ready_at = 0
    for obstacle in treatments.obstacles(tool):
        if obstacle.until is None:
            return None
        ready_at = max(ready_at, obstacle.until)
    return ready_at


def _kind(tool: Tool) -> tuple[str, int | None]:
    """Tools of one kind share a patient's cooldown, whoever uses them."""
    return tool.treatment.action, tool.treatment.power


def _one_of_each_kind(tools: list[Tool]) -> list[Tool]:
    return list({_kind(tool): tool for tool in tools}.values())


def _open_to(tool: Tool, wounded: list[Character]) -> list[Character]:
    return [patient for patient in wounded if opens_at(tool, patient) <= tool.game.time]


def _kept_for(faster: list[Tool], tool: Tool, wounded: list[Character]) -> set[int]:
    """The numbers of those whom a faster healer would come to while this one's cooldown ran."""
    now = tool.game.time
    until = now + tool.action.cooldown(tool)
    turns = 0
    for other in faster:
        free_at = now
        if other.healer.treatment:
            free_at = other.healer.treatment.ends
        treatments_in_time = math.ceil(max(0, until - free_at) / max(1, other.action.seconds(other)))
        turns += treatments_in_time * other.action.most_patients(other)
        if turns >= len(wounded):
            break
    theirs: set[int] = set()
    for patient in wounded:
        if len(theirs) >= turns:
            break
        if opens_at(tool, patient) < until:
            theirs.add(patient.number)
    return theirs
