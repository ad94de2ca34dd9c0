"""Giving and ending conditions and timed effects (D4, E9)."""

from typing import Annotated, Literal, Self

from pydantic import model_validator

from rules.body import conditions, effects
from rules.body.conditions import CONCENTRATING
from rules.body.saving import make_save
from rules.commands.base import Command, ForPatients, Natural, find, not_applicable
from rules.commands.fights import index_in
from rules.commands.saving import CallsForSaves, SaveFields
from rules.dice.bonuses import BonusText
from rules.game import Game
from rules.refusal import Refusal, invalid
from rules.rolls import passed
from rules.state import Character, TurnEdge
from rules.time.durations import Length
from rules.underway import OwnCondition
from rules.values.fields import Bonus, Chosen, Condition, Count, Name, Schema
from rules.values.validation import FieldError

DYING_IS_A_STATUS = "Dying is a status, not a condition. Deal damage, or set the status under Correct."
MOST_REMEMBERED = 200  # of the conditions whose names the GM made up
MOST_ADVANTAGE = 99


class Until(Schema):
    """The start or the end of someone's next turn."""

    turn_of: Name
    at: Annotated[TurnEdge, Chosen]


class SetCondition(Command, ForPatients, CallsForSaves):
    """A value of 0 ends every giving of it. Its endings combine, and the first to come ends this giving."""

    title = "{self.whom}: {self.what}"

    condition: Condition
    value: Count = 1
    duration: Length | None = None
    until: Until | None = None
    save: SaveFields | None = None  # a success avoids it
    save_ends: SaveFields | None = None
    held_by: Name | None = None
    save_bonus: BonusText | None = None  # on all of its bearer's saves
    on: Name | None = None  # for "concentrating", the spell

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.condition == "dying":
            raise FieldError("condition", DYING_IS_A_STATUS)
        if self.on and self.condition != CONCENTRATING:
            raise FieldError("on", "Only concentration is on something.")
        if self.held_by and self.condition == CONCENTRATING:
            raise FieldError("held_by", "Nobody can hold another's concentration.")
        return self

    @property
    def what(self) -> str:
        if not self.value:
            if self.condition == "exhaustion":
                return "no Exhaustion"
            return f"no longer {self.condition}"
        if self.value == 1:
            return self.condition
        return f"{self.condition} {self.value}"

    @property
    def is_an_effect(self) -> bool:
        """Whether this giving has anything of its own to keep. If not, it is just a value on the sheet."""
        return bool(self.duration or self.until or self.save_ends or self.held_by or self.save_bonus)

    def run(self, game: Game) -> None:
        to_avoid = self.ready_save(game, self.save, "save")
        to_end = self.ready_save(game, self.save_ends, "save_ends", for_foes=not to_avoid)
        holder = self._holder(game)
        turn = self._index_of_its_turn(game)
        self.chosen(game)  # an unknown name is refused before the rules say no
        self._refuse_if_it_cannot_end(game, holder)
        patients = self.living(game)
        if not self.value:
            for patient in patients:
                self._remove(game, patient)
            return

        self._remember(game)
        if to_avoid:
            patients = self._those_who_fail(game, patients, to_avoid)
        if holder and patients:
            game.rules.conditions.hold(game, holder, self.condition, patients)
        for patient in patients:
            if self.on:
                game.rules.conditions.concentrate_on(game, patient, self.on)
            if not self.is_an_effect:
                self._set(game, patient)
            elif holder is None or holder.concentration:  # holding it on themselves may have stopped them
                self._give(game, patient, holder, turn, to_end)

    def _holder(self, game: Game) -> Character | None:
        if not self.held_by:
            return None
        if not game.rules.conditions.can_be_held:
            raise invalid(f"{game.rules.label} has no concentration, so nobody can hold a condition.", "held_by")
        return find(game, self.held_by, "held_by")

    def _index_of_its_turn(self, game: Game) -> int | None:
        if not self.until:
            return None
        if not game.underway.fight:
            find(game, self.until.turn_of, "until")
            return None
        return index_in(game, game.underway.fight, self.until.turn_of, "until")

    def _refuse_if_it_cannot_end(self, game: Game, holder: Character | None) -> None:
        """It can't hang on the concentration of someone who has none, or on a turn outside a fight."""
        if holder and not game.rules.conditions.can_hold(game, holder):
            raise Refusal("incapacitated", f"{holder.name} is in no state to concentrate.")
        if self.until and not game.underway.fight:
            raise not_applicable("There is no fight going on, so nobody has a turn. Give it a duration.")

    def _those_who_fail(self, game: Game, patients: list[Character], save: str) -> list[Character]:
        failed: list[Character] = []

        def roll(patient: Character) -> None:
            assert self.save
            if not passed(make_save(game, patient, save, self.save.dc, "avoid", self.condition)):
                failed.append(patient)

        for patient in patients:
            game.attempt([patient.number], roll, patient)
        game.ask_for_rolls()
        return failed

    def _is_exhaustion(self, game: Game) -> bool:
        return self.condition == "exhaustion" and game.rules.has("exhaustion")

    def _remove(self, game: Game, patient: Character) -> None:
        if not self._is_exhaustion(game):
            conditions.remove(game, patient, self.condition)
            return
        for effect in conditions.givings_of(patient, self.condition):
            conditions.end_effect(game, patient, effect)
        conditions.set_exhaustion(game, patient, 0)

    def _set(self, game: Game, patient: Character) -> None:
        """The GM may set a value lower than it was, but a failed save never does anyone that favour."""
        value = self.value
        if self._is_exhaustion(game):
            if self.save:
                value = max(value, patient.exhaustion)
            conditions.set_exhaustion(game, patient, value)
            return
        if self.save:
            value = max(value, patient.conditions.get(self.condition, 0))
        effects.make_room_for_condition(patient, self.condition)
        conditions.set_condition(game, patient, self.condition, value)

    def _give(self, game: Game, patient: Character, holder: Character | None, turn: int | None, to_end: str) -> None:
        effects.make_room(patient)
        seconds = None
        if self.duration:
            seconds = game.seconds(self.duration)
        effect = effects.new_effect(game, patient, "condition", self.value, seconds, self.condition)
        effect.save_bonus = self.save_bonus or ""
        if holder:
            effect.held_by = holder.number
        if self.until and turn is not None and game.underway.fight:
            effects.end_with_a_turn(game, game.underway.fight, patient, effect, turn, self.until.at)
        if self.save_ends:
            effects.end_on_a_save(game, patient, effect, to_end, self.save_ends.dc)
        conditions.begin_effect(game, patient, effect)

    def _remember(self, game: Game) -> None:
        """A name that the game doesn't have is kept with how it was given, so that pages can offer the same again."""
        if self.condition in game.rules.conditions.usual:
            return
        own = OwnCondition(self.condition, self.duration, held=bool(self.held_by), save_bonus=self.save_bonus or "")
        if self.until:
            own.until = self.until.at
        if self.save:
            own.save = (self.save.dc, self.save.save)
        if self.save_ends:
            own.save_ends = (self.save_ends.dc, self.save_ends.save)
        others = [known for known in game.underway.own_conditions if known.name != self.condition]
        game.underway.own_conditions = [*others[1 - MOST_REMEMBERED :], own]


class AddEffect(Command, ForPatients):
    """A bonus or Advantage on saves, or fast healing, for a time (D4, F7)."""

    title = "Give {self.whom} {self.what}"

    effect: Annotated[Literal["save_bonus", "save_advantage", "fast_healing"], Chosen]
    value: Bonus
    duration: Length

    @property
    def what(self) -> str:
        if self.effect == "fast_healing":
            return f"fast healing {self.value}"
        if self.effect == "save_bonus":
            return f"{self.value:+} on saves"
        if self.value > 0:
            return "Advantage on saves"
        return "Disadvantage on saves"

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if self.value == 0 or (self.effect == "fast_healing" and self.value < 0):
            raise FieldError("value", "This would do nothing.")
        if self.effect == "save_advantage" and abs(self.value) > MOST_ADVANTAGE:
            raise FieldError("value", f"This can be at most {MOST_ADVANTAGE} levels.")
        return self

    def run(self, game: Game) -> None:
        if self.effect == "save_advantage" and not game.rules.checks.has_advantage:
            raise invalid(f"{game.rules.label} has no Advantage.", "effect")
        for patient in self.living(game):
            effects.make_room(patient)
            effect = effects.new_effect(game, patient, self.effect, self.value, game.seconds(self.duration))
            conditions.begin_effect(game, patient, effect)


class EndEffect(Command):
    """Ends one effect, or one giving of a condition, by its number."""

    title = "End an effect on {patient}"

    patient: Name
    number: Natural

    def run(self, game: Game) -> None:
        patient = find(game, self.patient)
        for effect in patient.effects:
            if effect.number == self.number:
                conditions.end_effect(game, patient, effect)
                return
        raise not_applicable(f"That effect on {patient.name} has already ended.")
