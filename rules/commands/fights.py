"""Running a fight: its order, those who join and leave it, and its turns (E)."""

from collections import Counter
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.clock import fights
from rules.commands import foes
from rules.commands.base import Command, not_applicable, some
from rules.game import Game
from rules.library import number_of
from rules.library.creatures import LONGEST_FOE_NAME, MOST_FOES, FoeFields, NamedFoes, PreparedFight
from rules.refusal import invalid
from rules.timers import hold_still
from rules.underway import Fight, Place
from rules.values.fields import Bonus, Name, Schema
from rules.values.names import name_key
from rules.values.validation import FieldError

MOST_PLACES = 200

Order = Annotated[list[Name], Field(min_length=1, max_length=MOST_PLACES)]
Initiatives = Annotated[dict[Name, Bonus], Field(max_length=MOST_PLACES)]  # kept, to place those who join later


class _OfAFight(Command):
    schedulable = False


class StartFight(_OfAFight):
    """With `prepared`, that fight's foes come too, and the order may be left out: it is then the party's."""

    title = "Start a fight"

    order: Order | None = None
    initiative: Initiatives = {}
    foes: Annotated[list[NamedFoes], Field(max_length=MOST_FOES)] = []
    prepared: Name | None = None

    @model_validator(mode="after")
    def _has_an_order(self) -> Self:
        if not (self.order or self.prepared):
            raise FieldError("order", "This is needed.")
        ordered = {name_key(name) for name in self.order or ()}
        for group in self.foes:
            if name_key(group.place_name) not in ordered:
                raise FieldError("foes", f"“{group.place_name}” is not in the order.")
        return self

    def run(self, game: Game) -> None:
        groups = list(self.foes)
        initiative = dict(self.initiative)
        if self.prepared:
            prepared = prepared_fight(game, self.prepared)
            groups += prepared.foes
            initiative = prepared.initiative | initiative
        foes.check_count(sum(group.count for group in groups))
        names = self.order or [hero.name for hero in game.cast.party() if hero.in_play]
        order = _first_order(game, names, groups, _by_key(initiative))

        if game.underway.fight:
            raise not_applicable("A fight is already going on. End it, or change its order.")
        if not any(fights.acts(game, place) for place in order):
            raise not_applicable("Everyone in this order is dead or benched.")
        fights.start(game, order)


class EditFight(_OfAFight):
    title = "Change the order"

    order: Order
    initiative: Initiatives = {}

    def run(self, game: Game) -> None:
        initiative = _by_key(self.initiative)
        order = []
        for name in self.order:
            place = game.underway.place_named(name) or _new_place(game, name)
            place.initiative = initiative.get(name_key(name), place.initiative)
            order.append(place)
        _check(order)
        fights.reorder(game, _fight(game), _with_each_foe_once(order))


class Joining(Schema):
    """A character, a bare name or, with `foe`, foes of that name."""

    name: Name
    initiative: Bonus | None = None
    foe: FoeFields | None = None
    instead_of: Name | None = None  # a bare name in the order, whose place these foes take

    @model_validator(mode="after")
    def _fits_foes(self) -> Self:
        if self.instead_of and not self.foe:
            raise FieldError("foe", "Only foes can take the place of a bare name.")
        if self.foe and len(self.name) > LONGEST_FOE_NAME:
            raise FieldError("name", "This name is too long for a foe.")
        return self


class JoinFight(_OfAFight, Joining):
    """They take their place by initiative, after those who tie with it. With none, they come last."""

    title = "{name} joins the fight"

    def run(self, game: Game) -> None:
        _join(game, _fight_to_join(game, [self]), self)


class Reinforce(_OfAFight):
    """Several join at once, each as `join_fight` has it."""

    title = "Add {self.whom} to the fight"

    joining: Annotated[list[Joining], Field(min_length=1, max_length=MOST_PLACES)]

    @property
    def whom(self) -> str:
        return some([joining.name for joining in self.joining])

    def run(self, game: Game) -> None:
        foes.check_count(sum(joining.foe.count for joining in self.joining if joining.foe))
        fight = _fight_to_join(game, self.joining)
        for joining in self.joining:
            _join(game, fight, joining)


class LeaveFight(_OfAFight):
    """Takes a place out of the order, or one foe out of the place that they share."""

    title = "{name} leaves the fight"

    name: Name

    def run(self, game: Game) -> None:
        fight = _fight(game)
        place = fight.order[index_in(game, fight, self.name, "name")]
        order = list(fight.order)
        if name_key(place.name) != name_key(self.name) and len(place.foes) > 1:
            place.foes.remove(game.cast.named(self.name).number)
        else:
            order.remove(place)
        fights.reorder(game, fight, order)


class Delay(_OfAFight):
    """Whoever has the turn waits until `after` has had theirs: by default, whoever is next."""

    title = "Delay"

    after: Name | None = None

    def run(self, game: Game) -> None:
        fight = _fight(game)
        still_to_act = [place for place in fight.order[fight.turn + 1 :] if fights.acts(game, place)]
        if self.after:
            wanted = fight.order[index_in(game, fight, self.after, "after")]
            still_to_act = [place for place in still_to_act if place is wanted]
        if not still_to_act:
            raise not_applicable(f"{fight.current.name} can wait only for someone who is still to act in this round.")
        fights.delay(game, fight, still_to_act[0])


class NextTurn(_OfAFight):
    title = "Next turn"

    def run(self, game: Game) -> None:
        fights.next_turn(game, _fight(game))


class EndFight(_OfAFight):
    """Its foes leave the table, but for those in `keep` and those who are down."""

    title = "End the fight"

    keep: Annotated[list[Name], Field(max_length=MOST_FOES)] = []

    def run(self, game: Game) -> None:
        foes.mark_kept(game, self.keep, "keep")
        _fight(game)
        fights.end(game)


def prepared_fight(game: Game, name: str) -> PreparedFight:
    number = number_of(game.library.fights, name)
    if number is None:
        raise invalid(f"No fight called “{name}” is prepared.", "prepared")
    return game.library.fights[number]


def index_in(game: Game, fight: Fight, name: str, field: str) -> int:
    """Of the place with this name, or of the place that the foe with this name shares."""
    index = fight.index_named(name)
    if index is None:
        character = game.cast.find(name)
        if character:
            index = fight.index_of(character.number)
    if index is None:
        raise invalid(f"Nobody called “{name}” is in the fight.", field)
    return index


def _fight(game: Game) -> Fight:
    if not game.underway.fight:
        raise not_applicable("There is no fight going on.")
    return game.underway.fight


def _fight_to_join(game: Game, joiners: list[Joining]) -> Fight:
    """With no fight going on, a foe who couldn't be made is still refused as invalid, since that comes first."""
    if not game.underway.fight:
        for joining in joiners:
            if joining.foe:
                foes.check(game, joining.name, joining.foe)
    return _fight(game)


def _by_key(initiative: dict[str, int]) -> dict[str, int]:
    return {name_key(name): rolled for name, rolled in initiative.items()}


def _first_order(game: Game, names: list[str], groups: list[NamedFoes], initiative: dict[str, int]) -> list[Place]:
    """Makes the foes. Those that aren't among the names, or that roll their initiative, are fitted in by it."""
    of_foes = {name_key(group.place_name): Place(group.place_name) for group in groups}
    order = [of_foes.get(name_key(name)) or _new_place(game, name) for name in names]
    _check(order)
    for place in [*order, *of_foes.values()]:
        place.initiative = initiative.get(name_key(place.name))

    counts: Counter[str] = Counter()
    for group in groups:
        counts[name_key(group.name)] += group.count
    for group in groups:
        place = of_foes[name_key(group.place_name)]
        foes.make(game, place, group.name, group, numbered=counts[name_key(group.name)] > 1)
        if group.roll_initiative and place.initiative is None:
            foes.roll_initiative(game, place, group.name)
            order = [other for other in order if other is not place]
    for place in of_foes.values():
        if place not in order:
            fights.fit_in(order, place)
    _check(order)
    return order


def _join(game: Game, fight: Fight, joining: Joining) -> None:
    order = list(fight.order)
    if joining.foe is None:
        place = _new_place(game, joining.name)
        place.initiative = joining.initiative
        fights.fit_in(order, place)
    else:
        _join_as_foes(game, fight, order, joining, joining.foe)
    _check(order)
    fights.reorder(game, fight, _with_each_foe_once(order))


def _join_as_foes(game: Game, fight: Fight, order: list[Place], joining: Joining, fields: FoeFields) -> None:
    """They give a bare name its health, or join their fellows. With an initiative of their own, they stand apart."""
    name = joining.name
    fellows = foes.sharing(game, name)
    if fellows and fellows[0].foe:
        name = fellows[0].foe.place  # as the first of them were spelt
    place = game.underway.place_named(name)
    if joining.instead_of:
        place = fight.order[index_in(game, fight, joining.instead_of, "instead_of")]
        if place.members:
            raise invalid(f"{place.name} is no bare name.", "instead_of")
        if name_key(place.name) != name_key(name):
            fights.rename(game, fight, place, _free_place_name(fight, name))
    elif place and place.members:
        acts_apart = joining.initiative is not None and place.initiative not in (None, joining.initiative)
        if acts_apart or place.number is not None:
            place = None

    if place:
        foes.make(game, place, name, fields, numbered=bool(fellows))
        return
    place = Place(_free_place_name(fight, name), initiative=joining.initiative)
    foes.make(game, place, name, fields, numbered=bool(fellows))
    if fields.roll_initiative and place.initiative is None:
        foes.roll_initiative(game, place, name)
    fights.fit_in(order, place)


def _free_place_name(fight: Fight, name: str) -> str:
    """The name itself, or else "Ghoul (2)" and so on."""
    free = name
    number = 1
    while fight.index_named(free) is not None:
        number += 1
        free = f"{name} ({number})"
    return free


def _new_place(game: Game, name: str) -> Place:
    """For foes who were taken out of the order, for the character of this name, or else for a bare name."""
    returning = foes.sharing(game, name)
    if returning:
        return Place(name, foes=[foe.number for foe in returning])
    character = game.cast.find(name)
    if character is None:
        return Place(name)
    if character.foe:
        character.foe.place = character.name  # they leave their fellows for a place of their own
        return Place(character.name, foes=[character.number])
    hold_still(character, game.time)
    return Place(character.name, character.number)


def _with_each_foe_once(order: list[Place]) -> list[Place]:
    """A foe who has been given a place of their own no longer shares their fellows'."""
    alone = {place.foes[0]: place for place in order if len(place.foes) == 1}
    kept = []
    for place in order:
        shared_it = bool(place.foes)
        place.foes = [number for number in place.foes if alone.get(number, place) is place]
        if place.foes or not shared_it:
            kept.append(place)
    return kept


def _check(order: list[Place]) -> None:
    if len(order) > MOST_PLACES:
        raise invalid(f"A fight can have at most {MOST_PLACES} places.", "order")
    seen = set()
    for place in order:
        if name_key(place.name) in seen:
            raise invalid(f"“{place.name}” is in the order twice.", "order")
        seen.add(name_key(place.name))
