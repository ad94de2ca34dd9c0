"""What the table shows of a fight: the rows in turn order, and whose turn it is."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from patients.journal.reading import Line, Stored, line_of
from patients.page_parts.fragments import joined, render_piece, url, values
from patients.page_parts.pieces import piece
from patients.table import labels, rows
from patients.table.labels import Chip
from patients.table.rows import Button, Portraits, Row
from patients.wording import words
from patients.wording.sentences import is_grave, is_minor
from rules.clock import fights
from rules.events import Event, FightChanged, Reminded, TurnBegan
from rules.game import Game
from rules.library.shelves import number_of
from rules.state import Character
from rules.underway import Fight, Place
from rules.values.names import name_key

MOST_TOLD = 6
MOST_IN_A_MENU = 8


class Seat(NamedTuple):
    """A place in the order. It holds one character's row, or heads a group of foes, or is a bare name."""

    key: str
    name: str
    initiative: int | None
    is_current: bool
    row: Row | None
    about: str  # of a group
    venom: Chip | None
    is_hidden: bool
    menu: tuple[Button, ...]  # what can be done with its foes
    leave: str
    do_url: str


class Group(NamedTuple):
    """A place that several foes share, with its parts rendered."""

    seat: Seat
    heading: SafeString
    living: SafeString
    dead: SafeString
    dead_count: int


class Bystander(NamedTuple):
    """Someone who is not in the order."""

    row: Row
    can_join: bool
    join_url: str


class Turn(NamedTuple):
    """For the clock bar."""

    key: str
    round: int
    name: str
    whose: str
    next: str
    waits_for: str  # after whom Delay would put them
    suffers: tuple[Chip, ...]
    venom: Chip | None
    is_fresh: bool  # the last command began it
    told: tuple[Line, ...]
    more_url: str


def turn_key(fight: Fight) -> str:
    """Tells this turn from every other."""
    return f"{fight.round} {fight.current.name}"


def place_html(campaign_id: int, game: Game, fight: Fight, place: Place, portraits: Portraits) -> SafeString:
    members = _members(game, place)
    foes = [member for member in members if member.foe]
    seat = Seat(
        key=str(place.number or f"named-{name_key(place.name).encode().hex()}"),
        name=place.name,
        initiative=place.initiative,
        is_current=place is fight.current,
        row=None,
        about="",
        venom=_venom(game, members),
        is_hidden=bool(foes) and not any(foe.shown for foe in foes),
        menu=_foes_menu(game, foes),
        leave=values({"do": "leave_fight", "name": place.name}),
        do_url=url("do", campaign_id),
    )
    if len(members) > 1:
        return _group_html(campaign_id, game, seat, members)
    if members:
        row = rows.row(campaign_id, game, members[0], portraits)
        if seat.venom and not members[0].dead:
            row = row._replace(chips=(*row.chips, seat.venom))
        seat = seat._replace(row=row)
    return piece("fight/board.html#seat", seat)


def bystander_html(campaign_id: int, game: Game, character: Character, portraits: Portraits) -> SafeString:
    row = rows.row(campaign_id, game, character, portraits)
    return piece("fight/board.html#bystander", Bystander(row, character.in_play, url("join-fight", campaign_id)))


def turn(campaign_id: int, game: Game, fight: Fight, last: Stored | None, events: list[Event]) -> Turn:
    """What happened as the turn changed is told until the next command. `events` are those of the `last`."""
    is_fresh = any(isinstance(event, TurnBegan) for event in events)
    news = _news(events) if is_fresh else []
    more_url = ""
    if last and len(news) > MOST_TOLD:
        more_url = url("entry", campaign_id, last.number)

    # A group's chips would fill the bar, and stand on its rows anyway.
    members = _members(game, fight.current)
    suffers: list[Chip] = []
    if len(members) == 1:
        suffers = [chip for chip in labels.chips(campaign_id, game, members[0]) if chip.is_suffered]

    coming = fights.up_next(game, fight)
    still_to_act = [place.name for place in fight.order[fight.turn + 1 :] if fights.acts(game, place)]
    return Turn(
        key=turn_key(fight),
        round=fight.round,
        name=fight.current.name,
        whose=words.whose(fight.current.name),
        next=coming.name if coming else "",
        waits_for=still_to_act[0] if still_to_act else "",
        suffers=tuple(suffers),
        venom=_venom(game, members),
        is_fresh=is_fresh,
        told=tuple(map(line_of, news[:MOST_TOLD])),
        more_url=more_url,
    )


def has_just_ended(last: Stored | None, events: list[Event]) -> bool:
    """Not by a long advance, after which it is old news."""
    if not last or last.ended > last.began:
        return False
    return any(isinstance(event, FightChanged) and event.how == "ended" for event in events)


def _members(game: Game, place: Place) -> list[Character]:
    return [member for member in map(game.cast.get, place.members) if member]


def _venom(game: Game, members: list[Character]) -> Chip | None:
    """What these foes' blows carry, and how to deal one."""
    for member in members:
        if member.foe and member.foe.venom is not None:
            venom = game.library.ailments[member.foe.venom].name
            how = f"A hit carries {venom}: type “-5 {member.foe.kind.lower()}” in its victim's row."
            return Chip(f"Carries {venom}", icon="flask", title=how)
    return None


def _news(events: list[Event]) -> list[Event]:
    """Falls and deaths come first, then reminders, so that neither is among what there is no room for."""
    news = [event for event in events if not (isinstance(event, FightChanged) or is_minor(event))]
    return sorted(news, key=lambda event: (not is_grave(event), not isinstance(event, Reminded)))


def _group_html(campaign_id: int, game: Game, seat: Seat, foes: list[Character]) -> SafeString:
    living, dead = [], []
    for foe in foes:
        item = rows.render(rows.row(campaign_id, game, foe))
        if foe.dead:
            dead.append(item)
        else:
            living.append(item)
    about = f"× {len(foes)}"
    if dead:
        about = f"{len(living)} of {len(foes)} left"
    seat = seat._replace(about=about)
    heading = piece("fight/board.html#heading", seat)
    # A group is seldom the same twice, so its heading and its rows are the pieces, and it is none.
    return render_piece("fight/board.html#group", Group(seat, heading, joined(living), joined(dead), len(dead)))


def _foes_menu(game: Game, foes: list[Character]) -> tuple[Button, ...]:
    if not foes:
        return ()
    first = foes[0]
    buttons = []
    if first.foe and number_of(game.library.creatures, first.foe.kind) is None:
        buttons.append(Button("Save as a creature", values({"do": "save_creature", "foe": first.name})))
    for foe in foes:
        if not foe.shown and not foe.dead:
            command = {"do": "edit_character", "name": foe.name, "shown": True}
            buttons.append(Button(f"Show {foe.name} to the players", values(command)))
    return tuple(buttons[:MOST_IN_A_MENU])
