"""Moving the clock (C2, C4, C8)."""

from rules.body import cooldowns
from rules.care import orders
from rules.clock import moving, schedule, turns
from rules.commands.base import Command, MovesTheClock, find, not_applicable
from rules.game import Game
from rules.refusal import invalid
from rules.time.durations import LONGEST, Length, readable
from rules.values.fields import Name


class Advance(Command, MovesTheClock):
    title = "Advance {self.length}"

    by: Length

    @property
    def length(self) -> str:
        return readable(self.by)

    def run(self, game: Game) -> None:
        seconds = game.seconds(self.by)
        if seconds > LONGEST:
            raise invalid("An advance can be at most 100 years.", "by")
        if game.underway.fight and seconds < game.settings.round_length:
            raise not_applicable("In a fight the clock moves by whole rounds.")
        moving.advance(game, seconds, self.halts, self.stop_at)


class NextEvent(Command, MovesTheClock):
    """Advances to the next instant at which anything is due, or someone who is hurt can be treated again."""

    title = "Advance to the next event"

    def run(self, game: Game) -> None:
        orders.carry_out(game)
        times = [game.cast.next_due(), schedule.next_due(game), *_when_treatable_again(game)]
        due = min((time for time in times if time is not None), default=None)
        if due is not None:
            moving.advance(game, due - game.time, self.halts, self.stop_at)
        elif not game.events:
            raise not_applicable("Nothing is due.")


class Turn(Command):
    """Makes one character's rolls of the coming round now."""

    title = "{character}'s turn"
    schedulable = False

    character: Name

    def run(self, game: Game) -> None:
        character = find(game, self.character, "character")
        if not turns.has_turn(game, character):
            raise not_applicable(f"{character.name} has nothing due this round.")
        turns.take_turn(game, character)


def _when_treatable_again(game: Game) -> list[int | None]:
    """The clock has nothing to do as a cooldown ends, but the table has been waiting for it."""
    times = []
    for patient in game.cast.in_play():
        if patient.wound_damage:
            times += [held.until for held in cooldowns.shown(game, patient) if cooldowns.is_public(game, held)]
    return times
