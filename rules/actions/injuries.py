"""Dressing a grave injury, and surgery on one (W4, W5)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules.body import blows, cooldowns, injuries, supplies
from rules.care.action import TOOLS, Action, deals
from rules.care.visit import HealthChange, Visit
from rules.cases import festering
from rules.commands.healers import OnPatients
from rules.dice.checks import Check, Pool, Result
from rules.dice.expressions import Expression
from rules.dice.source import Roll
from rules.game import Game
from rules.library.injuries import Injury
from rules.library.powers import SURGERY
from rules.refusal import Refusal
from rules.rolls import passed, roll_amount
from rules.state import BorneInjury, Character, Cooldown, Treatment
from rules.time.durations import DAY, HOUR, MINUTE, WEEK
from rules.values.fields import Name

DRESSING_DC = 15
DRESSING_HITS = 2
SPARE_HITS_FOR_NO_SCAR = 2


class OnAnInjury(OnPatients):
    injury: Name

    def fill_in(self, game: Game, treatment: Treatment) -> None:
        treatment.injury = game.library.injury_number(self.injury)


class DressInjuryCommand(OnAnInjury):
    title = "Dress {self.whom}'s injury"


class OperateCommand(OnAnInjury):
    title = "Operate on {self.whom}"


class InjuryAction(Action):
    """An action on one grave injury, which can be tried only so often, whoever tries."""

    takes: int  # seconds
    once_in: int  # seconds, counted from its start

    def subject(self, game: Game, treatment: Treatment) -> str:
        return game.library.injuries[treatment.injury or 0].name

    def entry(self, visit: Visit) -> Injury:
        return visit.game.library.injuries[visit.treatment.injury or 0]

    def aimed_at(self, subject: int) -> Treatment:
        return Treatment(self.name, injury=subject or None)

    def naming(self, game: Game, treatment: Treatment) -> dict[str, Any]:
        return {"do": self.do, "injury": self.subject(game, treatment)}

    def candidates(self, game: Game, patient: Character) -> list[Treatment]:
        return [self.aimed_at(borne.injury) for borne in injuries.grave_ones(game, patient)]

    def is_sound(self, game: Game, treatment: Treatment) -> bool:
        return super().is_sound(game, treatment) and treatment.injury in game.library.injuries

    def patient_obstacles(self, visit: Visit, patient: Character) -> Iterator[Refusal]:
        game, injury = visit.game, self.entry(visit)
        borne = patient.injury_of(visit.treatment.injury)
        if borne is None:
            yield Refusal("not_applicable", f"{patient.name} doesn't have {injury.name}.")
        elif not injury.grave:
            yield Refusal("not_applicable", f"{injury.name} is light, and heals with its wound penalty.")
        else:
            yield from self.injury_obstacles(visit, patient, borne)
            waits = cooldowns.blocking(game, patient, self.name, visit.healer, injury=borne.injury)
            yield from cooldowns.refusals(game, patient, f"{self.label} ({injury.name})", waits)

    def injury_obstacles(self, visit: Visit, patient: Character, borne: BorneInjury) -> Iterator[Refusal]:
        raise NotImplementedError

    def seconds(self, visit: Visit) -> int:
        return self.takes

    def cooldown(self, visit: Visit) -> int:
        return self.once_in

    def begin(self, visit: Visit) -> None:
        now = visit.game.time
        cooldown = Cooldown(self.name, visit.healer.number, now, now + self.once_in, everyone=True)
        cooldown.injury = visit.treatment.injury
        cooldowns.start(visit.game, visit.patient, cooldown)


class Dress(InjuryAction):
    name = "dress_injury"
    label = "Dress Injury"
    as_a_noun = "a dressing"
    rule = "w4"
    doing = "tries to dress {patients}'s injury ({subject})"
    trying = "dressing the injury"
    prognosis_place = 7
    kit = TOOLS
    takes = 10 * MINUTE
    once_in = DAY

    def injury_obstacles(self, visit: Visit, patient: Character, borne: BorneInjury) -> Iterator[Refusal]:
        if borne.dressed:
            yield Refusal("not_applicable", f"{patient.name}'s {self.entry(visit).name} is already dressed.")

    def changes_the_odds(self, game: Game, treatment: Treatment) -> bool:
        return game.library.injuries[treatment.injury or 0].festers is not None

    def promise(self, visit: Visit) -> str:
        injury = self.entry(visit)
        parts = []
        if injury.festers:
            parts.append("keeps it from festering")
        if injury.mends_in:
            parts.append(f"lets it mend in {injury.mends_in}")
        return " and ".join(parts) or "dresses it, though it won't mend by itself"

    def risk(self, visit: Visit) -> str:
        if self.entry(visit).festers:
            return "after a failure it may fester, and nobody can try for a day"
        return "after a failure nobody can try for a day"

    def check(self, visit: Visit) -> Check | Pool:
        return visit.medicine_check(DRESSING_DC)

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        borne = patient.injury_of(visit.treatment.injury)
        # A surgeon may have dressed it meanwhile.
        if passed(roll) and borne and not borne.dressed:
            injuries.dress(visit.game, patient, borne)
            # There is nothing left to try again.
            spent = cooldowns.blocking(visit.game, patient, self.name, visit.healer, injury=borne.injury)
            patient.cooldowns = [cooldown for cooldown in patient.cooldowns if cooldown not in spent]


class Operate(InjuryAction):
    name = "operate"
    label = "Operate"
    as_a_noun = "surgery"
    rule = "w5"
    doing = "operates on {patients}'s injury ({subject})"
    trained = True
    takes = 4 * HOUR
    once_in = WEEK
    slip = HealthChange(Expression.parse("1d6"), "damage", cause="surgery")  # what any failure deals

    def equipment(self, visit: Visit) -> list[str]:
        return ["surgeons_kit", "operating_place"]

    def healers(self, able: list[Character], patient: Character, treatment: Treatment) -> list[Character]:
        return [surgeon for surgeon in able if surgeon is not patient]

    def obstacles(self, visit: Visit) -> Iterator[Refusal]:
        yield from super().obstacles(visit)
        if any(patient is visit.healer for patient in visit.patients):
            yield Refusal("not_applicable", f"{visit.healer.name} can't be their own surgeon.")

    def injury_obstacles(self, visit: Visit, patient: Character, borne: BorneInjury) -> Iterator[Refusal]:
        injury = self.entry(visit)
        if injury.difficulty is None:
            yield Refusal("not_applicable", f"No surgery can help {injury.name}.")

    def promise(self, visit: Visit) -> str:
        if self.is_needless(visit):
            return "mends it no sooner, but a critical success leaves no scar"
        return "mends it in a week"

    def risk(self, visit: Visit) -> str:
        said = f"a failure {deals(visit, self.slip)}"
        festers = self.entry(visit).festers
        if festers:
            said += f", and a botch risks {festers}"
        return said

    def is_needless(self, visit: Visit) -> bool:
        """Whether it would mend as soon by itself, so that only its scar is at stake."""
        borne = visit.patient.injury_of(visit.treatment.injury)
        return bool(borne and borne.mends_at is not None and borne.mends_at <= visit.game.time + self.takes + WEEK)

    def dc(self, visit: Visit) -> int:
        return 10 + 2 * (self.entry(visit).difficulty or 1)

    def check(self, visit: Visit) -> Check | Pool:
        return visit.medicine_check(self.dc(visit))

    def change(self, visit: Visit, patient: Character, result: Result | None, hits: int = 0) -> HealthChange | None:
        if result in ("failure", "critical_failure"):
            return self.slip
        return None

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        game = visit.game
        borne = patient.injury_of(visit.treatment.injury)
        if borne is None:
            return
        if passed(roll):
            injuries.operate_well(game, patient, borne, scarless=roll.result == "critical_success")
            return
        amount, damage_roll = roll_amount(game, patient, "damage", self.slip.amount)
        blows.hurt(game, patient, amount, "wound", self.slip.cause, roll=damage_roll, maims=False)
        if roll.result == "critical_failure":
            festering.fester(game, patient, borne)


class DressByPool(Dress):
    """In a game with no d20."""

    def equipment(self, visit: Visit) -> list[str]:
        """A trauma kit serves as well as healer's tools."""
        if supplies.carries(visit.healer, "trauma_kit"):
            return []
        return [TOOLS]

    def check(self, visit: Visit) -> Pool:
        return visit.medicine_pool(DRESSING_HITS)


class OperateByPool(Operate):
    """In a game with no d20, where it takes the Surgery power."""

    trained = False
    slip = replace(Operate.slip, amount=Expression(plus=1))

    def power_needed(self, visit: Visit) -> str:
        return SURGERY

    def check(self, visit: Visit) -> Pool:
        return visit.medicine_pool(self.entry(visit).difficulty or 1)

    def pool_result(self, pool: Pool, hits: int) -> Result | None:
        if hits == 0:
            return "critical_failure"
        if hits >= (pool.hits_needed or 0) + SPARE_HITS_FOR_NO_SCAR:
            return "critical_success"
        return pool.result(hits)
