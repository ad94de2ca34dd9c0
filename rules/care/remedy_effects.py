"""What a remedy can do for one patient, and doing it, in the order of R2."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.body import bleeding, conditions, dying, health, illness, injuries, wards
from rules.body.modifiers import conditions_of
from rules.care import holdings, remedy_cases
from rules.care.remedy_cases import Match
from rules.care.visit import Visit
from rules.dice.source import Roll
from rules.game import Game
from rules.library import Remedy, covers
from rules.refusal import Refusal, invalid
from rules.state import BorneInjury, Case, Character, Treatment
from rules.values.fields import listed

Rolled = tuple[int, Roll | None]  # an amount, and the roll that gave it if the journal should show one


@dataclass(slots=True)
class Dose:
    """One use of a remedy, as it bears on one patient."""

    visit: Visit
    remedy: Remedy
    patient: Character

    @property
    def game(self) -> Game:
        return self.visit.game

    # What it could do.

    @property
    def revives(self) -> bool:
        window, death = self.remedy.revives_within, self.patient.died_of
        if not window or not death:
            return False
        return self.game.time - death.time <= self.game.seconds(window)

    @property
    def room(self) -> int:
        """How much it could heal."""
        if not self.remedy.restores:
            return 0
        if self.patient.dead and not self.revives:
            return 0
        kind = self.remedy.heals_kind
        if kind not in self.game.rules.wounds.kinds:
            kind = "wound"
        return illness.healable(self.game, self.patient, kind)

    @property
    def guards_against_a_threat(self) -> bool:
        """Whether its ward is against something that they have, or are exposed to."""
        ward = self.remedy.ward
        if ward is None:
            return False
        threats = [case.ailment for case in self.patient.cases]
        threats += [exposure.ailment for exposure in self.patient.exposures]
        for number in threats:
            ailment = self.game.library.ailments[number]
            if covers(ward.against, ailment.kind) or ailment.name in ward.ailments:
                return True
        return ward.condition in conditions_of(self.game, self.patient)

    def could_help(self, most_temp_health: int) -> bool:
        if self.patient.dead:
            return self.revives
        if self.room or self.remedy.ward or most_temp_health > self.patient.temp_health:
            return True
        return bool(self.treatable() or self.reliefs())  # the first is only quicker, for a town

    def reliefs(self) -> list[str]:
        """In words, what it would end or lower."""
        remedy, patient = self.remedy, self.patient
        if self.revives and patient.dead:
            return ["brings them back"]
        if patient.dead:
            return []
        said = [match.in_words for match in self.treatable()]
        if remedy.stabilizes and patient.status == "dying":
            said.append("makes Stable")
        if remedy.stops_bleeding and patient.bleeding:
            said.append("stops Bleeding")
        for name, levels in self.levels().items():
            shown = name.replace("_", " ")
            if remedy.per_hit:
                said.append(f"lowers {shown} by {levels}")
            elif levels >= self._level(name):
                said.append(f"ends {shown}")
            else:
                said.append(f"lowers {shown} by {levels}")
        for injury in self.injuries():
            said.append(f"mends {self._injury_name(injury.injury)}")
        return said

    def matches(self) -> list[Match]:
        """The cases that it seems to fit, within what was picked."""
        if not self.remedy.treats_cases or (self.remedy.one_of and self.visit.treatment.injury):
            return []
        is_for_a_condition = self.remedy.one_of and self.visit.treatment.choice
        found = []
        for case in self.patient.cases:
            match = remedy_cases.as_it_seems(self.visit, self.remedy, self.patient, case)
            if not match.fits or not remedy_cases.is_aimed_at(self.visit, case):
                continue
            if match.causes or not is_for_a_condition:
                found.append(match)
        return found

    def cases(self) -> list[Case]:
        return [match.case for match in self.matches()]

    def treatable(self) -> list[Match]:
        """Those of its matches that nothing stands in the way of."""
        return [match for match in self.matches() if not any(match.obstacles())]

    def levels(self) -> dict[str, int]:
        """The conditions and tallies that it would lower, and by how much."""
        treatment, remedy = self.visit.treatment, self.remedy
        names = [name for name in remedy.lowers if self._level(name)]
        if remedy.one_of and treatment.choice:
            names = [name for name in names if name == treatment.choice]
        elif remedy.one_of and (treatment.ailment or treatment.injury):
            caused = _caused_by(self.matches())
            names = [name for name in names if name in caused]
        return {name: remedy.lowers[name] for name in names}

    def injuries(self) -> list[BorneInjury]:
        """The grave injuries that it could mend, within what was picked."""
        treatment = self.visit.treatment
        if not self.remedy.mends or (self.remedy.one_of and (treatment.ailment or treatment.choice)):
            return []
        grave = injuries.grave_ones(self.game, self.patient)
        return [borne for borne in grave if treatment.injury in (None, borne.injury)]

    # What its user has to pick.

    def choices(self) -> list[tuple[int | None, str]]:
        """Each ailment's number or condition's name that the user could pick. Empty if there is no choice."""
        matches = self.treatable()
        found: list[tuple[int | None, str]] = [(match.case.ailment, "") for match in matches]
        if self.remedy.one_of:
            caused = _caused_by(matches)
            found += [(None, name) for name in self.levels() if name not in caused]
        if len(found) < 2:
            return []
        return found

    def aims(self) -> list[Treatment]:
        """A treatment for each thing that the user could pick, or the one treatment if there is no choice."""
        treatment = self.visit.treatment
        aimed = [replace(treatment, ailment=ailment, choice=choice) for ailment, choice in self.choices()]
        aimed = aimed or [treatment]
        mendable = self.injuries()
        if len(mendable) < 2:
            return aimed
        both = []
        for injury in mendable:
            both += [replace(way, injury=injury.injury) for way in aimed]
        return both

    def unchosen(self) -> Iterator[Refusal]:
        """A refusal if it could be for several things, and the command doesn't say which."""
        ailments = self.game.library.ailments
        choices = self.choices()
        if choices:
            names = [condition or ailments[number or 0].name for number, condition in choices]
            yield self._say_which(names, "ailment" if choices[0][0] else "condition")
        mendable = self.injuries()
        if len(mendable) > 1:
            yield self._say_which([self._injury_name(injury.injury) for injury in mendable], "injury")

    def _say_which(self, names: list[str], field: str) -> Refusal:
        return invalid(f"{self.patient.name} has {listed(names)}. Say which of them {self.remedy.name} is for.", field)

    # Doing it.

    def give(self, healing: Rolled, temp_health: Rolled, times: int = 1) -> None:
        """`times` multiplies what it lowers, for a remedy that works once for each hit."""
        game, remedy, patient = self.game, self.remedy, self.patient
        if patient.dead and self.revives:
            health.raise_from_the_dead(game, patient)

        levels, treatable, mendable = self.levels(), self.treatable(), self.injuries()
        if treatable:
            treatable[0].treat()
        elif remedy.one_of:
            levels = dict(list(levels.items())[:1])
        if remedy.one_of and (treatable or levels):
            mendable = []
        if patient.dead:
            return

        if remedy.stabilizes and patient.status == "dying":
            dying.end(game, patient, "stable")
        if remedy.stops_bleeding and patient.bleeding:
            bleeding.end(game, patient, patient.bleeding)
        if remedy.restores:
            amount, roll = healing
            health.heal(game, patient, amount, remedy.heals_kind, remedy.name, roll)
        if remedy.temp_health:
            wards.give_temp_health(game, patient, *temp_health, remedy.temp_health_lasts, remedy.name)
        for name, by in levels.items():
            self._lower(name, by * times)
        if mendable:
            injuries.end(game, patient, mendable[0], "remedy")
        if remedy.ward:
            wards.give(game, patient, remedy.ward, remedy.name)

    def _injury_name(self, number: int) -> str:
        return self.game.library.injuries[number].name

    def _is_a_tally(self, name: str) -> bool:
        """Exhaustion and wound penalties are numbers on the sheet, where the rule set has them."""
        return name in ("exhaustion", "wound_penalties") and self.game.rules.has(name)

    def _level(self, name: str) -> int:
        if self._is_a_tally(name):
            return getattr(self.patient, name)
        return conditions_of(self.game, self.patient).get(name, 0)

    def _lower(self, name: str, by: int) -> None:
        if not self._is_a_tally(name):
            conditions.lower(self.game, self.patient, name, by, wherever=True)
        elif name == "exhaustion":
            conditions.set_exhaustion(self.game, self.patient, self.patient.exhaustion - by)
        else:
            health.heal_penalties(self.game, self.patient, by)


def _caused_by(matches: list[Match]) -> set[str]:
    caused: set[str] = set()
    for match in matches:
        caused |= match.causes
    return caused


def remedy_of(visit: Visit) -> Remedy:
    return holdings.remedy_numbered(visit.game, visit.treatment.power)


def doses(visit: Visit) -> list[Dose]:
    """One for each patient."""
    remedy = remedy_of(visit)
    return [Dose(visit, remedy, patient) for patient in visit.patients]
