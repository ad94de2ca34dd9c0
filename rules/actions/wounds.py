"""Treat Wounds (T6)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import AfterValidator, Field

from rules.body import cooldowns
from rules.care.action import TOOLS, Action
from rules.care.visit import HealthChange, Visit
from rules.commands.healers import OnPatients
from rules.dice.checks import SUCCESSES, Check, Result
from rules.dice.expressions import DiceText, Expression
from rules.dice.modifiers import Modifier, total
from rules.game import Game
from rules.refusal import Refusal, invalid
from rules.settings import Tier
from rules.state import Character, Cooldown
from rules.time.durations import Length, Wait
from rules.values.fields import DC, Bonus, listed
from rules.values.house_rules import HouseRule

USUAL_DC = 15
BOTCH = HealthChange(Expression.parse("1d8"), "damage")


class TreatWoundsCommand(OnPatients):
    title = "Treat Wounds on {self.whom}"
    passed_on = ("dc", "dc_shift")

    dc: DC | None = None  # 15, or the lowest where house rules have no 15
    dc_shift: Bonus = 0


def tiers_of(*tiers: tuple[int, int, int]) -> list[Tier]:
    """Each is a DC, the Ranks that it takes and its extra healing."""
    return [Tier.model_construct(dc=dc, ranks=ranks, extra=extra) for dc, ranks, extra in tiers]


def _with_distinct_dcs(tiers: list[Tier]) -> list[Tier]:
    if len({tier.dc for tier in tiers}) < len(tiers):
        raise ValueError("Two of these have the same DC.")
    return tiers


Tiers = Annotated[list[Tier], Field(min_length=1, max_length=20), AfterValidator(_with_distinct_dcs)]


class TreatWounds(Action):
    name = "treat_wounds"
    label = "Treat Wounds"
    rule = "t6"
    doing = "treats {patients}'s wounds"
    trying = "treating wounds"
    prognosis_place = 7
    trained = True
    kit = TOOLS
    heals = True
    patches_up = True
    cooldown_is_public = True

    length = HouseRule("treat_wounds_takes", Length, "10 minutes", "Treat Wounds takes", "How long one attempt lasts.")
    wait = HouseRule(
        "treat_wounds_cooldown", Wait, "1 hour", "Treat Wounds' cooldown", "Counted from its start. It may be “none”."
    )
    dice = HouseRule(
        "treat_wounds_dice",
        DiceText,
        "2d8",
        "Treat Wounds heals",
        "On a success. A critical success rolls the dice twice.",
    )
    tier_table = HouseRule(
        "treat_wounds_tiers",
        Tiers,
        tiers_of((15, 1, 0), (20, 2, 10), (25, 5, 30), (30, 9, 50)),
        "Treat Wounds' DCs",
        "One a line: the DC, the training that it takes, and its extra healing.",
    )

    def tiers(self, game: Game) -> Sequence[Tier]:
        """The lowest first."""
        return sorted(self.tier_table.value_in(game.settings), key=lambda tier: tier.dc)

    def validate(self, visit: Visit) -> None:
        dcs = [tier.dc for tier in self.tiers(visit.game)]
        if visit.treatment.dc is not None and visit.treatment.dc not in dcs:
            raise invalid(f"The DC is {listed(map(str, dcs), 'or')}. Shift it for the situation.", "dc")

    def tier(self, visit: Visit) -> Tier:
        """The one that the treatment names, or the lowest if house rules have done away with that."""
        tiers = self.tiers(visit.game)
        for tier in tiers:
            if tier.dc == (visit.treatment.dc or USUAL_DC):
                return tier
        return tiers[0]

    def dcs(self, visit: Visit) -> list[int]:
        return [tier.dc for tier in self.tiers(visit.game) if tier.ranks <= max(1, visit.healer.medicine_ranks)]

    def obstacles(self, visit: Visit) -> Iterator[Refusal]:
        yield from super().obstacles(visit)
        healer, tier = visit.healer, self.tier(visit)
        if healer.medicine_ranks >= tier.ranks:
            return
        rank_names = visit.game.rules.sheet.rank_names
        needed = f"{tier.ranks} Ranks"
        if tier.ranks < len(rank_names):
            needed = f"{rank_names[tier.ranks]} proficiency"
        yield Refusal("untrained", f"DC {tier.dc} takes {needed}, which {healer.name} doesn't have.")

    def patient_obstacles(self, visit: Visit, patient: Character) -> Iterator[Refusal]:
        if not self.treats(patient):
            yield Refusal("not_applicable", f"{patient.name} has no wound damage.")
        yield from cooldowns.refusals(visit.game, patient, self.label, self.blocking(visit, patient))

    def treats(self, patient: Character) -> bool:
        return patient.wound_damage > 0

    def blocking(self, visit: Visit, patient: Character) -> list[Cooldown]:
        return cooldowns.blocking(visit.game, patient, self.name, visit.healer)

    def seconds(self, visit: Visit) -> int:
        return visit.game.seconds(visit.house_rule(self.length))

    def cooldown(self, visit: Visit) -> int:
        return visit.game.seconds(visit.house_rule(self.wait))

    def begin(self, visit: Visit) -> None:
        now = visit.game.time
        until = now + self.cooldown(visit)
        for patient in visit.patients:
            cooldowns.start(visit.game, patient, Cooldown(self.name, visit.healer.number, now, until, everyone=True))

    def check(self, visit: Visit) -> Check:
        return visit.medicine_check(self.tier(visit).dc + visit.treatment.dc_shift)

    def on_healing(self, visit: Visit, patient: Character) -> Iterator[Modifier]:
        """What feats add to the healing of a success."""
        return iter(())

    def change(self, visit: Visit, patient: Character, result: Result | None, hits: int = 0) -> HealthChange | None:
        if result == "critical_failure":
            return BOTCH
        if result not in SUCCESSES:
            return self.on_failure(visit)
        dice = Expression.parse(visit.house_rule(self.dice))
        if result == "critical_success":
            dice = dice.rolled_twice
        extra = self.tier(visit).extra + total(self.on_healing(visit, patient))
        return HealthChange(dice + extra)

    def on_failure(self, visit: Visit) -> HealthChange | None:
        """With 2 Ranks or more, even a failure heals twice the Ranks."""
        ranks = visit.healer.medicine_ranks
        if ranks < 2:
            return None
        return HealthChange(Expression(plus=2 * ranks))
