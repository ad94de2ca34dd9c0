"""One run of Patch up: its clock, its budget, and starting a treatment within both."""

from collections.abc import Iterator

from rules.body import cooldowns
from rules.body.interruptions import drop_treatment
from rules.body.modifiers import skill_pool
from rules.care import treatments
from rules.care.action import Action
from rules.care.visit import Visit
from rules.clock.running import Clock, note_halt
from rules.clock.sickbed.plan import Plan
from rules.events import Halt
from rules.game import Game
from rules.state import Case, Character, Treatment
from rules.time import calendar
from rules.time.durations import HOUR

NIGHT = 8 * HOUR


class Shift:
    """Each kind of care starts what it can now, and says when to `wake` for more. `pass_time` then goes on."""

    def __init__(self, game: Game, plan: Plan, halts: tuple[Halt, ...] = (), stop_at: int | None = None) -> None:
        self.game = game
        self.plan = plan
        self.halts = halts
        self.deadline = game.time + plan.within
        self.sup_left = plan.most_sup
        end = self.deadline
        if stop_at is not None:
            end = max(game.time, min(end, stop_at))
        self._clock = Clock(game, end, halts)
        self._wake_at: int | None = None
        self._started: dict[int, Treatment] = {}  # the latest of each healer
        self._equipped: dict[tuple[str, int | None], list[Character]] = {}

    @property
    def is_over(self) -> bool:
        """Whether the clock has halted, or has gone as far as it may."""
        return self.game.halt is not None or self.game.time >= self._clock.end

    @property
    def was_stopped_short(self) -> bool:
        """Whether it has come to the time at which the GM asked it to stop, before a roll of real dice."""
        return self.game.time == self._clock.end != self.deadline

    @property
    def has_something_to_wait_for(self) -> bool:
        return self._wake_at is not None

    def wake(self, time: int | None) -> None:
        """Notes a time at which there may be more to do."""
        if time is not None and time > self.game.time:
            self._wake_at = min(time, self._wake_at or time)

    def wait_for_the_healers(self) -> None:
        """Notes when each treatment that it has begun ends."""
        for treatment in self._started.values():
            self.wake(treatment.ends)

    def pass_time(self) -> None:
        """Goes on to the next instant at which anything happens, or to the time noted by `wake`."""
        limit, self._wake_at = self._wake_at, None
        has_a_schedule = bool(self.game.library.scheduled)
        self._clock.step(limit)
        self.game.work += 1 + len(self.plan.patients) // 10
        if has_a_schedule:
            # A scheduled command may have removed someone, or changed what they carry.
            self.plan = self.plan.without_the_gone(self.game)
            self._equipped.clear()

    def pass_time_until(self, time: int) -> None:
        while self.game.time < time and not self.is_over:
            self.wake(time)
            self.pass_time()

    def can_fit(self, visit: Visit) -> bool:
        """Whether it would end within the time limit, and cost no more SUP than is left to spend."""
        seconds = visit.action.seconds(visit)
        if self.game.halt or self.game.time + seconds > self.deadline:
            return False
        if seconds and self.is_over:
            return False
        return self.sup_left is None or visit.action.sup(visit) <= self.sup_left

    def start(self, visit: Visit) -> None:
        """Starts a treatment that nothing refuses."""
        if self.sup_left is not None:
            self.sup_left -= visit.action.sup(visit)
        self.game.alarms.clear()
        treatments.start(visit)
        self.game.work += 10
        note_halt(self.game, self.halts)
        if visit.healer.treatment:
            self._started[visit.healer.number] = visit.treatment
            self.wake(visit.treatment.ends)

    def attempt(self, visit: Visit) -> bool:
        """Starts it in the best way, if the rules and the plan allow it now. Says whether it did."""
        if not self.can_fit(visit):
            return False
        refusal = treatments.refusal(visit)
        if refusal:
            self.wake(refusal.until)
            return False
        if visit.action.switches(visit):
            visit = self.plan.best_way(visit).visit
        self.start(visit)
        return True

    def call_off(self) -> None:
        """Drops the treatments that it began and that are still running, and waits for nothing more."""
        for healer in self.plan.healers:
            if healer.treatment and healer.treatment is self._started.get(healer.number):
                drop_treatment(self.game, healer, "cancelled")
        self._started.clear()
        self._wake_at = None

    def free_the_healers(self) -> None:
        """For someone Dying, the healers drop whatever would keep them past this round."""
        for healer in self.plan.healers:
            treatment = healer.treatment
            if treatment is None or treatment.ends <= self.game.next_round:
                continue
            is_ours = treatment is self._started.get(healer.number)
            if is_ours or self.plan.interrupts:
                drop_treatment(self.game, healer, "cancelled")
            if is_ours and self.sup_left is not None:
                self.sup_left += treatment.sup

    def equipped_for(self, action: Action, power: int | None = None) -> list[Character]:
        """The healers who have its training, kit and power, the most skilled first."""
        key = action.name, power
        if key not in self._equipped:
            self._equipped[key] = equipped_for(self.game, self.plan.healers, action, power)
        return self._equipped[key]


def equipped_for(game: Game, healers: list[Character], action: Action, power: int | None = None) -> list[Character]:
    """Those who have its training, kit and power, the most skilled first. They may be busy or down just now."""
    if action.is_off(game):
        return []
    found = []
    for healer in healers:
        if healer.foe or not healer.in_play:
            continue
        if action.trained and not game.rules.sheet.knows_medicine(healer):
            continue
        if action.is_equipped(Visit(game, healer, [], Treatment(action.name, power=power))):
            found.append(healer)
    return sorted(found, key=lambda healer: -skill(game, healer))


def skill(game: Game, healer: Character) -> int:
    """How good they are at Medicine, for choosing between healers."""
    if game.rules.checks.has_d20:
        return game.rules.sheet.medicine_bonus(healer)
    return skill_pool(healer, "medicine")


def free(healers: list[Character]) -> Iterator[Character]:
    """Those who are on their feet and not busy, judged as each one's turn comes."""
    for healer in healers:
        if healer.treatment is None and healer.status == "alive":
            yield healer


def opens_at(visit: Visit, patient: Character) -> int:
    """When the patient's cooldown for this treatment ends, or 0 if none is running. It is quicker than a refusal."""
    if not patient.cooldowns:
        return 0
    treatment = visit.treatment
    running = cooldowns.blocking(
        visit.game, patient, treatment.action, visit.healer, power=treatment.power, injury=treatment.injury
    )
    return max((cooldown.until or 0 for cooldown in running), default=0)


def bedtime(game: Game, earliest: int) -> int:
    """The first time from then on that is eight hours before a dawn."""
    return calendar.next_dawn(game.settings, earliest + NIGHT - 1) - NIGHT


def is_noticed(case: Case) -> bool:
    """Healers leave alone a case that is hidden, or in its onset and undiagnosed (O5)."""
    if case.hidden:
        return False
    return not case.onset or case.revealed or bool(case.diagnosed_by)
