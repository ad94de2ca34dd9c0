"""A fight: an order over the timers that the clock already has (E1 to E4)."""

from collections.abc import Container

from rules.body.interruptions import break_rest
from rules.clock import turns
from rules.clock.running import Clock
from rules.events import FightChanged, TurnBegan
from rules.game import Game
from rules.state import Character
from rules.underway import Fight, Place


def start(game: Game, order: list[Place]) -> None:
    game.underway.fight = fight = Fight(order)
    _announce(game, fight, began=True)
    _begin_from(game, fight, 0)


def end(game: Game) -> None:
    if game.underway.fight:
        game.underway.fight = None
        game.tell(FightChanged("ended", []))


def next_turn(game: Game, fight: Fight) -> None:
    _end_turn(game, fight.current)
    _begin_from(game, fight, fight.turn + 1)


def finish_round(game: Game) -> None:
    number = game.underway.fight.round if game.underway.fight else 0
    while (fight := game.underway.fight) and fight.round == number:
        next_turn(game, fight)


def reorder(game: Game, fight: Fight, order: list[Place]) -> None:
    """The turn stays with whoever has it. If they are gone, it passes to the first who came after them."""
    if not order:
        return end(game)
    current, following = fight.current, fight.order[fight.turn + 1 :]
    places = {_key(place): index for index, place in enumerate(order)}
    fight.order, fight.turn = order, places.get(_key(current), 0)
    _announce(game, fight)
    if _key(current) not in places:
        _end_turn(game, current)
        _begin_from(game, fight, next((places[_key(one)] for one in following if _key(one) in places), len(order)))


def delay(game: Game, fight: Fight, after: int) -> None:
    """Whoever has the turn takes a later place, and ends their turn there."""
    place = fight.order.pop(fight.turn)
    place.initiative = fight.order[after - 1].initiative
    fight.order.insert(after, place)
    _announce(game, fight)
    _begin_from(game, fight, fight.turn)


def fit_in(order: list[Place], joining: Place) -> None:
    """Before the first who is slower, or else last."""
    for at, place in enumerate(order):
        if joining.initiative is not None and place.initiative is not None and place.initiative < joining.initiative:
            return order.insert(at, joining)
    order.append(joining)


def drop(game: Game, numbers: Container[int]) -> None:
    if (fight := game.underway.fight) and any(place.number in numbers for place in fight.order):
        reorder(game, fight, [place for place in fight.order if place.number not in numbers])


def follow(game: Game, renamed: Character) -> None:
    for place in game.underway.fight.order if game.underway.fight else ():
        if place.number == renamed.number:
            place.name = renamed.name


def fighter(game: Game, place: Place) -> Character | None:
    return None if place.number is None else game.cast.get(place.number)


def acts(game: Game, place: Place) -> bool:
    one = fighter(game, place)
    return one is None or not (one.dead or one.benched)


def up_next(game: Game, fight: Fight) -> Place | None:
    coming = [*fight.order[fight.turn + 1 :], *fight.order[: fight.turn + 1]]
    return next((place for place in coming if acts(game, place)), None)


def _key(place: Place) -> int | str:
    return place.name.casefold() if place.number is None else place.number


def _announce(game: Game, fight: Fight, began: bool = False) -> None:
    game.tell(FightChanged("began" if began else "reordered", [place.name for place in fight.order]))
    for one in filter(None, (fighter(game, place) for place in fight.order)):
        if one.rest and game.rules.rests[one.rest.kind].is_fragile:
            break_rest(game, one)


def _end_turn(game: Game, place: Place) -> None:
    if (one := fighter(game, place)) and acts(game, place):
        turns.take_turn(game, one, "end")


def _begin_from(game: Game, fight: Fight, index: int) -> None:
    """The first from there who can act. Past the last, that is in the next round; with nobody left, it is over."""
    if not any(acts(game, place) for place in fight.order[index:]):
        if not any(acts(game, place) for place in fight.order):
            return end(game)
        _pass_round(game, fight)
        index = 0
    found = next((at for at in range(index, len(fight.order)) if acts(game, fight.order[at])), None)
    if found is None or game.underway.fight is not fight:
        return end(game)
    fight.turn = found
    game.tell(TurnBegan(fight.current.name, fight.round))
    if one := fighter(game, fight.current):
        turns.take_turn(game, one, "start")


def _pass_round(game: Game, fight: Fight) -> None:
    """It is nobody's turn meanwhile, and nothing halts so short a step."""
    for one in filter(None, (fighter(game, place) for place in fight.order)):
        if not one.benched:
            one.turn_until = game.next_round
    game.underway.fight, noted = None, False
    clock = Clock(game, game.next_round, ())
    while clock.step() or game.halt:
        noted, game.halt = noted or game.halt == "note", None
    game.underway.fight, fight.round, game.halt = fight, fight.round + 1, "note" if noted else None
    fight.order = [place for place in fight.order if place.number is None or game.cast.get(place.number)]
    for place in fight.order:
        if named := fighter(game, place):
            place.name = named.name
