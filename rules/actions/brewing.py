"""Brewing a remedy from its recipe: a treatment with no patient (M5)."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field

from rules.body import stocks
from rules.care import brewing
from rules.care.action import TOOLS, Action
from rules.care.visit import HealthChange, Visit
from rules.commands.healers import HealersCommand
from rules.commands.remedies import give_doses
from rules.dice.checks import Check, Pool
from rules.dice.expressions import Expression
from rules.dice.source import Roll
from rules.game import Game
from rules.library import Remedy
from rules.refusal import Refusal
from rules.rolls import passed
from rules.state import Treatment
from rules.values.fields import Name, Whole, listed
from rules.values.names import name_key


class BrewCommand(HealersCommand):
    title = "{healer} brews {remedy}"

    remedy: Name
    batches: Annotated[int, Field(ge=1, le=brewing.MOST_BATCHES), Whole] = 1

    def fill_in(self, game: Game, treatment: Treatment) -> None:
        treatment.power = game.remedy_number(self.remedy)
        treatment.amount = self.batches


class Brew(Action):
    name = "brew"
    label = "Brew"
    as_a_noun = "brewing"
    rule = "m5"
    doing = "brews {subject}"
    kit = TOOLS
    by_itself = False
    on_a_phone = "never"  # it is offered by the recipe, and not for a patient

    def subject(self, game: Game, treatment: Treatment) -> str:
        return game.remedy(treatment.power or 0).name

    def title(self, game: Game, treatment: Treatment) -> str:
        return f"Brew {self.subject(game, treatment)}"

    def aimed_at(self, subject: int) -> Treatment:
        return Treatment(self.name, power=subject or None)

    def naming(self, game: Game, treatment: Treatment) -> dict[str, Any]:
        return {"do": self.do, "remedy": self.subject(game, treatment), "batches": treatment.amount or 1}

    def is_sound(self, game: Game, treatment: Treatment) -> bool:
        return treatment.power in game.library.remedies or treatment.power in game.rules.starter.remedies

    def switches(self, visit: Visit) -> dict[str, str]:
        if isinstance(self.check(visit), Check):
            return super().switches(visit)
        return {}

    def promise(self, visit: Visit) -> str:
        count = _doses(visit)
        if count == 1:
            doses = "1 dose"
        else:
            doses = f"{count:,} doses"
        used = listed(f"{amount:,} {stock}" for stock, amount in _ingredients(visit).items())
        if used:
            return f"makes {doses} from {used}"
        return f"makes {doses}"

    def risk(self, visit: Visit) -> str:
        if self.check(visit) and _ingredients(visit):
            return "a failure wastes the ingredients"
        return ""

    def obstacles(self, visit: Visit) -> Iterator[Refusal]:
        yield from super().obstacles(visit)
        if _remedy(visit).recipe is None:
            yield Refusal("not_applicable", f"{_remedy(visit).name} has no recipe.")

    def lacks(self, visit: Visit) -> Iterator[Refusal]:
        yield from super().lacks(visit)
        game, brewer = visit.game, visit.healer
        for stock, amount in _ingredients(visit).items():
            held = stocks.available(game, brewer, stock)
            if held < amount:
                yield Refusal("supplies", f"This takes {amount:,} {stock}, and {brewer.name} has {held:,}.")

    def seconds(self, visit: Visit) -> int:
        recipe = _remedy(visit).recipe
        if recipe:
            return visit.game.seconds(recipe.takes)
        return 0

    def begin(self, visit: Visit) -> None:
        visit.treatment.set_aside = _ingredients(visit)

    def check(self, visit: Visit) -> Check | Pool | None:
        remedy = _remedy(visit)
        needed = None
        if remedy.recipe:
            needed = remedy.recipe.check
        if needed is None:
            return None
        if needed.hits is not None:
            return visit.medicine_pool(needed.hits)
        if needed.dc == "ailment":
            cured = set(map(name_key, remedy.cures))
            dcs = [entry.target for entry in visit.game.library.ailments.values() if name_key(entry.name) in cured]
            return visit.medicine_check(max(dcs, default=0))
        return visit.medicine_check(needed.dc)

    def conclude(self, visit: Visit, roll: Roll | None) -> None:
        game, brewer, recipe = visit.game, visit.healer, _remedy(visit).recipe
        for stock, amount in visit.treatment.set_aside.items():
            stocks.change(game, brewer, stock, -amount, "spent")

        result = None
        if roll:
            result = roll.result
        if result == "critical_failure" and recipe and recipe.check and recipe.check.botch:
            burn = HealthChange(Expression.parse(recipe.check.botch), "damage", cause="botched brewing")
            self.change_health(visit, brewer, burn)
        if roll and not passed(roll):
            return
        count = _doses(visit)
        if result == "critical_success":
            count *= 2
        give_doses(game, brewer, visit.treatment.power or 0, count)


def _remedy(visit: Visit) -> Remedy:
    return visit.game.remedy(visit.treatment.power or 0)


def _doses(visit: Visit) -> int:
    recipe = _remedy(visit).recipe
    if recipe is None:
        return 0
    return recipe.makes * (visit.treatment.amount or 1)


def _ingredients(visit: Visit) -> dict[str, int]:
    return brewing.ingredients(_remedy(visit), visit.treatment.amount or 1)
