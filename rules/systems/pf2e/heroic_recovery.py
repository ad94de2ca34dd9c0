"""Heroic Recovery, which can take back a death by Dying (F6)."""

from collections.abc import Iterator

from rules.body import dying, health
from rules.care.on_oneself import OwnAction
from rules.care.procedure import switched_off
from rules.care.visit import Visit
from rules.cases import course_of
from rules.commands.healers import OnOneself
from rules.dice.source import Roll
from rules.game import Game
from rules.past import history
from rules.refusal import Refusal
from rules.state import Character, LastBreath
from rules.timers import turn_timers


class HeroicRecoveryCommand(OnOneself):
    title = "{patient}'s Heroic Recovery"


class HeroicRecovery(OwnAction):
    name = "heroic_recovery"
    label = "Heroic Recovery"
    rule = "f6"
    doing = "spends their Hero Points to cheat death"
    success_does = "makes {patient} Stable with no rise in Wounded, for all their Hero Points"
    urgent = True
    takes_the_dead = True
    odds_are_secret = True

    def is_pressing(self, game: Game, patient: Character) -> bool:
        return patient.last_breath is not None and game.time <= patient.last_breath.until

    def stabilizes(self, visit: Visit) -> bool:
        return True

    def healers_obstacles(self, visit: Visit) -> Iterator[Refusal]:
        """Being down is what it is for."""
        if self.is_off(visit.game):
            yield switched_off(self)

    def patient_obstacles(self, visit: Visit, patient: Character) -> Iterator[Refusal]:
        breath = patient.last_breath
        if patient.dead and not (breath and visit.game.time <= breath.until):
            yield Refusal("not_applicable", f"{patient.name} is dead, and not of Dying just now.")
        elif patient.status in ("alive", "stable"):
            yield Refusal("not_applicable", f"{patient.name} is not Dying.")

    def check(self, visit: Visit) -> None:
        return None

    def conclude(self, visit: Visit, roll: Roll | None) -> None:
        game, patient = visit.game, visit.patient
        if patient.last_breath:
            _take_back(game, patient, patient.last_breath)
        patient.dying_due = None
        patient.worsening = False
        patient.died_of = None
        patient.last_breath = None
        dying.set_status(game, patient, "stable")
        health.settle(game, patient)


def _take_back(game: Game, patient: Character, breath: LastBreath) -> None:
    history.note_revival(game, patient)
    patient.cases = [case for case in breath.cases if case.ailment in game.library.ailments]
    running = {case.number for case in patient.cases}
    patient.past_cases = [past for past in patient.past_cases if past.number not in running]
    patient.conditions = breath.conditions
    patient.bleeds = breath.bleeds
    patient.effects = breath.effects
    patient.exposures = breath.exposures
    patient.cooldowns = breath.cooldowns
    for case in patient.cases:
        # The stage that killed them has no timer yet.
        ailment = game.ailment(case)
        course_of(ailment).refit(game, case, ailment)
    # Whatever was due at the instant of their death comes a round later.
    for holder, name, time in list(turn_timers(patient, "whole", dying=False)):
        if time <= game.time:
            setattr(holder, name, game.next_round)
