"""Using a remedy: an action that is made from a library entry (R)."""

from collections.abc import Container, Iterator
from dataclasses import replace
from typing import Any

from rules.body import stocks
from rules.care import holdings
from rules.care.action import Change, Visit
from rules.care.entries import EntryAction
from rules.care.remedy_effects import Dose, Rolled
from rules.commands.base import find, find_all
from rules.commands.healers import OnPatients
from rules.dice import formulas
from rules.dice.checks import SUCCESSES, Check, Pool, Result
from rules.dice.expressions import MOST_DICE, Expression
from rules.dice.source import Roll
from rules.game import Game
from rules.library import Remedy
from rules.library.remedies import Rank
from rules.refusal import Refusal, invalid
from rules.rolls import passed, roll_amount
from rules.state import Character, Treatment
from rules.values.fields import Amount, Condition, Name, listed


class UseRemedyCommand(OnPatients):
    """With no `healer` the GM applies it: there is no check, time, cooldown or cost."""

    title = "{remedy} on {self.whom}"
    passed_on = ("rank", "amount")

    healer: Name | None = None  # type: ignore[assignment]
    remedy: Name
    rank: Rank | None = None
    ailment: Name | None = None
    condition: Condition | None = None
    amount: Amount | None = None

    @property
    def moves_the_clock(self) -> bool:
        return self.healer is not None and self.wait

    def user(self, game: Game) -> Character:
        return find(game, self.healer, "healer") if self.healer else find_all(game, self.names, "patient")[0]

    def fill_in(self, game: Game, treatment: Treatment) -> None:
        treatment.power, treatment.choice = game.remedy_number(self.remedy), self.condition or ""
        treatment.by_the_gm = self.healer is None


class UseRemedy(EntryAction):
    name, label, rule = "use_remedy", "Use a remedy", "r1"
    prognosis_place = 9
    patches_up = takes_the_dead = True

    def remedy(self, visit: Visit) -> Remedy:
        return visit.game.remedy(visit.treatment.power or 0)

    def doses(self, visit: Visit) -> list[Dose]:
        return [Dose(visit, self.remedy(visit), patient) for patient in visit.patients]

    def rank(self, visit: Visit) -> int | None:
        return holdings.terms(visit).rank if self.remedy(visit).has_ranks else None

    def healing(self, visit: Visit) -> Expression | None:
        remedy, terms = self.remedy(visit), holdings.terms(visit)
        return self._dice(visit, terms.heals or remedy.heals, terms.per_rank or remedy.per_rank)

    def temp_health(self, visit: Visit) -> Expression | None:
        """Ranks add to it only if it heals nothing."""
        remedy = self.remedy(visit)
        more = None if remedy.heals else holdings.terms(visit).per_rank or remedy.per_rank
        return self._dice(visit, remedy.temp_health, more)

    def points(self, visit: Visit) -> list[int]:
        """What each patient gets of a remedy that heals point for point."""
        stock, needs = holdings.terms(visit).stock, [dose.room for dose in self.doses(visit)]
        left = min(visit.treatment.amount or sum(needs), stocks.left(visit.healer, stock) if stock else sum(needs))
        return [min(need, max(0, left - sum(needs[:place]))) for place, need in enumerate(needs)]

    def naming(self, game: Game, treatment: Treatment) -> dict[str, Any]:
        ailment = treatment.ailment and game.library.ailments[treatment.ailment].name
        picked = {"rank": treatment.rank, "ailment": ailment, "condition": treatment.choice}
        return {"do": self.do, "remedy": self.subject(game, treatment)} | {
            name: one for name, one in picked.items() if one
        }

    def command(self, visit: Visit) -> dict[str, Any]:
        fields = super().command(visit) | {"amount": visit.treatment.amount}
        return {
            name: one for name, one in fields.items() if one and not (name == "healer" and visit.treatment.by_the_gm)
        }

    def candidates(self, game: Game, patient: Character) -> Iterator[Treatment]:
        """Each remedy that anyone holds, at each rank, and for each thing that it could be aimed at."""
        playing = (one for one in game.cast.principals() if not (one.dead or one.benched))
        for number, rank in dict.fromkeys((held.remedy, held.rank) for one in playing for held in one.remedies):
            treatment = Treatment(self.name, power=number, rank=rank)
            (dose,) = self.doses(Visit(game, patient, [patient], treatment))
            if not dose.remedy.self_only or holdings.of(patient, treatment):
                for ailment, choice in dose.choices() or [(None, "")]:
                    yield replace(treatment, ailment=ailment, choice=choice)

    def healers(self, able: list[Character], patient: Character, treatment: Treatment) -> list[Character]:
        return [one for one in able if holdings.of(one, treatment)]

    def means(self, game: Game, healer: Character, spend: Container[int]) -> Iterator[Treatment]:
        for held in sorted(healer.remedies, key=lambda one: one.rank):
            remedy, stock = game.remedy(held.remedy), healer.stocks.get(held.stock or "")
            is_free = held.stock is None or (stock is not None and stocks.by_the_clock(stock))
            if remedy.restores and remedy.heals_kind == "wound" and (is_free or held.remedy in spend):
                yield Treatment(
                    self.name,
                    power=held.remedy,
                    rank=held.rank,
                    stock=None if held.remedy in spend else held.stock or "",
                )

    def is_urgent(self, visit: Visit) -> bool:
        remedy, patient = self.remedy(visit), visit.patient
        raises = patient.status == "dying" and (remedy.stabilizes or self.doses(visit)[0].room > 0)
        staunches = remedy.stops_bleeding and patient.bleeding is not None
        return (raises or staunches) and self.seconds(visit) <= visit.game.settings.round_length

    def changes_the_odds(self, game: Game, treatment: Treatment) -> bool:
        return not game.remedy(treatment.power or 0).revives_within

    def is_sound(self, game: Game, treatment: Treatment) -> bool:
        return treatment.power in game.library.remedies or treatment.power in game.rules.starter.remedies

    def switches(self, visit: Visit) -> dict[str, str]:
        check = self.remedy(visit).check
        return super().switches(visit) if check and check.dc is not None else {}

    def validate(self, visit: Visit) -> None:
        remedy, treatment = self.remedy(visit), visit.treatment
        if treatment.rank is not None and treatment.rank < remedy.rank:
            raise invalid(f"{remedy.name} starts at rank {remedy.rank}.", "rank")
        if treatment.amount and not remedy.point_for_point:
            raise invalid(f"{remedy.name} doesn't heal point for point, so it takes no amount.", "amount")
        if treatment.choice and treatment.choice not in remedy.lowers:
            raise invalid(f"{remedy.name} does nothing for {treatment.choice}.", "condition")

    def obstacles(self, visit: Visit) -> Iterator[Refusal]:
        remedy, doses = self.remedy(visit), self.doses(visit)
        if visit.treatment.by_the_gm:
            yield from self.too_many(visit)
        else:
            yield from self.healers_obstacles(visit)
        for dice in filter(None, (self.healing(visit), self.temp_health(visit))):
            if sum(count for count, _ in dice.dice) > MOST_DICE:
                yield invalid(f"At that rank, {remedy.name} would roll over {MOST_DICE} dice.", "rank")
        for dose in doses:
            yield from dose.unchosen()
            yield from self._barred(visit, dose.patient)
        if useless := self._useless(visit, doses):
            yield useless

    def patient_obstacles(self, visit: Visit, patient: Character) -> Iterator[Refusal]:
        if useless := self._useless(visit, [Dose(visit, self.remedy(visit), patient)]):
            yield useless

    def lacks(self, visit: Visit) -> Iterator[Refusal]:
        return holdings.lacks(visit)

    def most_patients(self, visit: Visit) -> int:
        return 1 if self.remedy(visit).self_only else self.remedy(visit).patients

    def begin(self, visit: Visit) -> None:
        visit.treatment.held = holdings.terms(visit)
        super().begin(visit)

    def check(self, visit: Visit) -> Check | Pool | None:
        if not (asked := self.remedy(visit).check) or visit.treatment.by_the_gm:
            return None
        if asked.hits is not None:
            return visit.medicine_pool(asked.hits)
        return visit.medicine_check(self._ailments_dc(visit) if asked.dc == "ailment" else asked.dc)

    def change(self, visit: Visit, patient: Character, result: Result | None, hits: int = 0) -> Change | None:
        remedy = self.remedy(visit)
        if result == "critical_failure" and remedy.check and remedy.check.botch and not patient.dead:
            return Change(Expression.parse(remedy.check.botch), "damage", cause=f"botched {remedy.name}")
        dose = Dose(visit, remedy, patient)
        if result not in SUCCESSES or (patient.dead and not dose.revives):
            return None
        amount = self._healing_on(visit, result)
        if remedy.point_for_point:
            amount = Expression(plus=self.points(visit)[visit.patients.index(patient)])
        if patient.dead:
            return Change((amount or Expression()) + 1)
        return Change(amount, kind=remedy.heals_kind) if amount else None

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        if roll.result == "critical_failure":
            self.change_health(visit, patient, self.change(visit, patient, roll.result))

    def conclude(self, visit: Visit, roll: Roll | None) -> None:
        remedy, terms, points = self.remedy(visit), holdings.terms(visit), self.points(visit)
        if terms.stock:
            stocks.change(
                visit.game, visit.healer, terms.stock, -(sum(points) if remedy.point_for_point else terms.cost), "spent"
            )
        if roll and not passed(roll):
            return
        healing = self._roll(visit, self._healing_on(visit, roll.result if roll else None))
        temp_health = self._roll(visit, self.temp_health(visit))
        for dose, own in zip(self.doses(visit), points, strict=True):
            dose.give((own, None) if remedy.point_for_point else healing, temp_health)
            if not dose.patient.dead:
                healing, temp_health = (healing[0], None), (temp_health[0], None)  # the journal shows each roll once

    def _dice(self, visit: Visit, base: str | None, per_rank: str | None) -> Expression | None:
        if not base:
            return None
        terms, level = holdings.terms(visit), 0 if visit.treatment.by_the_gm else visit.healer.level
        first, more = (formulas.parse(text or "0").at(level, terms.mod) for text in (base, per_rank))
        return formulas.added((first, 1), (more, max(0, terms.rank - self.remedy(visit).rank)))

    def _healing_on(self, visit: Visit, result: Result | None) -> Expression | None:
        dice = self.healing(visit)
        return dice.rolled_twice if dice and result == "critical_success" else dice

    def _roll(self, visit: Visit, dice: Expression | None) -> Rolled:
        roller = None if visit.treatment.by_the_gm else visit.healer
        return roll_amount(visit.game, visit.patient, "healing", dice, roller) if dice else (0, None)

    def _ailments_dc(self, visit: Visit) -> int | None:
        cases = [case for dose in self.doses(visit) for case in dose.cases() or dose.patient.cases]
        aimed = (case for case in cases if visit.treatment.ailment in (None, case.ailment))
        return max((visit.game.ailment(case).target for case in aimed), default=None)

    def _barred(self, visit: Visit, patient: Character) -> Iterator[Refusal]:
        game, remedy = visit.game, self.remedy(visit)
        if patient.benched:
            yield Refusal("not_applicable", f"{patient.name} is benched.")
        if remedy.self_only and patient is not visit.healer:
            yield Refusal("not_applicable", f"{remedy.name} helps only its user.")
        if remedy.swallowed and (why := game.rules.conditions.cannot_swallow(game, patient)):
            yield Refusal("not_applicable", f"{patient.name} is {why}, and can't swallow it.", overridable=True)
        yield from self.cooling(visit, patient)

    def _useless(self, visit: Visit, doses: list[Dose]) -> Refusal | None:
        remedy, temp_health = self.remedy(visit), self.temp_health(visit)
        names = listed(dose.patient.name for dose in doses)
        if (
            doses
            and remedy.check
            and remedy.check.dc == "ailment"
            and not visit.treatment.by_the_gm
            and self._ailments_dc(visit) is None
        ):
            return Refusal("not_applicable", f"{remedy.name} is for an ailment, and {names} has none.")
        if not doses or any(dose.could_help(temp_health.most if temp_health else 0) for dose in doses):
            return None
        if found := [one for dose in doses for case in dose.cases() for one in dose.case_obstacles(case)]:
            return found[0]
        if len(doses) == 1 and doses[0].patient.dead:
            too_long = f" {remedy.name} works only within {remedy.revives_within}." if remedy.revives_within else ""
            return Refusal("not_applicable", f"{names} is dead.{too_long}", overridable=True)
        return Refusal("not_applicable", f"{remedy.name} would do nothing for {names}.", overridable=True)
