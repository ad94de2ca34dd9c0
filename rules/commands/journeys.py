"""Setting out on a journey, going on after a halt, and giving it up (J1)."""

from typing import Annotated

from pydantic import Field

from rules import underway
from rules.body import stocks
from rules.clock import journeys
from rules.commands.base import Command, MovesTheClock, find_all, lacking, not_applicable
from rules.commands.healers import WithSwitches
from rules.events import Halt
from rules.game import Game
from rules.refusal import invalid
from rules.values.fields import Amount, Name, Names, Whole
from rules.values.names import name_key

MOST_DAYS = 365
TRAVELS = ("journey", "go_on")  # the commands that `go_on` can follow


class _Travels(Command, MovesTheClock):
    def travel(self, game: Game, journey: underway.Journey) -> None:
        """`stop_at_symptoms` stands for a traveller's symptoms or Exhaustion getting worse, and holds until changed."""
        if "stop_at_symptoms" in self.model_fields_set:
            journey.stops_if_worse = self.stop_at_symptoms
        halts: list[Halt] = []
        if not self.through:
            halts.append("dying")
        if journey.stops_if_worse:
            halts.append("worse")
        journeys.travel(game, journey, tuple(halts), self.stop_at)


class Journey(_Travels, WithSwitches):
    """Its Patch up may use any switch that a healer has, unless the command sets it to false."""

    title = "Travel for {self.length}"

    days: Annotated[int, Field(ge=1, le=MOST_DAYS), Whole]
    characters: Annotated[Names, Field(min_length=1, max_length=500)] | None = None
    stay_behind: Annotated[Names, Field(max_length=500)] = []  # these don't travel, though they otherwise would
    patch_up: bool = False
    cost: Annotated[dict[Name, Amount], Field(max_length=20)] = {}
    hazards: Annotated[Names, Field(max_length=20)] = []  # each is faced at the end of each day's road

    @property
    def length(self) -> str:
        if self.days == 1:
            return "a day"
        return f"{self.days} days"

    def plan(self, game: Game) -> underway.Journey:
        party = game.cast.party()
        if self.characters is not None:
            party = find_all(game, self.characters, "characters")
        cost, hazards = self._cost(game), self._hazards(game)
        staying = {stayer.number for stayer in find_all(game, self.stay_behind, "stay_behind")}
        numbers = sorted(person.number for person in party if person.in_play and person.number not in staying)
        if not numbers:
            raise not_applicable("There is nobody to travel.")
        return underway.Journey(
            self.days, numbers, cost, self.patch_up, hazards=hazards, barred_switches=sorted(self.switched_off)
        )

    def _cost(self, game: Game) -> dict[str, int]:
        cost = {}
        for name, amount in stocks.merged(self.cost).items():
            if name_key(name) == journeys.SUP:
                name = journeys.SUP
            cost[name] = amount
        if journeys.SUP in cost and not game.rules.has("sup"):
            raise lacking(game, "SUP")
        return cost

    def _hazards(self, game: Game) -> list[int]:
        numbers = list(dict.fromkeys(game.library.ailment_number(name) for name in self.hazards))
        for number in numbers:
            hazard = game.library.ailments[number]
            if not hazard.has_save:
                raise invalid(f"{hazard.name} has no save. Make the exposure to it ongoing instead.", "hazards")
        return numbers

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
