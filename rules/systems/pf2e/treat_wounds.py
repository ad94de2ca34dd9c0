"""Treat Wounds, its full hour, and Battle Medicine (F1 to F3)."""

from collections.abc import Iterator
from dataclasses import replace

from rules.actions import wounds
from rules.actions.wounds import BOTCH, TreatWoundsCommand, tiers_of
from rules.body import conditions, cooldowns
from rules.body.interruptions import patients_of
from rules.care.action import Action
from rules.care.switches import Switch
from rules.care.visit import HealthChange, Visit
from rules.commands.healers import HealersCommand
from rules.dice.checks import Check, Result
from rules.dice.expressions import Expression
from rules.dice.modifiers import Modifier
from rules.dice.source import Roll
from rules.events import FeatSpent
from rules.game import Game
from rules.refusal import Refusal
from rules.rolls import passed
from rules.state import Character, Cooldown, Treatment
from rules.systems.pf2e.sheet import MASTER, WithToolkit, ward_size
from rules.time.durations import DAY, HOUR, MINUTE, Wait, spoken
from rules.values.house_rules import HouseRule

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
        earlier = visit.healer.full_hour
        if earlier:
            visit.patients = patients_of(game, earlier)
            visit.treatment.healing = dict(earlier.healing)
        return visit


class _Wounds(WithToolkit, wounds.TreatWounds):
    """The numbers that Treat Wounds and Battle Medicine share."""

    tier_table = wounds.TreatWounds.tier_table.usually(tiers_of((15, 1, 0), (20, 2, 10), (30, 3, 30), (40, 4, 50)))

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

    risky_surgery = Switch("risky_surgery", "Risky Surgery", "risky-surgery", harms=True)

    def treats(self, patient: Character) -> bool:
        return patient.wound_damage > 0 or "wounded" in patient.conditions

    def promise(self, visit: Visit) -> str:
        said = super().promise(visit)
        if visit.uses(self.risky_surgery):
            healing = self.change(visit, visit.patient, "critical_success")
            assert healing is not None
            said = f"heals {healing.amount}"
        if "wounded" in visit.patient.conditions:
            said += " and ends Wounded"
        return said

    def most_patients(self, visit: Visit) -> int:
        return ward_size(visit.healer)

    def cooldown(self, visit: Visit) -> int:
        usual = super().cooldown(visit)
        if visit.has_feat("continual-recovery"):
            return min(usual, 10 * MINUTE)
        return usual

    def opening_cut(self, visit: Visit) -> HealthChange | None:
        if visit.uses(self.risky_surgery):
            return CUT
        return None

    def on_check(self, visit: Visit) -> Iterator[Modifier]:
        yield from super().on_check(visit)
        if visit.uses(self.risky_surgery):
            yield Modifier("Risky Surgery", 2, type="circumstance")

    def check(self, visit: Visit) -> Check:
        return replace(super().check(visit), success_is_critical=visit.uses(self.risky_surgery))

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        amount = self.change_health(visit, patient, self.change(visit, patient, roll.result))
        if not passed(roll):
            return
        if "wounded" in patient.conditions:
            conditions.set_condition(visit.game, patient, "wounded", 0)
        if patient.wound_damage:
            visit.treatment.healing[patient.number] = amount

    def conclude(self, visit: Visit, roll: Roll | None) -> None:
        healing = visit.treatment.healing
        if healing and _rest_of_the_hour(visit.game) > 0:
            visit.healer.full_hour = Treatment("full_hour", list(healing), healing=healing, ends=visit.game.time)


def _rest_of_the_hour(game: Game) -> int:
    return HOUR - game.seconds(TreatWounds.length.value_in(game.settings))


class FullHour(Action):
    """Goes on from a success that has just ended, and gives the same healing again."""

    name = "full_hour"
    label = "The full hour"
    rule = "f1"
    doing = "treats {patients} for the full hour"
    by_itself = False

    def follow_up(self, game: Game, healer: Character) -> str:
        if healer.full_hour is None or healer.full_hour.ends != game.time:
            return ""
        return f"Go on for {spoken(_rest_of_the_hour(game))} to heal double"

    def obstacles(self, visit: Visit) -> Iterator[Refusal]:
        yield from super().obstacles(visit)
        if not self.follow_up(visit.game, visit.healer):
            yield Refusal("not_applicable", f"{visit.healer.name} has not just succeeded at Treat Wounds.")

    def is_sound(self, game: Game, treatment: Treatment) -> bool:
        return super().is_sound(game, treatment) and treatment.healing.keys() >= set(treatment.patients)

    def most_patients(self, visit: Visit) -> int:
        return len(visit.patients)

    def seconds(self, visit: Visit) -> int:
        return max(1, _rest_of_the_hour(visit.game))

    def check(self, visit: Visit) -> None:
        return None

    def change(self, visit: Visit, patient: Character, result: Result | None, hits: int = 0) -> HealthChange:
        return HealthChange(Expression(plus=visit.treatment.healing[patient.number]))

    def conclude(self, visit: Visit, roll: Roll | None) -> None:
        for patient in visit.patients:
            self.change_health(visit, patient, self.change(visit, patient, None), "the full hour")


class BattleMedicine(_Wounds):
    name = "battle_medicine"
    label = "Battle Medicine"
    rule = "f3"
    doing = "uses Battle Medicine on {patients}"
    rare = True
    patches_up = False
    cooldown_is_public = False
    prognosis_place = 0

    own_wait = HouseRule(
        "battle_medicine_cooldown",
        Wait,
        "1 day",
        "Battle Medicine's cooldown",
        "For one healer and patient. It may be “none”.",
    )

    def obstacles(self, visit: Visit) -> Iterator[Refusal]:
        yield from super().obstacles(visit)
        if not visit.has_feat("battle-medicine"):
            yield Refusal("untrained", f"{visit.healer.name} doesn't have Battle Medicine.")

    def blocking(self, visit: Visit, patient: Character) -> list[Cooldown]:
        if self._may_ignore_cooldown(visit):
            return []
        return super().blocking(visit, patient)

    def seconds(self, visit: Visit) -> int:
        return 0

    def on_healing(self, visit: Visit, patient: Character) -> Iterator[Modifier]:
        yield from super().on_healing(visit, patient)
        if visit.has_feat("forensic-medicine"):
            yield Modifier("Forensic Medicine", max(0, visit.healer.level))

    def uses_up(self, visit: Visit) -> str:
        if not (super().blocking(visit, visit.patient) and self._may_ignore_cooldown(visit)):
            return ""
        if visit.healer.medicine_ranks >= MASTER:
            return "Medic's hourly second Battle Medicine"
        return "Medic's daily second Battle Medicine"

    def begin(self, visit: Visit) -> None:
        game, healer = visit.game, visit.healer
        if self.uses_up(visit):
            until = game.time + DAY
            if healer.medicine_ranks >= MASTER:
                until = game.time + HOUR
            game.tell(FeatSpent(healer.tag, MEDICS_USE, until))
            cooldowns.start(game, healer, Cooldown(MEDICS_USE, healer.number, game.time, until))
        opens = game.time + self.cooldown(visit)
        cooldowns.start(game, visit.patient, Cooldown(self.name, healer.number, game.time, opens))

    def cooldown(self, visit: Visit) -> int:
        """It binds only this healer."""
        usual = visit.game.seconds(visit.house_rule(self.own_wait))
        is_quick = visit.has_feat("forensic-medicine") or {"robust-health", "godless-healing"} & {*visit.patient.feats}
        if is_quick:
            return min(usual, HOUR)
        return usual

    def _may_ignore_cooldown(self, visit: Visit) -> bool:
        """Medic Dedication allows it once a day, or hourly from master. The GM's override saves that use."""
        used = cooldowns.blocking(visit.game, visit.healer, MEDICS_USE, visit.healer)
        return visit.has_feat("medic-dedication") and not used and not visit.treatment.override
