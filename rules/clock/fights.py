"""A fight: an order over the timers that the clock already has (E1 to E4)."""

from collections.abc import Container
from itertools import zip_longest

from rules.body.interruptions import break_rest
from rules.clock import turns
from rules.clock.running import Clock
from rules.events import FightChanged, TurnBegan
from rules.game import Game
from rules.refusal import invalid
from rules.state import Character
from rules.underway import Fight, Place
from rules.values.names import ByName, name_key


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
    moved = _only_one_moved(fight.order, order)
    fight.order, fight.turn = order, places.get(_key(current), 0)
    _announce(game, fight, moved)
    if _key(current) not in places:
        _end_turn(game, current)
        _begin_from(game, fight, next((places[_key(one)] for one in following if _key(one) in places), len(order)))


def delay(game: Game, fight: Fight, after: int) -> None:
    """Whoever has the turn takes a later place, and ends their turn there."""
    place = fight.order.pop(fight.turn)
    if (rolled := fight.order[after - 1].initiative) is not None:
        place.initiative = rolled
    fight.order.insert(after, place)
    _announce(game, fight, place.name)
    _begin_from(game, fight, fight.turn)


def fit_in(order: list[Place], joining: Place) -> None:
    """After the faster and before the slower, as nearly as an order that was since changed allows. Else last."""
    at, best, score = len(order), 0, 0
    for index in reversed(range(len(order))):
        if joining.initiative is not None and (rolled := order[index].initiative) is not None:
            score += 1 if rolled < joining.initiative else -1
        if score > best:
            at, best = index, score
    order.insert(at, joining)


def seat_newcomers(game: Game) -> None:
    """A bare name that has been given a sheet is that character from then on."""
    if not (fight := game.underway.fight):
        return
    seated = {place.number for place in fight.order}
    others = ByName((one.name, one) for one in game.cast.principals() if one.number not in seated)
    for place in fight.order:
        if place.number is None and (one := others.get(place.name)) and one.number not in seated:
            place.name, place.number = one.name, one.number
            seated.add(one.number)


def drop(game: Game, numbers: Container[int]) -> None:
    if (fight := game.underway.fight) and any(place.number in numbers for place in fight.order):
        reorder(game, fight, [place for place in fight.order if place.number not in numbers])


def follow(game: Game, renamed: Character) -> None:
    if not (fight := game.underway.fight) or (index := fight.index_of(renamed.number)) is None:
        return
    if any(place.number is None and name_key(place.name) == name_key(renamed.name) for place in fight.order):
        raise invalid(f"“{renamed.name}” already holds another place in the fight.", "new_name")
    fight.order[index].name = renamed.name


def fighter(game: Game, place: Place) -> Character | None:
    return None if place.number is None else game.cast.get(place.number)


def acts(game: Game, place: Place) -> bool:
    one = fighter(game, place)
    return one is None or one.in_play


def up_next(game: Game, fight: Fight) -> Place | None:
    coming = [*fight.order[fight.turn + 1 :], *fight.order[: fight.turn + 1]]
    return next((place for place in coming if acts(game, place)), None)


def _key(place: Place) -> int | str:
    return place.name.casefold() if place.number is None else place.number


def _only_one_moved(before: list[Place], after: list[Place]) -> str | None:
    """If there is such a one, they stand where the two orders first differ, in one order or the other."""
    old, new = [place.name for place in before], [place.name for place in after]
    for name in next((pair for pair in zip_longest(old, new) if pair[0] != pair[1]), ()):
        if name and [one for one in old if one != name] == [one for one in new if one != name]:
            return name
    return None


def _announce(game: Game, fight: Fight, moved: str | None = None, began: bool = False) -> None:
    game.tell(FightChanged("began" if began else "reordered", [place.name for place in fight.order], moved))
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
