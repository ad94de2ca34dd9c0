"""Running a fight (E)."""

from typing import Annotated

from pydantic import Field

from rules.clock import fights
from rules.commands.base import Command, not_applicable
from rules.game import Game
from rules.refusal import invalid
from rules.timers import hold_still
from rules.underway import Fight, Place
from rules.values.fields import Bonus, Name
from rules.values.names import name_key

MOST_PLACES = 200


class _OfAFight(Command):
    schedulable = False

    def fight(self, game: Game) -> Fight:
        if not game.underway.fight:
            raise not_applicable("There is no fight going on.")
        return game.underway.fight


class _WithOrder(_OfAFight):
    order: Annotated[list[Name], Field(min_length=1, max_length=MOST_PLACES)]
    initiative: Annotated[dict[Name, Bonus], Field(max_length=MOST_PLACES)] = {}  # kept, to place those who join later

    def places(self, game: Game, before: list[Place]) -> list[Place]:
        known = {name_key(place.name): place.initiative for place in before}
        known |= {name_key(name): rolled for name, rolled in self.initiative.items()}
        order = [_place(game, name, known.get(name_key(name))) for name in self.order]
        _check(order)
        return order


class StartFight(_WithOrder):
    title = "Start a fight"

    def run(self, game: Game) -> None:
        order = self.places(game, [])
        if game.underway.fight:
            raise not_applicable("A fight is already going on. End it, or change its order.")
        if not any(fights.acts(game, place) for place in order):
            raise not_applicable("Everyone in this order is dead or benched.")
        fights.start(game, order)


class EditFight(_WithOrder):
    title = "Change the order"

    def run(self, game: Game) -> None:
        order = self.places(game, game.underway.fight.order if game.underway.fight else [])
        fights.reorder(game, self.fight(game), order)


class JoinFight(_OfAFight):
    """By their initiative, after those who tie with it. With none, they come last."""

    title = "{name} joins the fight"

    name: Name
    initiative: Bonus | None = None

    def run(self, game: Game) -> None:
        order = list(self.fight(game).order)
        fights.fit_in(order, _place(game, self.name, self.initiative))
        _check(order)
        fights.reorder(game, self.fight(game), order)


class LeaveFight(_OfAFight):
    title = "{name} leaves the fight"

    name: Name

    def run(self, game: Game) -> None:
        fight = self.fight(game)
        index = _index(fight, self.name, "name")
        fights.reorder(game, fight, fight.order[:index] + fight.order[index + 1 :])


class Delay(_OfAFight):
    """Whoever has the turn waits until `after` has had theirs: by default, whoever is next."""

    title = "Delay"

    after: Name | None = None

    def run(self, game: Game) -> None:
        fight = self.fight(game)
        later = [at for at in range(fight.turn + 1, len(fight.order)) if fights.acts(game, fight.order[at])]
        after = _index(fight, self.after, "after") if self.after else next(iter(later), None)
        if after is None or after not in later:
            raise not_applicable(f"{fight.current.name} can wait only for someone who is still to act in this round.")
        fights.delay(game, fight, after)


class NextTurn(_OfAFight):
    title = "Next turn"

    def run(self, game: Game) -> None:
        fights.next_turn(game, self.fight(game))


class EndFight(_OfAFight):
    title = "End the fight"

    def run(self, game: Game) -> None:
        self.fight(game)
        fights.end(game)


def _place(game: Game, name: str, initiative: int | None) -> Place:
    if not (character := game.cast.find(name)):
        return Place(name, None, initiative)
    hold_still(character, game.time)
    return Place(character.name, character.number, initiative)


def _check(order: list[Place]) -> None:
    if len(order) > MOST_PLACES:
        raise invalid(f"A fight can have at most {MOST_PLACES} places.", "order")
    seen = set()
    for place in order:
        if (key := name_key(place.name)) in seen:
            raise invalid(f"“{place.name}” is in the order twice.", "order")
        seen.add(key)


def _index(fight: Fight, name: str, field: str) -> int:
    if (
        found := next((at for at, one in enumerate(fight.order) if name_key(one.name) == name_key(name)), None)
    ) is None:
        raise invalid(f"Nobody called “{name}” is in the fight.", field)
    return found
