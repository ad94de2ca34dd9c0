"""Retching, to be less sickened (F8)."""

from collections.abc import Iterator

from rules.body import conditions
from rules.body.modifiers import conditions_of
from rules.body.saving import save_check
from rules.care.on_oneself import OwnAction
from rules.care.visit import Visit
from rules.commands.healers import OnOneself
from rules.dice.checks import Check
from rules.dice.modifiers import Modifier
from rules.dice.source import Roll
from rules.events import FlatChecked
from rules.game import Game
from rules.refusal import Refusal
from rules.rolls import passed, roll_check
from rules.state import Character
from rules.values.fields import DC

USUAL_DC = 15


class RetchCommand(OnOneself):
    title = "{patient} retches"
    passed_on = ("dc",)

    dc: DC | None = None


class Retch(OwnAction):
    name = "retch"
    label = "Retch"
    rule = "f8"
    doing = "retches"
    success_does = "lowers sickened by 1"
    asks = ("dc",)
    urgent = True
    odds_are_secret = True

    def is_pressing(self, game: Game, patient: Character) -> bool:
        """Outside a fight, not for the days on end that an ailment may keep someone sickened."""
        held = patient.conditions
        if game.underway.fight:
            held = conditions_of(game, patient)
        return patient.status == "alive" and "sickened" in held

    def patient_obstacles(self, visit: Visit, patient: Character) -> Iterator[Refusal]:
        if "sickened" not in conditions_of(visit.game, patient):
            yield Refusal("not_applicable", f"{patient.name} is not sickened.")

    def check(self, visit: Visit) -> None:
        """The roll is the patient's save."""
        return None

    def foreseen_check(self, visit: Visit) -> Check:
        dc = USUAL_DC if visit.treatment.dc is None else visit.treatment.dc
        return save_check(visit.game, visit.patient, "fortitude", dc, Modifier("the GM", visit.treatment.bonus))

    def conclude(self, visit: Visit, roll: Roll | None) -> None:
        game, patient = visit.game, visit.patient
        save = roll_check(game, patient, "save", self.foreseen_check(visit), about="Fortitude, to retch")
        game.tell(FlatChecked(patient.tag, "sickened", save))
        if passed(save):
            levels = 2 if save.result == "critical_success" else 1
            conditions.lower(game, patient, "sickened", levels, wherever=True)
