"""What the GM asks of Patch up (O3, O5)."""

from dataclasses import dataclass, replace

from rules.care import advice
from rules.care.action import Spend
from rules.care.visit import Visit
from rules.events import Goal
from rules.game import Game
from rules.state import Character
from rules.time.durations import DAY

USUAL_LIMITS: dict[Goal, int] = {"safe": DAY, "healed": DAY, "well": 30 * DAY}


@dataclass(frozen=True, slots=True)
class Plan:
    patients: list[Character]
    healers: list[Character]
    goal: Goal = "healed"
    within: int = DAY
    safe_first: bool = False  # before healing wounds, it sees everyone out of danger
    interrupts: bool = False  # for someone Dying, healers also drop treatments that Patch up didn't begin
    with_powers: bool = False  # after healing wounds, it uses each healing power, as on a journey
    spend: frozenset[Spend] = frozenset()  # what it may use up, and then uses first
    most_sup: int | None = None
    careful: bool = True  # the safest way where a botch or a cut could drop a patient, or hurt one who is down
    barred: frozenset[str] = frozenset()  # the switches that no healer may use

    @property
    def living(self) -> list[Character]:
        """The patients who are neither dead nor benched."""
        return [patient for patient in self.patients if patient.in_play]

    @property
    def wounded(self) -> list[Character]:
        """The most wounded first, and then the oldest."""
        wounded = [patient for patient in self.patients if patient.wound_damage and patient.in_play]
        return sorted(wounded, key=lambda patient: (-patient.wound_damage, patient.number))

    def without_the_gone(self, game: Game) -> "Plan":
        """Less anyone whom a scheduled command has removed."""
        here = game.cast.at_hand
        return replace(
            self,
            patients=[patient for patient in self.patients if patient.number in here],
            healers=[healer for healer in self.healers if healer.number in here],
        )

    def best_way(self, visit: Visit) -> advice.Option:
        return advice.best_way(visit, careful=self.careful, barred=self.barred)

    def names(self, visit: Visit) -> bool:
        """Whether the GM has said to spend it."""
        return visit.treatment.power in self.spend or (visit.healer.number, visit.treatment.stock) in self.spend
