"""Using a remedy: an action that is made from a library entry (R)."""

from collections.abc import Container, Iterator
from dataclasses import replace
from typing import Any

from rules.body import stocks
from rules.care import holdings, remedy_dice, remedy_obstacles
from rules.care.action import Change, Spend, Visit
from rules.care.entries import EntryAction
from rules.care.remedy_effects import Dose, Rolled, doses, remedy_of
from rules.commands.base import find, find_all
from rules.commands.healers import OnPatients
from rules.dice.checks import SUCCESSES, Check, Pool, Result
from rules.dice.expressions import Expression
from rules.dice.source import Roll
from rules.game import Game
from rules.library import covers
from rules.library.remedies import Rank
from rules.refusal import Refusal, invalid
from rules.rolls import passed, roll_amount
from rules.state import Character, Treatment, Ward
from rules.time.durations import MINUTE
from rules.values.fields import Amount, Condition, Name

LAST_CHANCE = 10 * MINUTE
USUAL_TOP_RANK = 10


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
    stock: Name | None = None  # which of the healer's pays, where several could

    @property
    def moves_the_clock(self) -> bool:
        return self.healer is not None and self.wait

    def user(self, game: Game) -> Character:
        return find(game, self.healer, "healer") if self.healer else find_all(game, self.names, "patient")[0]

    def fill_in(self, game: Game, treatment: Treatment) -> None:
        treatment.power, treatment.choice = game.remedy_number(self.remedy), self.condition or ""
        treatment.by_the_gm = self.healer is None
        if self.stock and self.healer:
            treatment.stock = stocks.named(self.user(game), self.stock)


class UseRemedy(EntryAction):
    name, label, rule = "use_remedy", "Use a remedy", "r1"
    prognosis_place = 9
    patches_up = is_held = takes_the_dead = True

    def rank(self, visit: Visit) -> int | None:
        return holdings.terms(visit).rank if remedy_of(visit).has_ranks else None

    def naming(self, game: Game, treatment: Treatment) -> dict[str, Any]:
        ailment = treatment.ailment and game.library.ailments[treatment.ailment].name
        picked = {"rank": treatment.rank, "ailment": ailment, "condition": treatment.choice}
        return {"do": self.do, "remedy": self.subject(game, treatment)} | {
            name: one for name, one in picked.items() if one
        }

    def command(self, visit: Visit) -> dict[str, Any]:
        fields = super().command(visit) | {"amount": visit.treatment.amount, "stock": visit.treatment.stock}
        return {
            name: one for name, one in fields.items() if one and not (name == "healer" and visit.treatment.by_the_gm)
        }

    def candidates(self, game: Game, patient: Character) -> Iterator[Treatment]:
        """Each remedy that anyone holds, at each rank, and for each thing that it could be aimed at."""
        owned = ((held.remedy, held.rank) for one in game.cast.in_play() for held in one.remedies)
        for number, rank in dict.fromkeys(owned):
            treatment = Treatment(self.name, power=number, rank=rank)
            if not game.remedy(number).self_only or holdings.of(patient, treatment):
                yield from self.aims(Visit(game, patient, [patient], treatment))

    def aims(self, visit: Visit) -> list[Treatment]:
        choices = doses(visit)[0].choices() or [(None, "")]
        return [replace(visit.treatment, ailment=ailment, choice=choice) for ailment, choice in choices]

    def healers(self, able: list[Character], patient: Character, treatment: Treatment) -> list[Character]:
        return [one for one in able if holdings.of(one, treatment)]

    def givers(self, game: Game, able: list[Character], patient: Character, treatment: Treatment) -> list[Character]:
        is_in_pack = bool(holdings.in_pack(game, patient, treatment))
        return [one for one in able if holdings.of(one, treatment) or (is_in_pack and not one.npc)]

    def owner(self, visit: Visit) -> Character:
        return holdings.holder(visit)

    def means(self, game: Game, healer: Character, spend: Container[Spend]) -> Iterator[Treatment]:
        for held in sorted(healer.remedies, key=lambda one: one.rank):
            stock = healer.stocks.get(held.stock or "")
            is_free = held.stock is None or (stock is not None and stocks.by_the_clock(stock))
            is_named = held.remedy in spend or (healer.number, held.stock) in spend
            if (is_free or is_named) and (remedy := game.remedy(held.remedy)).restores and remedy.heals_kind == "wound":
                payer = None if held.remedy in spend else held.stock or ""
                yield Treatment(self.name, power=held.remedy, rank=held.rank, stock=payer)

    def is_urgent(self, visit: Visit) -> bool:
        (dose, *_), patient = doses(visit), visit.patient
        raises = patient.status == "dying" and (dose.remedy.stabilizes or dose.room > 0)
        staunches = dose.remedy.stops_bleeding and patient.bleeding is not None
        return (raises or staunches or dose.revives) and self.seconds(visit) <= visit.game.settings.round_length

    def is_pressing(self, game: Game, patient: Character) -> bool:
        """While someone holds what would bring them back, and that chance is about to pass."""
        if not patient.died_of:
            return False
        held = (game.remedy(one.remedy) for holder in game.cast.principals() for one in holder.remedies)
        windows = (game.seconds(remedy.revives_within) for remedy in held if remedy.revives_within)
        return any(0 <= patient.died_of.time + window - game.time <= LAST_CHANCE for window in windows)

    def stabilizes(self, visit: Visit) -> bool:
        return remedy_of(visit).stabilizes

    def relieves(self, visit: Visit) -> bool:
        return any(any(dose.reliefs()) for dose in doses(visit))

    def can_wait(self, visit: Visit) -> bool:
        dose, *_ = doses(visit)
        ailments, ward = visit.game.library.ailments, dose.remedy.ward
        numbers = [case.ailment for case in dose.patient.cases] + [one.ailment for one in dose.patient.exposures]
        threats = (ailments[number].kind for number in numbers)
        return not (dose.room or any(dose.reliefs()) or (ward and any(covers(ward.against, kind) for kind in threats)))

    def ranks(self, visit: Visit) -> list[int]:
        remedy = remedy_of(visit)
        if not remedy.has_ranks:
            return []
        held = holdings.at_hand(visit, self.aimed_at(visit.treatment.power or 0))
        return sorted({one.rank for one in held}) or list(range(remedy.rank, max(remedy.rank, USUAL_TOP_RANK) + 1))

    def stocks(self, visit: Visit) -> list[str]:
        return holdings.payers(visit)

    def uses_left(self, visit: Visit) -> int | None:
        return holdings.uses_left(visit)

    def most_points(self, visit: Visit) -> int | None:
        if not remedy_of(visit).point_for_point:
            return None
        return sum(remedy_dice.points(replace(visit, treatment=replace(visit.treatment, amount=None))))

    def effects(self, visit: Visit) -> Iterator[str | Ward]:
        remedy = remedy_of(visit)
        if dice := remedy_dice.healing(visit):
            yield str(dice)
        yield from dict.fromkeys(relief for dose in doses(visit) for relief in dose.reliefs())
        if dice := remedy_dice.temp_health(visit):
            yield f"{dice} temporary HP"
        if remedy.ward:
            yield remedy.ward.given_by(remedy.name)

    def changes_the_odds(self, game: Game, treatment: Treatment) -> bool:
        return not game.remedy(treatment.power or 0).revives_within

    def is_sound(self, game: Game, treatment: Treatment) -> bool:
        return treatment.power in game.library.remedies or treatment.power in game.rules.starter.remedies

    def switches(self, visit: Visit) -> dict[str, str]:
        check = remedy_of(visit).check
        return super().switches(visit) if check and check.dc is not None else {}

    def validate(self, visit: Visit) -> None:
        remedy, treatment = remedy_of(visit), visit.treatment
        if treatment.rank is not None and treatment.rank < remedy.rank:
            raise invalid(f"{remedy.name} starts at {visit.game.rules.sheet.spell_rank} {remedy.rank}.", "rank")
        if treatment.amount and not remedy.point_for_point:
            raise invalid(f"{remedy.name} doesn't heal point for point, so it takes no amount.", "amount")
        if treatment.choice and treatment.choice not in remedy.lowers:
            raise invalid(f"{remedy.name} does nothing for {treatment.choice}.", "condition")

    def obstacles(self, visit: Visit) -> Iterator[Refusal]:
        yield from self.too_many(visit) if visit.treatment.by_the_gm else self.healers_obstacles(visit)
        yield from remedy_obstacles.too_many_dice(visit)
        for dose in (given := doses(visit)):
            yield from dose.unchosen()
            yield from remedy_obstacles.barred(visit, dose.patient)
            yield from self.cooling(visit, dose.patient)
        yield from remedy_obstacles.useless(visit, given)

    def patient_obstacles(self, visit: Visit, patient: Character) -> Iterator[Refusal]:
        return remedy_obstacles.useless(visit, [Dose(visit, remedy_of(visit), patient)])

    def lacks(self, visit: Visit) -> Iterator[Refusal]:
        return holdings.lacks(visit)

    def most_patients(self, visit: Visit) -> int:
        return 1 if remedy_of(visit).self_only else remedy_of(visit).patients

    def begin(self, visit: Visit) -> None:
        visit.treatment.from_pack = holdings.holder(visit) is not visit.healer
        visit.treatment.held = replace(holdings.terms(visit))
        super().begin(visit)

    def check(self, visit: Visit) -> Check | Pool | None:
        if not (asked := remedy_of(visit).check) or visit.treatment.by_the_gm:
            return None
        if asked.hits is not None:
            return visit.medicine_pool(asked.hits)
        return visit.medicine_check(remedy_obstacles.ailments_dc(visit) if asked.dc == "ailment" else asked.dc)

    def change(self, visit: Visit, patient: Character, result: Result | None, hits: int = 0) -> Change | None:
        remedy = remedy_of(visit)
        if result == "critical_failure" and remedy.check and remedy.check.botch and not patient.dead:
            return Change(Expression.parse(remedy.check.botch), "damage", cause=f"botched {remedy.name}")
        dose = Dose(visit, remedy, patient)
        if result not in SUCCESSES or (patient.dead and not dose.revives):
            return None
        amount = remedy_dice.healing(visit, result)
        if remedy.point_for_point:
            amount = Expression(plus=remedy_dice.points(visit)[visit.patients.index(patient)])
        if patient.dead:
            return Change((amount or Expression()) + 1)
        return Change(amount, kind=remedy.heals_kind) if amount else None

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        if roll.result == "critical_failure":
            self.change_health(visit, patient, self.change(visit, patient, roll.result))

    def conclude(self, visit: Visit, roll: Roll | None) -> None:
        remedy, terms, points = remedy_of(visit), holdings.terms(visit), remedy_dice.points(visit)
        if terms.stock:
            cost = sum(points) if remedy.point_for_point else terms.cost
            stocks.change(visit.game, holdings.holder(visit), terms.stock, -cost, "spent")
        if roll and not passed(roll):
            return
        healing = self._roll(visit, remedy_dice.healing(visit, roll.result if roll else None))
        temp_health = self._roll(visit, remedy_dice.temp_health(visit))
        for dose, own in zip(doses(visit), points, strict=True):
            dose.give((own, None) if remedy.point_for_point else healing, temp_health)
            if not dose.patient.dead:
                healing, temp_health = (healing[0], None), (temp_health[0], None)  # the journal shows each roll once

    def _roll(self, visit: Visit, dice: Expression | None) -> Rolled:
        roller = None if visit.treatment.by_the_gm else visit.healer
        return roll_amount(visit.game, visit.patient, "healing", dice, roller) if dice else (0, None)
