"""Treat Wounds (T6)."""

from collections.abc import Iterator, Sequence

from rules.body import cooldowns
from rules.care.action import TOOLS, Action, Change, Visit
from rules.commands.healers import OnPatients
from rules.dice.checks import SUCCESSES, Check, Result
from rules.dice.expressions import Expression
from rules.dice.modifiers import Modifier, total
from rules.game import Game
from rules.refusal import Refusal, invalid
from rules.settings import BOOK, Tier
from rules.state import Character, Cooldown
from rules.values.fields import DC, Bonus, listed

USUAL_DC = 15
BOTCH = Change(Expression.parse("1d8"), "damage")


class TreatWoundsCommand(OnPatients):
    title = "Treat Wounds on {self.whom}"
    passed_on = ("dc", "dc_shift", "risky_surgery")

    dc: DC | None = None  # 15, or the lowest where house rules have no 15
    dc_shift: Bonus = 0
    risky_surgery: bool = False


def tiers_of(*tiers: tuple[int, int, int]) -> tuple[Tier, ...]:
    return tuple(Tier.model_construct(dc=dc, ranks=ranks, extra=extra) for dc, ranks, extra in tiers)


def takes(game: Game) -> int:
    return game.seconds(game.settings.treat_wounds_takes or BOOK["treat_wounds_takes"])


class TreatWounds(Action):
    name, label, rule = "treat_wounds", "Treat Wounds", "t6"
    doing, trying, prognosis_place = "treats {patients}'s wounds", "treating wounds", 7
    trained, kit = True, TOOLS
    heals = patches_up = cooldown_is_public = True
    usual_tiers = tiers_of((15, 1, 0), (20, 2, 10), (25, 5, 30), (30, 9, 50))

    def tiers(self, game: Game) -> Sequence[Tier]:
        """The lowest first."""
        own = game.settings.treat_wounds_tiers
        return sorted(own, key=lambda tier: tier.dc) if own else self.usual_tiers

    def validate(self, visit: Visit) -> None:
        if visit.treatment.dc not in (None, *(dcs := [tier.dc for tier in self.tiers(visit.game)])):
            raise invalid(f"The DC is {listed(map(str, dcs), 'or')}. Shift it for the situation.", "dc")

    def tier(self, visit: Visit) -> Tier:
        """The lowest, if house rules have done away with the one that it names."""
        tiers, dc = self.tiers(visit.game), visit.treatment.dc or USUAL_DC
        return next((tier for tier in tiers if tier.dc == dc), tiers[0])

    def dcs(self, visit: Visit) -> list[int]:
        return [tier.dc for tier in self.tiers(visit.game) if tier.ranks <= max(1, visit.healer.medicine_ranks)]

    def obstacles(self, visit: Visit) -> Iterator[Refusal]:
        yield from super().obstacles(visit)
        healer, ranks, names = visit.healer, self.tier(visit).ranks, visit.game.rules.sheet.rank_names
        if healer.medicine_ranks < ranks:
            needed = f"{names[ranks]} proficiency" if ranks < len(names) else f"{ranks} Ranks"
            yield Refusal("untrained", f"DC {self.tier(visit).dc} takes {needed}, which {healer.name} doesn't have.")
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
        return takes(visit.game)

    def cooldown(self, visit: Visit) -> int:
        return visit.game.seconds(visit.game.settings.treat_wounds_cooldown or BOOK["treat_wounds_cooldown"])

    def begin(self, visit: Visit) -> None:
        now = visit.game.time
        until = now + self.cooldown(visit)
        for patient in visit.patients:
            cooldowns.start(visit.game, patient, Cooldown(self.name, visit.healer.number, now, until, everyone=True))

    def check(self, visit: Visit) -> Check:
        return visit.medicine_check(self.tier(visit).dc + visit.treatment.dc_shift)

    def on_healing(self, visit: Visit, patient: Character) -> Iterator[Modifier]:
        return iter(())

    def change(self, visit: Visit, patient: Character, result: Result | None, hits: int = 0) -> Change | None:
        if result in SUCCESSES:
            extra = self.tier(visit).extra + total(self.on_healing(visit, patient))
            dice = Expression.parse(visit.game.settings.treat_wounds_dice or BOOK["treat_wounds_dice"])
            return Change((dice.rolled_twice if result == "critical_success" else dice) + extra)
        return BOTCH if result == "critical_failure" else self.on_failure(visit)

    def on_failure(self, visit: Visit) -> Change | None:
        ranks = visit.healer.medicine_ranks
        return Change(Expression(plus=2 * ranks)) if ranks >= 2 else None
