"""Out of danger: round by round, until nobody is Dying, bleeding or in the grip of something quick (O5)."""

from collections.abc import Callable
from dataclasses import replace

from rules.care import advice, holdings
from rules.care.visit import Visit
from rules.clock.sickbed import wounds
from rules.clock.sickbed.shift import Shift, free, is_noticed
from rules.game import Game
from rules.state import Case, Character, Treatment
from rules.time.durations import MINUTE


def is_quick(game: Game, case: Case) -> bool:
    """Whether its rolls come a minute apart or less, or will once its onset is over."""
    spacing = game.ailment(case).spacing_in(case)
    return spacing is not None and game.seconds(spacing) <= MINUTE


def in_danger(game: Game, patient: Character) -> bool:
    """Whether they are Dying, take damage each round or have a quick case, even one that nobody has noticed."""
    if not patient.in_play:
        return False
    return patient.status == "dying" or bool(patient.bleeds) or any(is_quick(game, case) for case in patient.cases)


def in_plain_danger(game: Game, patient: Character) -> bool:
    """As `in_danger`, but only for what the healers can see."""
    if not patient.in_play:
        return False
    return patient.status == "dying" or bool(patient.bleeds) or bool(_quick_cases(game, patient))


def see_out_of_danger(shift: Shift) -> None:
    while not is_safe(shift) and not shift.game.halt:
        play_a_round(shift)
        if shift.is_over:
            return


def is_safe(shift: Shift) -> bool:
    return not any(in_danger(shift.game, patient) for patient in shift.plan.patients)


def play_a_round(shift: Shift) -> None:
    """Each free healer does one thing, and the round passes. If nobody can act, the clock jumps to what comes next."""
    game = shift.game
    if any(patient.status == "dying" for patient in shift.plan.living):
        shift.free_the_healers()
    acted = _Round(shift).play()
    next_round = game.next_round
    while not shift.is_over and not is_safe(shift):
        if acted:
            shift.wake(next_round)
        shift.pass_time()
        if not acted or game.time >= next_round:
            return


class _Round:
    def __init__(self, shift: Shift) -> None:
        self.shift = shift
        self.game = shift.game
        self.acted: set[int] = set()

    def play(self) -> bool:
        """The most pressing needs get the best healers. Says whether anyone acted."""
        patients = sorted(self.shift.plan.living, key=lambda patient: (-patient.dying, patient.health, patient.number))
        for patient in patients:
            if patient.status == "dying":
                self._give_a_remedy(patient)
        for patient in patients:
            self._give_first_aid(patient, "stabilize", lambda patient: patient.status == "dying")
        for patient in patients:
            self._give_first_aid(patient, "stop_bleeding", lambda patient: patient.bleeding is not None)
        for patient in patients:
            for case in _quick_cases(self.game, patient):
                self._help_the_next_save(patient, case)
        return bool(self.acted)

    def _give_a_remedy(self, patient: Character) -> None:
        """What the GM named comes first, and then the likeliest rescue."""
        plan = self.shift.plan
        options = []
        for visit in self._remedies_for(patient):
            option = advice.weigh(visit)
            if option.odds and option.odds.rescue and not option.refusal and visit.action.is_urgent(visit):
                options.append((plan.names(visit), round(option.odds.rescue, 6), option.odds.expected_change, visit))
        if options:
            self._attempt(max(options, key=lambda option: option[:3])[-1])

    def _remedies_for(self, patient: Character) -> list[Visit]:
        """The healers' own, and those in the patient's pack, that may be spent."""
        game, plan = self.game, self.shift.plan
        healers = [healer for healer in free(plan.healers) if healer.number not in self.acted]
        visits = [tool.on([patient]) for tool in wounds.all_tools(game, healers, plan.spend) if tool.action.is_held]
        for tool in wounds.all_tools(game, [patient], plan.spend):
            if tool.action.is_held and plan.names(tool):
                for healer in healers:
                    visit = Visit(game, healer, [patient], replace(tool.treatment, stock=None))
                    if holdings.holder(visit) is patient:
                        visits.append(visit)
        return visits

    def _give_first_aid(self, patient: Character, action: str, needs_it: Callable[[Character], bool]) -> None:
        """One healer after another, until it has worked."""
        if not needs_it(patient):
            return
        for healer in self._idle(action):
            self._attempt(Visit(self.game, healer, [patient], Treatment(action)))
            if not needs_it(patient):
                return

    def _help_the_next_save(self, patient: Character, case: Case) -> None:
        action = self.game.rules.patching.against_quick_cases
        for healer in self._idle(action):
            if not case.help:
                self._attempt(Visit(self.game, healer, [patient], Treatment(action, ailment=case.ailment)))

    def _idle(self, name: str) -> list[Character]:
        """Those who could take this action, and have not yet acted in this round."""
        action = self.game.rules.actions.get(name)
        if action is None:
            return []
        return [healer for healer in free(self.shift.equipped_for(action)) if healer.number not in self.acted]

    def _attempt(self, visit: Visit) -> None:
        if self.shift.attempt(visit):
            self.acted.add(visit.healer.number)


def _quick_cases(game: Game, patient: Character) -> list[Case]:
    return [case for case in patient.cases if is_noticed(case) and is_quick(game, case)]
