"""Diagnosing one case, and Examine, which names none (A6, S8). Either may find clues, or go wrong (M1, M2)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules.body import cooldowns
from rules.care.action import Action
from rules.care.on_cases import CaseAction, lock_for_the_interval
from rules.care.visit import Visit
from rules.cases import clues, diagnosis
from rules.commands.healers import OnPatients
from rules.dice.checks import SUCCESSES, Check, Pool
from rules.dice.source import Roll
from rules.events import Learned
from rules.game import Game
from rules.library import Ailment, Skill
from rules.state import Case, Character
from rules.time.durations import Wait
from rules.values.fields import Name
from rules.values.house_rules import HouseRule

# A diagnosis that falls this far short may be a mistake.
MISLEADING_HITS = 2
MISLEADING_MARGIN = 5

DIAGNOSE_TAKES = HouseRule("diagnose_takes", Wait, "none", "Diagnosing takes", "Examine too.")


class DiagnoseCommand(OnPatients):
    """Without an ailment, this is Examine."""

    title = "Diagnose {self.whom}"
    passed_on = ("skill",)

    ailment: Name | None = None
    skill: Skill = "medicine"

    @property
    def action(self) -> str:
        if self.ailment:
            return "diagnose"
        return "examine"


class Method:
    """How a rule set diagnoses. As it stands, by a pool against the Difficulty."""

    rule = "a6"

    def target(self, game: Game, case: Case) -> int:
        return game.ailment(case).difficulty_in(case)

    def suits(self, game: Game, case: Case, skill: str) -> bool:
        return game.ailment(case).diagnosed_by == skill

    def check(self, visit: Visit, target: int | None, skill: str) -> Check | Pool:
        return replace(visit.medicine_pool(target, skill), secret=diagnosis.can_mislead(visit.game))

    def meets(self, game: Game, roll: Roll, target: int) -> bool:
        return roll.total >= target

    def misleads(self, roll: Roll, target: int) -> bool:
        """Whether a roll that failed was bad enough to be a mistake."""
        return roll.total == 0 or roll.total <= target - MISLEADING_HITS


class SecretCheck(Method):
    """By a secret Medicine check against the ailment's DC."""

    rule = "s8"

    def target(self, game: Game, case: Case) -> int:
        return game.ailment(case).target

    def suits(self, game: Game, case: Case, skill: str) -> bool:
        return True

    def check(self, visit: Visit, target: int | None, skill: str) -> Check:
        return visit.medicine_check(target, secret=True)

    def meets(self, game: Game, roll: Roll, target: int) -> bool:
        return game.rules.checks.degree(roll.total, roll.natural, target) in SUCCESSES

    def misleads(self, roll: Roll, target: int) -> bool:
        return roll.total <= target - MISLEADING_MARGIN


class Diagnose(CaseAction):
    name, label = "diagnose", "Diagnose"
    doing = "tries to diagnose {patients}'s {subject}"
    needs_the_thing = False
    studies = diagnoses = True
    on_a_phone = "never"  # Examine does for it
    success_does = "names what {patient} has"
    order_place = 1
    length = DIAGNOSE_TAKES

    def __init__(self, method: Method) -> None:
        self.method = method
        self.rule = method.rule

    def seconds(self, visit: Visit) -> int:
        return visit.game.seconds(visit.house_rule(self.length))

    def ailment(self, visit: Visit) -> Ailment:
        """A diagnosis is always of what is really there, whatever the healer believes."""
        case = diagnosis.case_meant(visit.patient, visit.healer, visit.treatment.ailment)
        if case:
            return visit.game.ailment(case)
        return super().ailment(visit)

    def is_needless(self, visit: Visit) -> bool:
        return self.case(visit).known_to(visit.healer.number)

    def check(self, visit: Visit) -> Check | Pool:
        target = self.method.target(visit.game, self.case(visit))
        return self.method.check(visit, target, self.ailment(visit).diagnosed_by)

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        if not _diagnose(visit, self.method, self.case(visit), roll, says_it_again=True):
            visit.game.tell(Learned(visit.healer.tag, None))


class Examine(Action):
    """One roll counts against each of the patient's cases that this healer may try."""

    name, label = "examine", "Examine"
    doing = "examines {patients}"
    studies = diagnoses = last_resort = odds_are_secret = True
    success_does = "names what {patient} has"
    asks = ("skill",)
    length = DIAGNOSE_TAKES

    def __init__(self, method: Method) -> None:
        self.method = method
        self.rule = method.rule

    @property
    def do(self) -> str:
        return "diagnose"

    def seconds(self, visit: Visit) -> int:
        return visit.game.seconds(visit.house_rule(self.length))

    def command(self, visit: Visit) -> dict[str, Any]:
        fields = super().command(visit)
        if visit.treatment.skill != "medicine":
            fields["skill"] = visit.treatment.skill
        return fields

    def is_moot(self, visit: Visit) -> bool:
        if self.open_cases(visit):
            return False
        return not any(_has_clues_left(visit, case) for case in self._named_cases(visit))

    def out_of_reach(self, visit: Visit) -> Iterator[str]:
        game, healer, patient = visit.game, visit.healer, visit.patient
        for case in patient.cases:
            ailment = game.ailment(case)
            locks = cooldowns.blocking(game, patient, "diagnose", healer, case)
            if healer.number in case.diagnosed_by:
                yield f"{healer.name} has already found {ailment.name}"
            elif not self.method.suits(game, case, visit.treatment.skill):
                yield f"{ailment.name} takes {ailment.diagnosed_by.replace('_', ' ').title()} to find"
            elif locks:
                yield f"{healer.name} can look for {ailment.name} again {cooldowns.when(game, patient, locks[-1])}"

    def check(self, visit: Visit) -> Check | Pool:
        return self.method.check(visit, None, visit.treatment.skill)

    def foreseen_check(self, visit: Visit) -> Check | Pool:
        """The chance of diagnosing anything, which is that of the easiest case."""
        easiest = min((self.method.target(visit.game, case) for case in self.open_cases(visit)), default=None)
        check = self.check(visit)
        if isinstance(check, Pool):
            return replace(check, hits_needed=easiest)
        return replace(check, dc=easiest)

    def open_cases(self, visit: Visit) -> list[Case]:
        """Those that the healer has yet to diagnose, and may try now."""
        game, healer, patient = visit.game, visit.healer, visit.patient
        found = []
        for case in patient.cases:
            if healer.number in case.diagnosed_by or not self.method.suits(game, case, visit.treatment.skill):
                continue
            if visit.treatment.override or not cooldowns.blocking(game, patient, "diagnose", healer, case):
                found.append(case)
        return found

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        tried, named = self.open_cases(visit), self._named_cases(visit)
        learned_anything = False
        for case in patient.cases:
            if case in tried:
                learned_anything |= _diagnose(visit, self.method, case, roll)
            elif case in named:
                learned_anything |= clues.seek(visit.game, visit.healer, case.ailment, roll, patient)
        if not learned_anything:
            visit.game.tell(Learned(visit.healer.tag, None))

    def _named_cases(self, visit: Visit) -> list[Case]:
        """Those that the healer has a name for, right or wrong. Looking at one again can still find clues."""
        found = []
        for case in visit.patient.cases:
            has_a_name = case.believed_by(visit.healer.number) is not None
            if has_a_name and self.method.suits(visit.game, case, visit.treatment.skill):
                found.append(case)
        return found


def _has_clues_left(visit: Visit, case: Case) -> bool:
    """Whether a roll now could find the healer a clue that they lack."""
    if not clues.may_seek(visit.game, visit.healer, case.ailment):
        return False
    return not all(clues.has(visit.healer, clue.text) for clue in visit.game.ailment(case).clues)


def _diagnose(visit: Visit, method: Method, case: Case, roll: Roll, says_it_again: bool = False) -> bool:
    """Counts the roll against one case, and says whether the healer was told anything."""
    game, healer, patient = visit.game, visit.healer, visit.patient
    lock_for_the_interval(game, "diagnose", healer, patient, case)
    target = method.target(game, case)
    if method.meets(game, roll, target):
        diagnosis.learn_the_truth(game, patient, case, healer)
        if game.settings.shared_diagnosis:
            for group in patient.groups:
                diagnosis.know_in_group(game, healer, case.ailment, group)
        clues.seek(game, healer, case.ailment, roll, patient)
        return True
    if case.hidden or case.onset:  # a clue or a mistake would show that there is something to find
        clues.use_the_days_roll(game, healer, case.ailment)
        return False
    is_misled = method.misleads(roll, target) and _mislead(visit, case, says_it_again)
    found_a_clue = clues.seek(game, healer, case.ailment, roll, patient)
    return is_misled or found_a_clue


def _mislead(visit: Visit, case: Case, says_it_again: bool) -> bool:
    """Tells the healer that the case is its false lead, if it has one and they know no better. Says whether it did."""
    game, healer, patient = visit.game, visit.healer, visit.patient
    false_ailment = diagnosis.false_lead(game, patient, case)
    if false_ailment is None or case.known_to(healer.number):
        return False
    # Examine says nothing new of a case that they truly diagnosed, so it mustn't of one that they got wrong.
    mistake = case.mistake_of(healer.number)
    if mistake and not mistake.told and not says_it_again:
        return False
    diagnosis.be_mistaken(game, patient, case, healer, false_ailment)
    return True
