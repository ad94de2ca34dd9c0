"""Treat Wounds, its full hour, and Battle Medicine (T6, F1 to F3)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules import conditions, cooldowns
from rules.actions.base import TOOLS, Action, Change, Visit, ward_size
from rules.checks import SUCCESSES, Check, Result
from rules.dice import Expression
from rules.dice_source import Roll
from rules.durations import DAY, HOUR, MINUTE
from rules.events import FeatSpent
from rules.refusal import Refusal, invalid
from rules.rolls import passed
from rules.state import Character, Cooldown, Treatment

USUAL_DC = 15
MASTER = 3
TAKES = 10 * MINUTE
CUT = Change(Expression.parse("1d8"), "damage")


@dataclass(frozen=True, slots=True)
class Tier:
    ranks: int
    extra: int
    medic_extra: int = 0


class TreatWounds(Action):
    name, label, rule = "treat_wounds", "Treat Wounds", "t6"
    trained, kit = True, TOOLS
    tiers = {15: Tier(1, 0), 20: Tier(2, 10), 25: Tier(5, 30), 30: Tier(9, 50)}

    def validate(self, visit: Visit) -> None:
        if visit.treatment.dc not in (None, *self.tiers):
            *lower, top = self.tiers
            raise invalid(f"The DC is {', '.join(map(str, lower))} or {top}. Shift it for the situation.", "dc")

    def tier(self, visit: Visit) -> Tier:
        return self.tiers[visit.treatment.dc or USUAL_DC]

    def obstacles(self, visit: Visit) -> Iterator[Refusal]:
        yield from super().obstacles(visit)
        healer, ranks, names = visit.healer, self.tier(visit).ranks, visit.game.rules.rank_names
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

    def most_patients(self, visit: Visit) -> int:
        return ward_size(visit)

    def seconds(self, visit: Visit) -> int:
        return TAKES

    def cooldown(self, visit: Visit) -> int:
        return TAKES if visit.has_feat("continual-recovery") else HOUR

    def begin(self, visit: Visit) -> None:
        now = visit.game.time
        until = now + self.cooldown(visit)
        for patient in visit.patients:
            cooldowns.start(visit.game, patient, Cooldown(self.name, visit.healer.number, now, until, everyone=True))

    def opening_cut(self, visit: Visit) -> Change | None:
        return CUT if visit.treatment.risky_surgery else None

    def check(self, visit: Visit) -> Check:
        check = visit.medicine_check((visit.treatment.dc or USUAL_DC) + visit.treatment.dc_shift)
        if visit.treatment.risky_surgery:
            return replace(check, bonus=check.bonus + 2, success_is_critical=True)
        return check

    def change(self, visit: Visit, patient: Character, result: Result | None, hits: int = 0) -> Change | None:
        if result in SUCCESSES:
            tier = self.tier(visit)
            extra = tier.extra + (tier.medic_extra if visit.has_feat("medic-dedication") else 0)
            return Change(Expression(((4 if result == "critical_success" else 2, 8),), extra))
        return CUT if result == "critical_failure" else self.on_failure(visit)

    def on_failure(self, visit: Visit) -> Change | None:
        ranks = visit.healer.medicine_ranks
        return Change(Expression(plus=2 * ranks)) if ranks >= 2 else None


class PathfinderWounds(TreatWounds):
    """The numbers that Pathfinder's Treat Wounds and Battle Medicine share."""

    tiers = {15: Tier(1, 0), 20: Tier(2, 10, 5), 30: Tier(3, 30, 10), 40: Tier(4, 50, 15)}

    def on_failure(self, visit: Visit) -> None:
        return None


class PathfinderTreatWounds(PathfinderWounds):
    rule = "f1"

    def treats(self, patient: Character) -> bool:
        return patient.wound_damage > 0 or "wounded" in patient.conditions

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        amount = self.change_health(visit, patient, self.change(visit, patient, roll.result))
        if not passed(roll):
            return
        if "wounded" in patient.conditions:
            conditions.set_condition(visit.game, patient, "wounded", 0)
        if patient.wound_damage:
            visit.treatment.healing[patient.number] = amount

    def conclude(self, visit: Visit, roll: Roll | None) -> None:
        if healing := visit.treatment.healing:
            visit.healer.full_hour = Treatment("full_hour", list(healing), healing=healing, ends=visit.game.time)


class FullHour(Action):
    """Goes on from a success that has just ended, and gives the same healing again."""

    name, label, rule = "full_hour", "The full hour", "f1"

    def obstacles(self, visit: Visit) -> Iterator[Refusal]:
        yield from super().obstacles(visit)
        if not self.offered(visit.healer, visit.game.time):
            yield Refusal("not_applicable", f"{visit.healer.name} has not just succeeded at Treat Wounds.")

    @staticmethod
    def offered(healer: Character, now: int) -> bool:
        return healer.full_hour is not None and healer.full_hour.ends == now

    def most_patients(self, visit: Visit) -> int:
        return len(visit.patients)

    def seconds(self, visit: Visit) -> int:
        return HOUR - TAKES

    def check(self, visit: Visit) -> None:
        return None

    def change(self, visit: Visit, patient: Character, result: Result | None, hits: int = 0) -> Change:
        return Change(Expression(plus=visit.treatment.healing[patient.number]))

    def conclude(self, visit: Visit, roll: Roll | None) -> None:
        for patient in visit.patients:
            self.change_health(visit, patient, self.change(visit, patient, None), "the full hour")


class BattleMedicine(PathfinderWounds):
    name, label, rule = "battle_medicine", "Battle Medicine", "f3"

    def obstacles(self, visit: Visit) -> Iterator[Refusal]:
        yield from super().obstacles(visit)
        if not visit.has_feat("battle-medicine"):
            yield Refusal("untrained", f"{visit.healer.name} doesn't have Battle Medicine.")
        if visit.treatment.risky_surgery:
            yield Refusal("not_applicable", "Risky Surgery goes with Treat Wounds, not with Battle Medicine.")

    def blocking(self, visit: Visit, patient: Character) -> list[Cooldown]:
        return [] if self._may_ignore_cooldown(visit) else super().blocking(visit, patient)

    def most_patients(self, visit: Visit) -> int:
        return 1

    def seconds(self, visit: Visit) -> int:
        return 0

    def uses_up(self, visit: Visit) -> str:
        if not (super().blocking(visit, visit.patient) and self._may_ignore_cooldown(visit)):
            return ""
        return f"Medic's {'hourly' if visit.healer.medicine_ranks >= MASTER else 'daily'} second Battle Medicine"

    def begin(self, visit: Visit) -> None:
        game, healer = visit.game, visit.healer
        if self.uses_up(visit):
            wait = HOUR if healer.medicine_ranks >= MASTER else DAY
            game.tell(FeatSpent(healer.tag, "medic_dedication", game.time + wait))
            cooldowns.start(game, healer, Cooldown("medic_dedication", healer.number, game.time, game.time + wait))
        cooldowns.start(game, visit.patient, Cooldown(self.name, healer.number, game.time, game.time + DAY))

    def _may_ignore_cooldown(self, visit: Visit) -> bool:
        used = cooldowns.blocking(visit.game, visit.healer, "medic_dedication", visit.healer)
        return visit.has_feat("medic-dedication") and not used and not visit.treatment.override
