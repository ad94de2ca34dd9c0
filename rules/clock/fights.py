"""A fight: an order of turns over the timers that the clock already has (E1 to E4, E7)."""

from collections.abc import Container
from itertools import zip_longest
from typing import Literal

from rules.body.interruptions import break_rest
from rules.clock import foes, turn_endings, turns
from rules.clock.running import Clock, respect_turns
from rules.events import FightChanged, TurnBegan
from rules.game import Game
from rules.refusal import invalid
from rules.state import Character
from rules.underway import Fight, Place
from rules.values.names import ByName, name_key


def start(game: Game, order: list[Place]) -> None:
    fight = Fight(order)
    game.underway.fight = fight
    for character in game.cast.at_hand.values():
        character.rested_at = None  # the moment for Hit Dice has passed (G4)
    _announce(game, fight, "began")
    _begin_from(game, fight, 0)


def end(game: Game) -> None:
    fight = game.underway.fight
    if not fight:
        return
    game.underway.fight = None
    game.tell(FightChanged("ended", []))
    foes.clear_away(game)
    turn_endings.as_the_fight_ends(game, fight)


def next_turn(game: Game, fight: Fight) -> None:
    _end_turn(game, fight, fight.current)
    _begin_from(game, fight, fight.turn + 1)


def finish_round(game: Game) -> None:
    """Plays the turns that are left in this round."""
    fight = game.underway.fight
    if not fight:
        return
    this_round = fight.round
    while game.underway.fight and fight.round == this_round:
        next_turn(game, fight)


def reorder(game: Game, fight: Fight, order: list[Place]) -> None:
    """The turn stays with whoever has it. If they are gone, it passes to the first who came after them."""
    if not order:
        end(game)
        return
    current = fight.current
    following = fight.order[fight.turn + 1 :]
    moved = _moved_name(_names(fight.order), _names(order))

    fight.order = order
    index = fight.index_named(current.name)
    fight.turn = index or 0
    _announce(game, fight, "reordered", moved)
    if index is None:
        _end_turn(game, fight, current)
        _begin_from(game, fight, _first_index_of(fight, following))


def delay(game: Game, fight: Fight, after: Place) -> None:
    """Whoever has the turn takes the rolls of its end now, and acts later in the round with no more rolls (E7)."""
    place = fight.current
    _end_turn(game, fight, place)
    place.delayed = True
    if after.initiative is not None:
        place.initiative = after.initiative
    fight.order.pop(fight.turn)
    fight.order.insert(fight.order.index(after) + 1, place)
    _announce(game, fight, "reordered", place.name)
    _begin_from(game, fight, fight.turn)


def fit_in(order: list[Place], joining: Place) -> None:
    """Puts them after the faster and before the slower, as nearly as an order that was since changed allows."""
    best_index = len(order)
    best_score = 0
    # Walking up from the end, each slower place that they pass is a point gained, and each other one a point lost.
    score = 0
    for index in reversed(range(len(order))):
        rival = order[index].initiative
        if joining.initiative is not None and rival is not None:
            if rival < joining.initiative:
                score += 1
            else:
                score -= 1
        if score > best_score:
            best_index = index
            best_score = score
    order.insert(best_index, joining)


def seat_newcomers(game: Game) -> None:
    """A bare name that has been given a sheet is that character from then on."""
    fight = game.underway.fight
    if not fight:
        return
    bare = [place for place in fight.order if not place.members]
    if not bare:
        return
    unseated: ByName[Character] = ByName()
    for character in game.cast.principals():
        if not character.foe and fight.index_of(character.number) is None:
            unseated.add(character.name, character)
    for place in bare:
        newcomer = unseated.get(place.name)
        if newcomer and fight.index_of(newcomer.number) is None:
            rename(game, fight, place, newcomer.name)
            place.number = newcomer.number


def drop(game: Game, numbers: Container[int]) -> None:
    """Takes characters who have left the campaign out of the order. A place of foes goes with the last of them."""
    fight = game.underway.fight
    if not fight:
        return
    order = _without(fight.order, numbers)
    if len(order) < len(fight.order):
        reorder(game, fight, order)


def follow(game: Game, renamed: Character) -> None:
    """Their place takes their new name, unless they share it with other foes."""
    fight = game.underway.fight
    if not fight:
        return
    index = fight.index_of(renamed.number)
    if index is None or len(fight.order[index].members) > 1:
        return
    if fight.index_named(renamed.name) not in (None, index):
        raise invalid(f"“{renamed.name}” already holds another place in the fight.", "new_name")
    rename(game, fight, fight.order[index], renamed.name)
    if renamed.foe:
        renamed.foe.place = renamed.name


def fighters(game: Game, place: Place) -> list[Character]:
    """The characters whose turn this place is, dead or alive."""
    return game.cast.numbered(place.members)


def fighter(game: Game, place: Place) -> Character | None:
    """The character who has this place to themselves, if one does."""
    if len(place.members) != 1:
        return None
    return game.cast.get(place.members[0])


def acts(game: Game, place: Place) -> bool:
    """Whether it gets a turn. A bare name always does."""
    return not place.members or any(character.in_play for character in fighters(game, place))


def up_next(game: Game, fight: Fight) -> Place | None:
    later = fight.order[fight.turn + 1 :]
    next_round = fight.order[: fight.turn + 1]
    for place in later + next_round:
        if acts(game, place):
            return place
    return None


def _names(order: list[Place]) -> list[str]:
    return [place.name for place in order]


def _moved_name(before: list[str], after: list[str]) -> str | None:
    """The name whose move alone turns `before` into `after`, or None if more than that changed."""
    for old_name, new_name in zip_longest(before, after):
        if old_name == new_name:
            continue
        # Whoever moved has either left this first differing place, or arrived at it.
        for name in (old_name, new_name):
            if name and _others(before, name) == _others(after, name):
                return name
        return None
    return None


def _others(names: list[str], left_out: str) -> list[str]:
    return [name for name in names if name != left_out]


def _without(order: list[Place], numbers: Container[int]) -> list[Place]:
    """Takes these characters from their places, and returns the places that that doesn't leave empty."""
    left = []
    for place in order:
        if place.members and all(number in numbers for number in place.members):
            continue
        place.foes = [number for number in place.foes if number not in numbers]
        left.append(place)
    return left


def _first_index_of(fight: Fight, places: list[Place]) -> int:
    """Of the first of these that is still in the order. With none, it is past the last."""
    for place in places:
        index = fight.index_named(place.name)
        if index is not None:
            return index
    return len(fight.order)


def rename(game: Game, fight: Fight, place: Place, name: str) -> None:
    if name_key(name) != name_key(place.name):
        turn_endings.follow_rename(game, fight, place, name)
    place.name = name


def _announce(game: Game, fight: Fight, how: Literal["began", "reordered"], moved: str | None = None) -> None:
    """Tells the order. Being in it ends a rest that a fight would spoil (G4)."""
    game.tell(FightChanged(how, _names(fight.order), moved))
    for place in fight.order:
        for character in fighters(game, place):
            if character.rest and game.rules.rests[character.rest.kind].is_fragile:
                break_rest(game, character)


def _end_turn(game: Game, fight: Fight, place: Place) -> None:
    if place.delayed:
        return
    for character in fighters(game, place):
        if character.in_play:
            turns.take_turn(game, character, "end")
    turn_endings.as_a_turn_ends(game, fight, place)


def _start_turn(game: Game, fight: Fight) -> None:
    place = fight.current
    game.tell(TurnBegan(place.name, fight.round))
    if place.delayed:
        return
    for character in fighters(game, place):
        if character.in_play:
            turns.take_turn(game, character, "start")
    # After the rolls, since an effect still counts for those that are due as it ends.
    turn_endings.as_a_turn_starts(game, fight, place)


def _first_to_act(game: Game, fight: Fight, start: int) -> int | None:
    for index in range(start, len(fight.order)):
        if acts(game, fight.order[index]):
            return index
    return None


def _begin_from(game: Game, fight: Fight, start: int) -> None:
    """Gives the turn to the first from there who can act, in the next round if need be. With nobody, it is over."""
    index = _first_to_act(game, fight, start)
    if index is None and _first_to_act(game, fight, 0) is not None:
        _pass_round(game, fight)
        index = _first_to_act(game, fight, 0)
    if index is None:
        end(game)
        return
    fight.turn = index
    _start_turn(game, fight)


def _pass_round(game: Game, fight: Fight) -> None:
    """Moves the clock one round. Whoever is in the order has had their rolls, or must wait for the next (E3)."""

    def still_acts(name: str) -> bool:
        place = game.underway.place_named(name)
        return place is not None and acts(game, place)

    turn_endings.as_the_round_ends(game, fight, still_acts)
    for place in fight.order:
        place.delayed = False
        for character in fighters(game, place):
            if not character.benched:
                character.turn_until = game.next_round
    respect_turns(game)

    # It is nobody's turn meanwhile, so whoever falls keeps their place.
    game.underway.fight = None
    _run_one_round(game)
    game.underway.fight = fight
    fight.round += 1
    _catch_up(game, fight)


def _run_one_round(game: Game) -> None:
    """Nothing halts so short a step, but a note that came in it is still shown."""
    clock = Clock(game, game.next_round, ())
    noted = False
    while clock.step() or game.halt:
        noted = noted or game.halt == "note"
        game.halt = None
    if noted:
        game.halt = "note"


def _catch_up(game: Game, fight: Fight) -> None:
    """A scheduled command may have removed or renamed someone while the round passed."""
    gone = set()
    for place in fight.order:
        for number in place.members:
            if game.cast.get(number) is None:
                gone.add(number)
    fight.order = _without(fight.order, gone)
    for place in fight.order:
        if place.number is not None:
            rename(game, fight, place, game.cast.at_hand[place.number].name)
