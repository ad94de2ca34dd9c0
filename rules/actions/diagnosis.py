"""Diagnosing one case, and Examine, which names none (A6, S8)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules.body import cooldowns, illness
from rules.care.action import Action, Visit
from rules.care.on_cases import CaseAction, lock_for_the_interval
from rules.commands.healers import OnPatients
from rules.dice.checks import SUCCESSES, Check, Pool
from rules.dice.source import Roll
from rules.events import Diagnosed, Learned
from rules.game import Game
from rules.library import Skill
from rules.state import Case, Character
from rules.values.fields import Name, name_key


class DiagnoseCommand(OnPatients):
    """Without an ailment, this is Examine."""

    title = "Diagnose {self.whom}"
    passed_on = ("skill",)

    ailment: Name | None = None
    skill: Skill = "medicine"

    @property
    def action(self) -> str:
        return "diagnose" if self.ailment else "examine"


class Method:
    """How a rule set diagnoses: by a pool against the Difficulty."""

    rule = "a6"

    def target(self, game: Game, case: Case) -> int:
        return illness.difficulty(game, case)

    def suits(self, game: Game, case: Case, skill: str) -> bool:
        return game.ailment(case).diagnosed_by == skill

    def check(self, visit: Visit, target: int | None, skill: str) -> Check | Pool:
        return visit.medicine_pool(target, skill)

    def meets(self, game: Game, roll: Roll, target: int) -> bool:
        return roll.total >= target


class SecretCheck(Method):
    rule = "s8"

    def target(self, game: Game, case: Case) -> int:
        return game.ailment(case).target

    def suits(self, game: Game, case: Case, skill: str) -> bool:
        return True

    def check(self, visit: Visit, target: int | None, skill: str) -> Check:
        return visit.medicine_check(target, secret=True)

    def meets(self, game: Game, roll: Roll, target: int) -> bool:
        return game.rules.checks.degree(roll.total, roll.natural, target) in SUCCESSES


class Diagnose(CaseAction):
    name, label, needs_the_thing = "diagnose", "Diagnose", False
    doing = "tries to diagnose {patients}'s {subject}"
    studies = diagnoses = True
    on_a_phone = "never"  # Examine does for it
    order_place = 1

    def __init__(self, method: Method) -> None:
        self.method, self.rule = method, method.rule

    def is_needless(self, visit: Visit) -> bool:
        return self.case(visit).known_to(visit.healer.number)

    def check(self, visit: Visit) -> Check | Pool:
        target = self.method.target(visit.game, self.case(visit))
        return self.method.check(visit, target, self.ailment(visit).diagnosed_by)

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        _try(visit, self.method, [self.case(visit)], roll)


class Examine(Action):
    name, label = "examine", "Examine"
    doing = "examines {patients}"
    studies = diagnoses = last_resort = odds_are_secret = True
    asks = ("skill",)

    def __init__(self, method: Method) -> None:
        self.method, self.rule = method, method.rule

    @property
    def do(self) -> str:
        return "diagnose"

    def command(self, visit: Visit) -> dict[str, Any]:
        skill = visit.treatment.skill
        return super().command(visit) | ({} if skill == "medicine" else {"skill": skill})

    def is_moot(self, visit: Visit) -> bool:
        return not self.open_cases(visit)

    def out_of_reach(self, visit: Visit) -> Iterator[str]:
        game, healer, patient = visit.game, visit.healer, visit.patient
        for case in patient.cases:
            ailment = game.ailment(case)
            if healer.number in case.diagnosed_by:
                yield f"{healer.name} has already found {ailment.name}"
            elif not self.method.suits(game, case, visit.treatment.skill):
                yield f"{ailment.name} takes {ailment.diagnosed_by.replace('_', ' ').title()} to find"
            else:
                for lock in cooldowns.blocking(game, patient, "diagnose", healer, case)[-1:]:
                    yield f"{healer.name} can look for {ailment.name} again {cooldowns.when(game, patient, lock)}"

    def check(self, visit: Visit) -> Check | Pool:
        return self.method.check(visit, None, visit.treatment.skill)

    def foreseen_check(self, visit: Visit) -> Check | Pool:
        """The chance of learning anything, which is that of the easiest case."""
        easiest = min((self.method.target(visit.game, case) for case in self.open_cases(visit)), default=None)
        check = self.check(visit)
        return replace(check, hits_needed=easiest) if isinstance(check, Pool) else replace(check, dc=easiest)

    def open_cases(self, visit: Visit) -> list[Case]:
        game, healer, patient = visit.game, visit.healer, visit.patient
        return [
            case
            for case in patient.cases
            if healer.number not in case.diagnosed_by
            and self.method.suits(game, case, visit.treatment.skill)
            and (visit.treatment.override or not cooldowns.blocking(game, patient, "diagnose", healer, case))
        ]

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        _try(visit, self.method, self.open_cases(visit), roll)


def _try(visit: Visit, method: Method, tried: list[Case], roll: Roll) -> None:
    game, healer, patient = visit.game, visit.healer, visit.patient
    for case in tried:
        lock_for_the_interval(game, "diagnose", healer, patient, case)
    found = [case for case in tried if method.meets(game, roll, method.target(game, case))]
    for case in found:
        if healer.number not in case.diagnosed_by:
            case.diagnosed_by.append(healer.number)
        game.tell(Diagnosed(patient.tag, game.case_tag(case), healer.tag))
        if game.settings.shared_diagnosis:
            _know_in_groups(game, healer, patient, case.ailment)
    if not found:
        game.tell(Learned(healer.tag, None))


def _know_in_groups(game: Game, healer: Character, patient: Character, ailment: int) -> None:
    """J4."""
    for group in patient.groups:
        if (known := (ailment, name_key(group))) not in healer.knows_in:
            healer.knows_in.append(known)
        game.recognisers = None
        for member in game.cast.group(group):
            if case := member.case_of(ailment):
                illness.recognise(game, member, case)
