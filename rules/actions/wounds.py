"""Treat Wounds (T6)."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.body import cooldowns
from rules.care.action import TOOLS, Action, Change, Visit
from rules.commands.healers import OnPatients
from rules.dice.checks import SUCCESSES, Check, Result
from rules.dice.expressions import Expression
from rules.dice.modifiers import Modifier, total
from rules.refusal import Refusal, invalid
from rules.state import Character, Cooldown
from rules.time.durations import HOUR, MINUTE
from rules.values.fields import DC, Bonus

USUAL_DC = 15
TAKES = 10 * MINUTE
BOTCH = Change(Expression.parse("1d8"), "damage")


class TreatWoundsCommand(OnPatients):
    title = "Treat Wounds on {self.whom}"
    passed_on = ("dc", "dc_shift", "risky_surgery")

    dc: DC = USUAL_DC
    dc_shift: Bonus = 0
    risky_surgery: bool = False


@dataclass(frozen=True, slots=True)
class Tier:
    ranks: int
    extra: int


class TreatWounds(Action):
    name, label, rule = "treat_wounds", "Treat Wounds", "t6"
    doing, trying, prognosis_place = "treats {patients}'s wounds", "treating wounds", 7
    trained, kit = True, TOOLS
    heals = patches_up = cooldown_is_public = True
    tiers = {15: Tier(1, 0), 20: Tier(2, 10), 25: Tier(5, 30), 30: Tier(9, 50)}

    def validate(self, visit: Visit) -> None:
        if visit.treatment.dc not in (None, *self.tiers):
            *lower, top = self.tiers
            raise invalid(f"The DC is {', '.join(map(str, lower))} or {top}. Shift it for the situation.", "dc")

    def tier(self, visit: Visit) -> Tier:
        return self.tiers[visit.treatment.dc or USUAL_DC]

    def dcs(self, visit: Visit) -> list[int]:
        return [dc for dc, tier in self.tiers.items() if tier.ranks <= max(1, visit.healer.medicine_ranks)]

    def obstacles(self, visit: Visit) -> Iterator[Refusal]:
        yield from super().obstacles(visit)
        healer, ranks, names = visit.healer, self.tier(visit).ranks, visit.game.rules.sheet.rank_names
        if healer.medicine_ranks < ranks:
            needed = f"{names[ranks]} proficiency" if names else f"{ranks} Ranks"
            yield Refusal("untrained", f"DC {visit.treatment.dc} takes {needed}, which {healer.name} doesn't have.")
        if visit.treatment.risky_surgery and not visit.has_feat("risky-surgery"):
            yield Refusal("untrained", f"{healer.name} doesn't have Risky Surgery.")

    def patient_obstacles(self, visit: Visit, patient: Character) -> Iterator[Refusal]:
        if not self.treats(patient):
            yield Refusal("not_applicable", f"{patient.name} has no wound damage.")
        yield from cooldowns.refusals(visit.game, patient, self.label, self.blocking(visit, patient))

    def treats(self, patient: Character) -> bool:
        return patient.wound_damage > 0

    def blocking(self, visit: Visit, patient: Character) -> list[Cooldown]:
        return cooldowns.blocking(visit.game, patient, self.name, visit.healer)

    def seconds(self, visit: Visit) -> int:
        return TAKES

    def cooldown(self, visit: Visit) -> int:
        return HOUR

    def begin(self, visit: Visit) -> None:
        now = visit.game.time
        until = now + self.cooldown(visit)
        for patient in visit.patients:
            cooldowns.start(visit.game, patient, Cooldown(self.name, visit.healer.number, now, until, everyone=True))

    def check(self, visit: Visit) -> Check:
        return visit.medicine_check((visit.treatment.dc or USUAL_DC) + visit.treatment.dc_shift, *self.on_check(visit))

    def on_check(self, visit: Visit) -> Iterator[Modifier]:
        return iter(())

    def on_healing(self, visit: Visit, patient: Character) -> Iterator[Modifier]:
        return iter(())

    def change(self, visit: Visit, patient: Character, result: Result | None, hits: int = 0) -> Change | None:
        if result in SUCCESSES:
            extra = self.tier(visit).extra + total(self.on_healing(visit, patient))
            return Change(Expression(((4 if result == "critical_success" else 2, 8),), extra))
        return BOTCH if result == "critical_failure" else self.on_failure(visit)

    def on_failure(self, visit: Visit) -> Change | None:
        ranks = visit.healer.medicine_ranks
        return Change(Expression(plus=2 * ranks)) if ranks >= 2 else None
