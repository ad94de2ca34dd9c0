"""What a remedy can do for one patient, and doing it, in the order of R2."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.body import bleeding, conditions, dying, health, illness, supplies, wards
from rules.body.modifiers import conditions_of
from rules.care.visit import Visit
from rules.cases import staged
from rules.dice.source import Roll
from rules.game import Game
from rules.library import PoolAilment, Remedy, StagedAilment, covers
from rules.refusal import Refusal, invalid
from rules.state import Case, Character
from rules.values.fields import listed, thing_key

Rolled = tuple[int, Roll | None]


@dataclass(slots=True)
class Dose:
    """One use of a remedy, as it bears on one patient."""

    visit: Visit
    remedy: Remedy
    patient: Character

    @property
    def game(self) -> Game:
        return self.visit.game

    @property
    def revives(self) -> bool:
        within, death = self.remedy.revives_within, self.patient.died_of
        return bool(within and death and self.game.time - death.time <= self.game.seconds(within))

    @property
    def room(self) -> int:
        """How much it could heal."""
        if not self.remedy.restores or illness.blocks_healing(self.game, self.patient):
            return 0
        if self.patient.dead and not self.revives:
            return 0
        is_ailment = self.remedy.heals_kind == "ailment" and "ailment" in self.game.rules.wounds.kinds
        return self.patient.ailment_damage if is_ailment else self.patient.wound_damage

    def could_help(self, most_temp_health: int) -> bool:
        if self.patient.dead:
            return self.revives
        return bool(self.room or self.remedy.ward or most_temp_health > self.patient.temp_health or any(self.reliefs()))

    def reliefs(self) -> Iterator[str]:
        """In words, what it would end or lower."""
        remedy, patient = self.remedy, self.patient
        if patient.dead:
            yield from ["brings them back"] if self.revives else []
            return
        for case in self.cases():
            if not any(self.case_obstacles(case)):
                name = self.game.ailment(case).name
                yield f"ends {name}" if self._ends(case) else f"lowers {name} to stage {case.stage - 1}"
        if remedy.stabilizes and patient.status == "dying":
            yield "makes Stable"
        if remedy.stops_bleeding and patient.bleeding:
            yield "stops Bleeding"
        for name, by in self.levels().items():
            shown = name.replace("_", " ")
            yield f"ends {shown}" if by >= self._level(name) else f"lowers {shown} by {by}"

    def cases(self) -> list[Case]:
        """Those of the kinds that it names, or that give a condition whose cause it ends, within what was picked."""
        treatment, remedy = self.visit.treatment, self.remedy
        if not (remedy.ends or remedy.lowers_stage or remedy.ends_cause_of):
            return []
        found = [case for case in self.patient.cases if self._ends(case) or self._lowers(case)]
        if remedy.one_of and treatment.choice:
            found = [case for case in found if self._causes(case)]
        return [case for case in found if treatment.ailment in (None, case.ailment)]

    def levels(self) -> dict[str, int]:
        """The conditions and tallies that it would lower."""
        treatment, remedy = self.visit.treatment, self.remedy
        held = {name: by for name, by in remedy.lowers.items() if self._level(name)}
        if remedy.one_of and treatment.choice:
            return {name: by for name, by in held.items() if name == treatment.choice}
        if remedy.one_of and treatment.ailment:
            return {name: by for name, by in held.items() if any(name in self._causes(case) for case in self.cases())}
        return held

    def choices(self) -> list[tuple[int | None, str]]:
        """Each ailment and condition that the user could pick, if they have to."""
        cases = [case for case in self.cases() if not any(self.case_obstacles(case))]
        found: list[tuple[int | None, str]] = [(case.ailment, "") for case in cases]
        if self.remedy.one_of:
            found += [(None, name) for name in self.levels() if not any(name in self._causes(case) for case in cases)]
        return found if len(found) > 1 else []

    def unchosen(self) -> Iterator[Refusal]:
        if choices := self.choices():
            names = listed(self.game.library.ailments[number].name if number else name for number, name in choices)
            field = "ailment" if choices[0][0] else "condition"
            yield invalid(f"{self.patient.name} has {names}. Say which of them {self.remedy.name} is for.", field)

    def case_obstacles(self, case: Case) -> Iterator[Refusal]:
        visit, ailment = self.visit, self.game.ailment(case)
        if isinstance(ailment, PoolAilment):
            if not (
                case.revealed or case.diagnosed_by if visit.treatment.by_the_gm else case.known_to(visit.healer.number)
            ):
                who = "Nobody has" if visit.treatment.by_the_gm else f"{visit.healer.name} has not"
                yield Refusal("undiagnosed", f"{who} diagnosed {self.patient.name}'s {ailment.name}.", overridable=True)
            if not ailment.curable:
                yield Refusal("incurable", f"{ailment.name} has no cure: it runs its course.", overridable=True)
        is_waived = visit.treatment.by_the_gm or visit.treatment.override
        thing = None if is_waived else ailment.needs
        if thing and thing_key(thing) != thing_key(self.remedy.name) and not supplies.carries(visit.healer, thing):
            yield Refusal("equipment", f"No treatment works without {thing}.", overridable=True)

    def give(self, healing: Rolled, temp_health: Rolled) -> None:
        game, remedy, patient = self.game, self.remedy, self.patient
        if patient.dead and self.revives:
            health.revive(game, patient)
            game.rules.dying.raised(game, patient)
        levels = self.levels()
        if case := next((case for case in self.cases() if not any(self.case_obstacles(case))), None):
            self._treat(case)
        elif remedy.one_of:
            levels = dict(list(levels.items())[:1])
        if patient.dead:
            return
        if remedy.stabilizes and patient.status == "dying":
            dying.end(game, patient, "stable")
        if remedy.stops_bleeding and patient.bleeding:
            bleeding.end(game, patient, patient.bleeding)
        if remedy.restores:
            health.heal(game, patient, healing[0], remedy.heals_kind, remedy.name, healing[1])
        if remedy.temp_health:
            wards.give_temp_health(game, patient, *temp_health, remedy.temp_health_lasts, remedy.name)
        for name, by in levels.items():
            self._lower(name, by)
        if remedy.ward:
            wards.give(game, patient, remedy.ward, remedy.name)

    def _treat(self, case: Case) -> None:
        ailment = self.game.ailment(case)
        if self._ends(case):
            health.end_case(self.game, self.patient, case, "cured")
        elif isinstance(ailment, StagedAilment):
            case.lowered_by.append(self.visit.treatment.power or 0)
            staged.lower(self.game, self.patient, case, ailment)

    def _ends(self, case: Case) -> bool:
        return covers(self.remedy.ends, self.game.ailment(case).kind) or bool(self._causes(case))

    def _lowers(self, case: Case) -> bool:
        ailment, is_spent = self.game.ailment(case), self.visit.treatment.power in case.lowered_by
        return (
            isinstance(ailment, StagedAilment)
            and covers(self.remedy.lowers_stage, ailment.kind)
            and case.stage > 1
            and not is_spent
        )

    def _causes(self, case: Case) -> set[str]:
        picked = self.visit.treatment.choice if self.remedy.one_of else ""
        wanted = (name for name in self.remedy.ends_cause_of if picked in ("", name))
        return {name for name in wanted if name in illness.conditions(self.game, case)}

    def _is_a_tally(self, name: str) -> bool:
        return name in ("exhaustion", "wound_penalties") and self.game.rules.has(name)

    def _level(self, name: str) -> int:
        return (
            getattr(self.patient, name)
            if self._is_a_tally(name)
            else conditions_of(self.game, self.patient).get(name, 0)
        )

    def _lower(self, name: str, by: int) -> None:
        if not self._is_a_tally(name):
            conditions.lower(self.game, self.patient, name, by, wherever=True)
        elif name == "exhaustion":
            conditions.set_exhaustion(self.game, self.patient, self.patient.exhaustion - by)
        else:
            health.heal_penalties(self.game, self.patient, by)


def remedy_of(visit: Visit) -> Remedy:
    return visit.game.remedy(visit.treatment.power or 0)


def doses(visit: Visit) -> list[Dose]:
    return [Dose(visit, remedy_of(visit), patient) for patient in visit.patients]
