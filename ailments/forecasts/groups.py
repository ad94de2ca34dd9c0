"""A group with its past, and the larger population that its members may stand for."""

from dataclasses import dataclass

from django.http import Http404

from campaigns.models import Campaign
from patients.foresight import history
from rules.cases import outbreaks
from rules.game import Game
from rules.odds.census import Census
from rules.past.history import Standing
from rules.state import Character
from rules.values.names import name_key


@dataclass(frozen=True, slots=True)
class Group:
    name: str
    members: list[Character]
    population: int | None
    census: Census
    now: int

    @classmethod
    def named(cls, campaign: Campaign, game: Game, name: str) -> "Group":
        members = game.cast.group(name)
        if not members:
            raise Http404
        name = outbreaks.spelling(game, name)
        populations = {name_key(group): count for group, count in game.settings.populations.items()}
        history.recall_symptoms(campaign, members)
        census = Census(name, members, history.departures(campaign, name))
        return cls(name, members, populations.get(name_key(name)), census, game.time)

    @property
    def size(self) -> int:
        """Its members, and its dead who have been cleared away."""
        return max(len(self.members), self.census.size(self.now))

    def scaled(self, count: float) -> int:
        """How many people this many members stand for now."""
        return round(count * (self.population or self.size) / self.size)

    def people(self, time: int) -> dict[Standing, int]:
        """Its counts at that time, scaled by the size that it had then."""
        size = self.census.size(time) or 1
        counts = self.census.at(time)
        return {name: round(counts[name] * (self.population or size) / size) for name in self.census.standings}
