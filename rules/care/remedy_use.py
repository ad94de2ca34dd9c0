"""What a page can say and offer about one use of a remedy, beyond what every action has."""

from dataclasses import dataclass

from rules.care import holdings, remedy_dice
from rules.care.remedy_effects import doses, remedy_of
from rules.care.visit import Visit
from rules.library import Remedy
from rules.state import Character, Treatment, Ward

USUAL_TOP_RANK = 10


@dataclass(frozen=True, slots=True)
class RemedyUse:
    """A visit whose action `is_held`: whose remedy it is, its ranks and stocks, and what it would do."""

    visit: Visit

    @staticmethod
    def of(visit: Visit) -> "RemedyUse | None":
        """None if the visit is for any other action."""
        if visit.action.is_held:
            return RemedyUse(visit)
        return None

    @property
    def remedy(self) -> Remedy:
        return remedy_of(self.visit)

    @property
    def owner(self) -> Character:
        """Whose stock pays for it: its user's, or that of a patient who can't act."""
        return holdings.holder(self.visit)

    @property
    def ranks(self) -> list[int]:
        """Those that its user may choose from. Someone who doesn't hold it may choose any."""
        remedy = self.remedy
        if not remedy.has_ranks:
            return []
        at_any_rank = self.visit.action.aimed_at(self.visit.treatment.power or 0)
        held = holdings.at_hand(self.visit, at_any_rank)
        if held:
            return sorted({holding.rank for holding in held})
        return list(range(remedy.rank, max(remedy.rank, USUAL_TOP_RANK) + 1))

    @property
    def stocks(self) -> list[str]:
        """Those of its user's that could pay for it at this rank."""
        return holdings.payers(self.visit)

    @property
    def uses_left(self) -> int | None:
        """None if it costs nothing."""
        return holdings.uses_left(self.visit)

    @property
    def most_points(self) -> int | None:
        """For one that heals point for point, what it would heal if no amount were named."""
        if not self.remedy.point_for_point:
            return None
        return sum(remedy_dice.points(self.visit.but(amount=None)))

    @property
    def aims(self) -> list[Treatment]:
        """A treatment for each ailment, injury or condition that its user could pick, or one if there is no choice."""
        return doses(self.visit)[0].aims()

    @property
    def reliefs(self) -> list[str]:
        """In words, what it would end or lower, besides any healing."""
        found: list[str] = []
        for dose in doses(self.visit):
            found += dose.reliefs()
        return list(dict.fromkeys(found))

    @property
    def relieves(self) -> bool:
        return bool(self.reliefs)

    @property
    def can_wait(self) -> bool:
        """Whether it would only guard against what may never come."""
        dose = doses(self.visit)[0]
        return not (dose.room or dose.reliefs() or dose.guards_against_a_threat)

    @property
    def effects(self) -> list[str | Ward]:
        """What a success would give, in short: its dice, its reliefs, temporary health and its ward."""
        found: list[str | Ward] = []
        healing = remedy_dice.healing(self.visit)
        if healing:
            found.append(str(healing))
        found += self.reliefs
        temp_health = remedy_dice.temp_health(self.visit)
        if temp_health:
            found.append(f"{temp_health} temporary HP")
        if self.remedy.ward:
            found.append(self.remedy.ward.given_by(self.remedy.name))
        return found
