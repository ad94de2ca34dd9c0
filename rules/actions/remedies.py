"""Using a remedy that someone holds, or that the GM applies, on patients or on a group (R6, M4)."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from typing import Any

from rules.body import stocks
from rules.care import group_doses, holdings, remedy_dice
from rules.care.action import Spend, without_blanks
from rules.care.entries import EntryAction
from rules.care.remedy_effects import doses, remedy_of
from rules.care.visit import Visit
from rules.commands.base import find, find_all
from rules.commands.healers import OnPatients
from rules.game import Game
from rules.library.remedies import Rank
from rules.refusal import Refusal, invalid
from rules.state import Character, Treatment
from rules.time.durations import MINUTE
from rules.values.fields import Amount, Condition, Name
from rules.values.validation import FieldError

LAST_CHANCE = 10 * MINUTE  # a body is urgent for this long before it is too late to revive it


class UseRemedyCommand(OnPatients):
    """With no `healer` the GM applies it: there is no check, time, cooldown or cost."""

    title = "{remedy} on {self.whom}"
    passed_on = ("rank", "amount")

    healer: Name | None = None  # type: ignore[assignment]
    group: Name | None = None
    remedy: Name
    rank: Rank | None = None
    ailment: Name | None = None
    injury: Name | None = None
    condition: Condition | None = None
    amount: Amount | None = None
    stock: Name | None = None  # which of the healer's pays, where several could

    def check_patients(self) -> None:
        if self.group is None:
            super().check_patients()
        elif self.patient or self.patients:
            raise FieldError("group", "Name either patients or a group.")

    @property
    def whom(self) -> str:
        return self.group or super().whom

    @property
    def moves_the_clock(self) -> bool:
        return self.healer is not None and self.wait

    def user(self, game: Game) -> Character:
        """With no healer, the first patient stands in for one."""
        if self.healer:
            return find(game, self.healer, "healer")
        if self.group:
            return self._members(game)[0]
        return find_all(game, self.names, "patient")[0]

    def fill_in(self, game: Game, treatment: Treatment) -> None:
        treatment.power = game.remedy_number(self.remedy)
        treatment.choice = self.condition or ""
        treatment.group = self.group or ""
        treatment.by_the_gm = self.healer is None
        if self.injury:
            treatment.injury = game.library.injury_number(self.injury)
        if self.stock and self.healer:
            treatment.stock = stocks.named(self.user(game), self.stock)

    def visit(self, game: Game) -> Visit:
        visit = super().visit(game)
        if self.group:
            visit.patients = group_doses.paid_for(visit, group_doses.in_need(visit, self._members(game)))
        return visit

    def _members(self, game: Game) -> list[Character]:
        members = game.cast.group(self.group or "")
        if not members:
            raise invalid(f"Nobody is in a group called “{self.group}”.", "group")
        return members


class UseRemedy(EntryAction):
    name = "use_remedy"
    label = "Use a remedy"
    rule = "r1"
    prognosis_place = 9
    patches_up = True
    is_held = True
    takes_the_dead = True

    def rank(self, visit: Visit) -> int | None:
        if remedy_of(visit).has_ranks:
            return holdings.terms(visit).rank
        return None

    def naming(self, game: Game, treatment: Treatment) -> dict[str, Any]:
        fields = {"do": self.do, "remedy": self.subject(game, treatment), "rank": treatment.rank}
        if treatment.ailment:
            fields["ailment"] = game.library.ailments[treatment.ailment].name
        if treatment.injury:
            fields["injury"] = game.library.injuries[treatment.injury].name
        fields["condition"] = treatment.choice
        return without_blanks(fields)

    def command(self, visit: Visit) -> dict[str, Any]:
        treatment = visit.treatment
        fields = super().command(visit) | {"amount": treatment.amount, "stock": treatment.stock}
        if treatment.by_the_gm:
            fields["healer"] = None
        if treatment.group:
            fields |= {"group": treatment.group, "patients": None}
        return without_blanks(fields)

    def candidates(self, game: Game, patient: Character) -> Iterator[Treatment]:
        """Each remedy that anyone holds, at each rank, and for each thing that it could be aimed at."""
        owned = []
        for holder in game.cast.in_play():
            owned += [(held.remedy, held.rank) for held in holder.remedies]
        for number, rank in dict.fromkeys(owned):
            treatment = Treatment(self.name, power=number, rank=rank)
            if not game.remedy(number).self_only or holdings.of(patient, treatment):
                yield from doses(Visit(game, patient, [patient], treatment))[0].aims()

    def healers(self, able: list[Character], patient: Character, treatment: Treatment) -> list[Character]:
        return [healer for healer in able if holdings.of(healer, treatment)]

    def patch_up_treatments(self, game: Game, healer: Character, spend: Container[Spend]) -> Iterator[Treatment]:
        """Remedies that heal or stabilize, and that cost nothing, refill by the clock or are named by the GM (O3)."""
        for held in sorted(healer.remedies, key=lambda held: held.rank):
            remedy = game.remedy(held.remedy)
            if not (remedy.restores or remedy.stabilizes):
                continue
            stock = healer.stocks.get(held.stock or "")
            is_free = held.stock is None or (stock is not None and stocks.by_the_clock(stock))
            if held.remedy in spend:
                yield Treatment(self.name, power=held.remedy, rank=held.rank)  # any of their stocks may pay
            elif is_free or (healer.number, held.stock) in spend:
                yield Treatment(self.name, power=held.remedy, rank=held.rank, stock=held.stock or "")

    def is_urgent(self, visit: Visit) -> bool:
        if self.seconds(visit) > visit.game.settings.round_length:
            return False
        dose, patient = doses(visit)[0], visit.patient
        raises = patient.status == "dying" and (dose.remedy.stabilizes or dose.room > 0)
        staunches = dose.remedy.stops_bleeding and patient.bleeding is not None
        return raises or staunches or dose.revives

    def is_pressing(self, game: Game, patient: Character) -> bool:
        """While someone holds what would bring them back, and that chance is about to pass."""
        if not patient.died_of:
            return False
        for holder in game.cast.principals():
            for held in holder.remedies:
                window = game.remedy(held.remedy).revives_within
                if window and 0 <= patient.died_of.time + game.seconds(window) - game.time <= LAST_CHANCE:
                    return True
        return False

    def changes_the_odds(self, game: Game, treatment: Treatment) -> bool:
        return not game.remedy(treatment.power or 0).revives_within

    def is_sound(self, game: Game, treatment: Treatment) -> bool:
        return treatment.power in game.library.remedies or treatment.power in game.rules.starter.remedies

    def validate(self, visit: Visit) -> None:
        remedy, treatment = remedy_of(visit), visit.treatment
        if treatment.rank is not None and treatment.rank < remedy.rank:
            raise invalid(f"{remedy.name} starts at {visit.game.rules.sheet.spell_rank} {remedy.rank}.", "rank")
        if treatment.amount and not remedy.point_for_point:
            raise invalid(f"{remedy.name} doesn't heal point for point, so it takes no amount.", "amount")
        if treatment.choice and treatment.choice not in remedy.lowers:
            raise invalid(f"{remedy.name} does nothing for {treatment.choice}.", "condition")
        if treatment.injury and not remedy.mends:
            raise invalid(f"{remedy.name} mends no injury.", "injury")

    def obstacles(self, visit: Visit) -> Iterator[Refusal]:
        if not visit.treatment.group:
            yield from super().obstacles(visit)
            return
        # A group's patients were picked as those whom nothing keeps from it.
        yield from self.users_obstacles(visit)
        if not visit.patients:
            yield group_doses.why_nobody(visit)

    def lacks(self, visit: Visit) -> Iterator[Refusal]:
        yield from super().lacks(visit)
        yield from holdings.lacks(visit)

    def most_patients(self, visit: Visit) -> int:
        if visit.treatment.group:
            return len(visit.patients)
        return super().most_patients(visit)

    def begin(self, visit: Visit) -> None:
        """Settles whose it is and what pays, and sets that aside so that nothing else can use it meanwhile."""
        treatment = visit.treatment
        treatment.from_pack = holdings.holder(visit) is not visit.healer
        treatment.held = replace(holdings.terms(visit))
        if self.seconds(visit):
            treatment.set_aside = _cost(visit)
        super().begin(visit)

    def attempts(self, visit: Visit) -> Iterable[Visit]:
        if visit.treatment.group:
            return group_doses.attempts(visit)
        return [visit]

    def pay(self, visit: Visit, points: int) -> None:
        terms = holdings.terms(visit)
        if terms.stock is None:
            return
        cost = terms.cost
        if remedy_of(visit).point_for_point:
            cost = points
        stocks.change(visit.game, holdings.holder(visit), terms.stock, -cost, "spent")


def _cost(visit: Visit) -> dict[str, int]:
    """What it will take of each stock."""
    if visit.treatment.group:
        return group_doses.total_cost(group_doses.payments(visit, visit.patients))
    terms = holdings.terms(visit)
    if terms.stock is None:
        return {}
    if remedy_of(visit).point_for_point:
        return {terms.stock: sum(remedy_dice.points(visit))}
    return {terms.stock: terms.cost}
