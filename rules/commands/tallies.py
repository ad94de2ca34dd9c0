"""Changes that depend on what a character has now. As commands, they are worked out under the campaign's lock."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.body import conditions, effects, health, supplies, wards
from rules.body.modifiers import conditions_of
from rules.commands.base import Command, ForPatients, lacking, not_applicable
from rules.commands.conditions import DYING_IS_A_STATUS
from rules.commands.harm import Rolled
from rules.events import Corrected
from rules.game import Game
from rules.refusal import Refusal, invalid
from rules.state import Character
from rules.time.durations import Length
from rules.values.fields import MOST_HEALTH, Chosen, Condition, Levels, Points, Whole
from rules.values.validation import FieldError

MOST_LEVELS = 99
TALLIES = {
    "exhaustion": "Exhaustion",
    "sup": "SUP",
    "temp_health": "temporary HP",
    "wound_penalties": "wound penalties",
}


class SetHealth(Command, ForPatients):
    """A correction, not a blow: it spares temporary health and risks no wound penalty. Wounds are made up first."""

    title = "Set {self.whom} to {health}"

    health: Points

    def run(self, game: Game) -> None:
        word = game.rules.sheet.health_word
        for patient in self.living(game):
            if self.health > patient.full_health:
                raise invalid(f"{patient.name}'s {word} can be at most {patient.full_health:,}.", "health")
            game.tell(Corrected(patient.tag, f"{word} from {patient.health} to {self.health}", self.health))
            missing = patient.full_health - self.health
            patient.ailment_damage = min(patient.ailment_damage, missing)
            patient.wound_damage = missing - patient.ailment_damage
            health.settle(game, patient)


class GiveTempHealth(Rolled):
    """The higher of old and new stays."""

    title = "{self.points} temporary HP for {self.whom}"

    duration: Length | None = None

    def run(self, game: Game) -> None:
        for patient in self.living(game):
            amount, roll = self.rolled(game, patient, "healing")
            wards.give_temp_health(game, patient, amount, roll, self.duration)


class ChangeTally(Command, ForPatients):
    """Moves one number of the sheet `by` so much, or `to` a value. SUP are taken as a treatment takes them."""

    title = "{self.whom}: {self.change}"

    tally: Annotated[Literal["exhaustion", "sup", "temp_health", "wound_penalties"], Chosen]
    by: Annotated[int, Field(ge=-MOST_HEALTH, le=MOST_HEALTH), Whole] | None = None
    to: Points | None = None

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if (self.by is None) == (self.to is None) or self.by == 0:
            raise FieldError("by", "Give either a change other than 0, or a new value.")
        return self

    @property
    def change(self) -> str:
        if self.tally == "wound_penalties" and self.by in (1, -1):
            return f"{self.by:+} wound penalty"
        if self.by:
            return f"{self.by:+} {TALLIES[self.tally]}"
        return f"{TALLIES[self.tally]} set to {self.to}"

    def run(self, game: Game) -> None:
        patients = self.living(game)
        if not game.rules.has(self.tally):
            raise lacking(game, TALLIES[self.tally])
        for patient in patients:
            if self.tally == "sup" and self.by and self.by < 0:
                _spend(game, patient, -self.by)
            else:
                self._change(game, patient)

    def _change(self, game: Game, patient: Character) -> None:
        now = getattr(patient, self.tally)
        new = self.to or 0
        if self.by:
            new = now + self.by
        if self.tally in ("sup", "temp_health"):
            most = MOST_HEALTH
        else:
            most = MOST_LEVELS
        _check_range(patient, TALLIES[self.tally], now, new, most)
        if self.tally == "exhaustion" and new != now:
            conditions.set_exhaustion(game, patient, new)
        else:
            _correct(game, patient, self.tally, new)


class ChangeCondition(Command, ForPatients):
    """Raises or lowers a condition from the value that it shows."""

    title = "{self.whom}: {by:+} {condition}"

    condition: Condition
    by: Levels

    def run(self, game: Game) -> None:
        if self.condition == "dying":
            raise invalid(DYING_IS_A_STATUS, "condition")
        if self.condition == "exhaustion" and game.rules.has("exhaustion"):
            raise invalid("Exhaustion is a tally here, and not a condition.", "condition")
        if not self.by:
            raise invalid("A change of 0 would do nothing.", "by")
        for patient in self.living(game):
            now = conditions_of(game, patient).get(self.condition, 0)
            new = now + self.by
            _check_range(patient, f"levels of {self.condition}", now, new, MOST_LEVELS)
            if not new:
                conditions.remove(game, patient, self.condition)
                continue
            effects.make_room_for_condition(patient, self.condition)
            conditions.set_condition(game, patient, self.condition, new)
            if conditions_of(game, patient).get(self.condition, 0) > new:
                raise not_applicable(
                    f"An ailment, an injury or a timed effect keeps {patient.name} {self.condition} {now}."
                )


def _only(count: int) -> str:
    if count:
        return f"only {count}"
    return "no"


def _check_range(patient: Character, what: str, now: int, new: int, most: int) -> None:
    if new < 0:
        raise not_applicable(f"{patient.name} has {_only(now)} {what}.")
    if new > most:
        raise invalid(f"Nobody can have more than {most:,} {what}.")


def _spend(game: Game, patient: Character, amount: int) -> None:
    held = supplies.stock(game, patient)
    if amount > held:
        raise Refusal("supplies", f"{patient.name} has {_only(held)} SUP.")
    supplies.spend(game, patient, amount)


def _correct(game: Game, patient: Character, tally: str, value: int) -> None:
    game.tell(Corrected(patient.tag, f"{TALLIES[tally]} from {getattr(patient, tally)} to {value}", patient.health))
    setattr(patient, tally, value)
    health.settle(game, patient)
