"""What the GM may change about one treatment, inside its fold."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from rules.care import advice
from rules.care.remedy_use import RemedyUse
from rules.care.visit import Visit
from rules.state import Character


class NumberField(NamedTuple):
    name: str
    label: str
    placeholder: str
    value: str


@dataclass(frozen=True)
class Choices:
    visit: Visit
    typed: dict[str, Any]  # what the GM has changed, as they typed it
    has_a_check: bool

    @cached_property
    def holders(self) -> list[str]:
        """For a remedy, the names of those who could give it from what is carried."""
        aimed = self.visit.action.aimed_at(self.visit.treatment.power or 0)
        return [giver.name for giver in advice.givers(self.visit.game, self._everyone, self.visit.patient, aimed)]

    @property
    def bystanders(self) -> list[str]:
        """The names of those who could use it only by an override, since they don't hold it."""
        holders = set(self.holders)
        return [other.name for other in self._everyone if other.name not in holders]

    @cached_property
    def _everyone(self) -> list[Character]:
        living = [other for other in self.visit.game.cast.principals() if not other.dead and not other.foe]
        return living or [self.visit.healer]

    @property
    def ranks(self) -> list[int]:
        use = RemedyUse.of(self.visit)
        rank = self.visit.action.rank(self.visit)
        if not use or not rank:
            return []
        return sorted({*use.ranks, rank})

    @property
    def stocks(self) -> list[tuple[str, int]]:
        """With what is left of each, where there is a choice."""
        use = RemedyUse.of(self.visit)
        if not use or len(use.stocks) < 2:
            return []
        return [(name, self.visit.healer.stocks[name].left) for name in use.stocks]

    @cached_property
    def dcs(self) -> list[int]:
        return self.visit.action.dcs(self.visit)

    @cached_property
    def switches(self) -> list[tuple[str, str, bool]]:
        """The name and label of each that this healer may set, and whether it is on."""
        labels = self.visit.action.switches(self.visit)
        return [(name, label, name in self.visit.treatment.switches) for name, label in labels.items()]

    @property
    def numbers(self) -> list[NumberField]:
        visit = self.visit
        use = RemedyUse.of(visit)
        fields = []
        if use and use.most_points is not None:
            fields.append(self._number("amount", "Points to heal", str(use.most_points)))
        if "batches" in visit.action.naming(visit.game, visit.treatment):
            fields.append(self._number("batches", "Batches", "1"))
        if not self.has_a_check:
            return fields

        fields.append(self._number("bonus", "Bonus"))
        if visit.game.rules.checks.has_advantage:
            fields.append(self._number("advantage", "Advantage"))
        if self.dcs:
            fields.append(self._number("dc_shift", "Shift the DC"))
        if "dc" in visit.action.asks:
            fields.append(self._number("dc", "DC", "usual"))
        return fields

    def _number(self, name: str, label: str, placeholder: str = "") -> NumberField:
        return NumberField(name, label, placeholder, self.typed.get(name, ""))

    @property
    def other_patients(self) -> list[tuple[Character, bool]]:
        """Those who could be taken at the same time, and whether they are chosen."""
        visit = self.visit
        if not visit.patients or visit.action.most_patients(visit) < 2:
            return []
        chosen = {patient.number for patient in visit.patients}
        found = []
        for other in visit.game.cast.principals():
            if other is visit.patient or other.dead:
                continue
            if other.number in chosen or not any(visit.action.patient_obstacles(visit, other)):
                found.append((other, other.number in chosen))
        return found
