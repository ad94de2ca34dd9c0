"""Changes that a table says in one breath, such as "7 damage and prone". Each is one step to undo."""

from typing import Annotated

from pydantic import Field

from rules.commands.base import Command, ForPatients
from rules.commands.conditions import SetCondition
from rules.commands.harm import Damage
from rules.game import Game
from rules.state import Character
from rules.time.durations import Length
from rules.values.fields import Amount, Condition, Schema, listed
from rules.values.validation import validate

MOST_AT_ONCE = 8


class GivenCondition(Schema):
    condition: Condition
    value: Amount = 1
    duration: Length | None = None


class _GivesConditions(Schema):
    conditions: Annotated[list[GivenCondition], Field(min_length=1, max_length=MOST_AT_ONCE)]

    @property
    def their_names(self) -> str:
        return listed(given.condition for given in self.conditions)

    def give_to(self, game: Game, patients: list[Character]) -> None:
        whom = {"do": "set_condition", "patients": [patient.name for patient in patients]}
        for given in self.conditions:
            validate(SetCondition, whom | given.model_dump(exclude_none=True)).run(game)


class SetConditions(Command, ForPatients, _GivesConditions):
    title = "{self.whom}: {self.their_names}"
    schedulable = False

    def run(self, game: Game) -> None:
        self.give_to(game, self.living(game))


class DamageAndConditions(Damage, _GivesConditions):
    """The blow comes first. Whoever lives through it gets the conditions, whatever they saved against."""

    title = "{self.points} damage to {self.whom}, and {self.their_names}"
    schedulable = False

    def run(self, game: Game) -> None:
        patients = self.living(game)
        super().run(game)
        game.ask_for_rolls()  # real dice may yet decide who lives
        survivors = [patient for patient in patients if not patient.dead]
        if survivors:
            self.give_to(game, survivors)
