"""Treat Wounds, its full hour, and Battle Medicine (F1 to F3)."""

from collections.abc import Iterator
from dataclasses import replace

from rules.actions import wounds
from rules.actions.wounds import BOTCH, TreatWoundsCommand, takes, tiers_of
from rules.body import conditions, cooldowns
from rules.body.interruptions import patients_of
from rules.care.action import Action, Change, Visit
from rules.commands.healers import HealersCommand
from rules.dice.checks import Check, Result
from rules.dice.expressions import Expression
from rules.dice.modifiers import Modifier
from rules.dice.source import Roll
from rules.events import FeatSpent
from rules.game import Game
from rules.refusal import Refusal
from rules.rolls import passed
from rules.settings import BOOK
from rules.state import Character, Cooldown, Treatment
from rules.systems.pf2e.sheet import MASTER, WithToolkit, ward_size
from rules.time.durations import DAY, HOUR, MINUTE, spoken

CUT = replace(BOTCH, cause="Risky Surgery")
MEDICS_USE = cooldowns.limit("medic_dedication", "Medic's second Battle Medicine")
_MEDICS_EXTRA = 5  # for each proficiency above trained that the DC takes


class BattleMedicineCommand(TreatWoundsCommand):
    title = "Battle Medicine on {self.whom}"


class FullHourCommand(HealersCommand):
    """After a success at Treat Wounds, goes on to a full hour and doubles the healing (F1)."""

    title = "{healer} treats for the full hour"

    def visit(self, game: Game) -> Visit:
        visit = super().visit(game)
        if earlier := visit.healer.full_hour:
            visit.patients, visit.treatment.healing = patients_of(game, earlier), dict(earlier.healing)
        return visit


class _Wounds(WithToolkit, wounds.TreatWounds):
    """The numbers that Treat Wounds and Battle Medicine share."""

    usual_tiers = tiers_of((15, 1, 0), (20, 2, 10), (30, 3, 30), (40, 4, 50))

    def on_healing(self, visit: Visit, patient: Character) -> Iterator[Modifier]:
        if visit.has_feat("medic-dedication"):
            yield Modifier("Medic Dedication", _MEDICS_EXTRA * max(0, self.tier(visit).ranks - 1), type="circumstance")
        if "robust-health" in patient.feats:
            yield Modifier("Robust Health", max(0, patient.level), type="circumstance")
        if "godless-healing" in patient.feats:
            yield Modifier("Godless Healing", 5)

    def on_failure(self, visit: Visit) -> None:
        return None


class TreatWounds(_Wounds):
    rule = "f1"

    def treats(self, patient: Character) -> bool:
        return patient.wound_damage > 0 or "wounded" in patient.conditions

    def switches(self, visit: Visit) -> dict[str, str]:
        return super().switches(visit) | ({"risky_surgery": "Risky Surgery"} if visit.has_feat("risky-surgery") else {})

    def most_patients(self, visit: Visit) -> int:
        return ward_size(visit.healer)

    def cooldown(self, visit: Visit) -> int:
        usual = super().cooldown(visit)
        return min(usual, 10 * MINUTE) if visit.has_feat("continual-recovery") else usual

    def opening_cut(self, visit: Visit) -> Change | None:
        return CUT if visit.treatment.risky_surgery else None

    def on_check(self, visit: Visit) -> Iterator[Modifier]:
        yield from super().on_check(visit)
        if visit.treatment.risky_surgery:
            yield Modifier("Risky Surgery", 2, type="circumstance")

    def check(self, visit: Visit) -> Check:
        return replace(super().check(visit), success_is_critical=visit.treatment.risky_surgery)

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        amount = self.change_health(visit, patient, self.change(visit, patient, roll.result))
        if not passed(roll):
            return
        if "wounded" in patient.conditions:
            conditions.set_condition(visit.game, patient, "wounded", 0)
        if patient.wound_damage:
            visit.treatment.healing[patient.number] = amount

    def conclude(self, visit: Visit, roll: Roll | None) -> None:
        if (healing := visit.treatment.healing) and takes(visit.game) < HOUR:
            visit.healer.full_hour = Treatment("full_hour", list(healing), healing=healing, ends=visit.game.time)


class FullHour(Action):
    """Goes on from a success that has just ended, and gives the same healing again."""

    name, label, rule = "full_hour", "The full hour", "f1"
    doing, by_itself = "treats {patients} for the full hour", False

    def follow_up(self, game: Game, healer: Character) -> str:
        is_open = healer.full_hour is not None and healer.full_hour.ends == game.time
        return f"Go on for {spoken(HOUR - takes(game))} to heal double" if is_open else ""

    def obstacles(self, visit: Visit) -> Iterator[Refusal]:
        yield from super().obstacles(visit)
        if not self.follow_up(visit.game, visit.healer):
            yield Refusal("not_applicable", f"{visit.healer.name} has not just succeeded at Treat Wounds.")

    def is_sound(self, game: Game, treatment: Treatment) -> bool:
        return super().is_sound(game, treatment) and treatment.healing.keys() >= set(treatment.patients)

    def most_patients(self, visit: Visit) -> int:
        return len(visit.patients)

    def seconds(self, visit: Visit) -> int:
        return max(1, HOUR - takes(visit.game))

    def check(self, visit: Visit) -> None:
        return None

    def change(self, visit: Visit, patient: Character, result: Result | None, hits: int = 0) -> Change:
        return Change(Expression(plus=visit.treatment.healing[patient.number]))

    def conclude(self, visit: Visit, roll: Roll | None) -> None:
        for patient in visit.patients:
            self.change_health(visit, patient, self.change(visit, patient, None), "the full hour")


class BattleMedicine(_Wounds):
    name, label, rule = "battle_medicine", "Battle Medicine", "f3"
    doing, rare = "uses Battle Medicine on {patients}", True
    patches_up, cooldown_is_public, prognosis_place = False, False, 0

    def obstacles(self, visit: Visit) -> Iterator[Refusal]:
        yield from super().obstacles(visit)
        if not visit.has_feat("battle-medicine"):
            yield Refusal("untrained", f"{visit.healer.name} doesn't have Battle Medicine.")
        if visit.treatment.risky_surgery:
            yield Refusal("not_applicable", "Risky Surgery goes with Treat Wounds, not with Battle Medicine.")

    def blocking(self, visit: Visit, patient: Character) -> list[Cooldown]:
        return [] if self._may_ignore_cooldown(visit) else super().blocking(visit, patient)

    def seconds(self, visit: Visit) -> int:
        return 0

    def on_healing(self, visit: Visit, patient: Character) -> Iterator[Modifier]:
        yield from super().on_healing(visit, patient)
        if visit.has_feat("forensic-medicine"):
            yield Modifier("Forensic Medicine", max(0, visit.healer.level))

    def uses_up(self, visit: Visit) -> str:
        if not (super().blocking(visit, visit.patient) and self._may_ignore_cooldown(visit)):
            return ""
        return f"Medic's {'hourly' if visit.healer.medicine_ranks >= MASTER else 'daily'} second Battle Medicine"

    def begin(self, visit: Visit) -> None:
        game, healer = visit.game, visit.healer
        if self.uses_up(visit):
            until = game.time + (HOUR if healer.medicine_ranks >= MASTER else DAY)
            game.tell(FeatSpent(healer.tag, MEDICS_USE, until))
            cooldowns.start(game, healer, Cooldown(MEDICS_USE, healer.number, game.time, until))
        cooldowns.start(
            game, visit.patient, Cooldown(self.name, healer.number, game.time, game.time + self._wait(visit))
        )

    def _wait(self, visit: Visit) -> int:
        usual = visit.game.seconds(visit.game.settings.battle_medicine_cooldown or BOOK["battle_medicine_cooldown"])
        is_quick = visit.has_feat("forensic-medicine") or {"robust-health", "godless-healing"} & {*visit.patient.feats}
        return min(usual, HOUR) if is_quick else usual

    def _may_ignore_cooldown(self, visit: Visit) -> bool:
        used = cooldowns.blocking(visit.game, visit.healer, MEDICS_USE, visit.healer)
        return visit.has_feat("medic-dedication") and not used and not visit.treatment.override
