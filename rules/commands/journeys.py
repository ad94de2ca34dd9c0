"""Setting out on a journey, going on after a halt, and giving it up (J1)."""

from typing import Annotated

from pydantic import Field

from rules import underway
from rules.clock import journeys
from rules.commands.base import Command, MovesTheClock, find_all, lacking, not_applicable
from rules.events import Halt
from rules.game import Game
from rules.library import PoolAilment
from rules.refusal import invalid
from rules.values.fields import Amount, Name, Names, Whole, name_key

MOST_DAYS = 365
TRAVELS = ("journey", "go_on")  # the commands that `go_on` can follow


class _Travels(Command, MovesTheClock):
    def travel(self, game: Game, journey: underway.Journey) -> None:
        """`stop_at_symptoms` stands for a traveller's symptoms or Exhaustion getting worse, and holds until changed."""
        if "stop_at_symptoms" in self.model_fields_set:
            journey.stops_if_worse = self.stop_at_symptoms
        wanted: dict[Halt, bool] = {"dying": not self.through, "worse": journey.stops_if_worse}
        journeys.travel(game, journey, tuple(halt for halt, on in wanted.items() if on), self.stop_at)


class Journey(_Travels):
    title = "Travel for {self.length}"

    days: Annotated[int, Field(ge=1, le=MOST_DAYS), Whole]
    characters: Annotated[Names, Field(min_length=1, max_length=500)] | None = None
    patch_up: bool = False
    risky_surgery: bool = True  # as for Patch up
    cost: Annotated[dict[Name, Amount], Field(max_length=20)] = {}
    hazards: Annotated[Names, Field(max_length=20)] = []  # each is faced at the end of each day's road

    @property
    def length(self) -> str:
        return "a day" if self.days == 1 else f"{self.days} days"

    def plan(self, game: Game) -> underway.Journey:
        party = game.cast.party() if self.characters is None else find_all(game, self.characters, "characters")
        cost = {journeys.SUP if name_key(name) == journeys.SUP else name: amount for name, amount in self.cost.items()}
        if journeys.SUP in cost and not game.rules.has("sup"):
            raise lacking(game, "SUP")
        hazards = list(dict.fromkeys(map(game.library.ailment_number, self.hazards)))
        for hazard in map(game.library.ailments.__getitem__, hazards):
            if isinstance(hazard, PoolAilment):
                raise invalid(f"{hazard.name} has no save. Make the exposure to it ongoing instead.", "hazards")
        if not (numbers := sorted(one.number for one in party if one.in_play)):
            raise not_applicable("There is nobody to travel.")
        return underway.Journey(
            self.days, numbers, cost, self.patch_up, hazards=hazards, risky_surgery=self.risky_surgery
        )

    def run(self, game: Game) -> None:
        self.travel(game, self.plan(game))


class GoOn(_Travels):
    """Takes up a journey that has halted."""

    title = "Go on with the journey"

    def run(self, game: Game) -> None:
        self.travel(game, _halted(game))


class EndJourney(Command):
    title = "End the journey"
    schedulable = False

    def run(self, game: Game) -> None:
        journeys.arrive(game, _halted(game))


def _halted(game: Game) -> underway.Journey:
    if not game.underway.journey:
        raise not_applicable("No journey is underway.")
    return game.underway.journey
