from typing import Annotated

from rules.actions.first_aid import Stabilize
from rules.actions.wounds import TreatWounds
from rules.body.dying import Dying, die, end
from rules.dice.checks import Checks
from rules.rolls import passed, roll_flat
from rules.sheet import SheetRules
from rules.systems.base import STAGED_STARTERS, System
from rules.values.fields import Count, Schema, about


class Own(Schema):
    grit: Annotated[Count, about("Grit", names="nerve")] = 0


class GritSheet(SheetRules):
    own = Own


class NarrowChecks(Checks):
    def degree(self, total, natural, dc):
        return "critical_success" if total >= dc + 5 else "success" if total >= dc else "failure"


class OneChance(Dying):
    def take_step(self, game, character):
        if passed(roll_flat(game, character, 11 - game.rules.sheet.value(character, "grit"), "recovery")):
            end(game, character, "stable")
        else:
            die(game, character)


class Grit(System):
    name, label, about = "grit", "Grit", "One roll between life and death."
    sheet, checks, dying = GritSheet(), NarrowChecks(), OneChance()
    offered = (Stabilize(), TreatWounds())
    starter_files = (STAGED_STARTERS,)
