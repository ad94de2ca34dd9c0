"""The table's live part, put together from its pieces."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from campaigns.models import Campaign
from patients.page_parts.fragments import html, joined, url
from patients.page_parts.pieces import piece, without_those_shown
from patients.portraits import keeping
from patients.table import alerts, due, history, latest, rows, tray, turn_order
from patients.table.rows import Portraits
from rules.clock import turns
from rules.commands.characters import is_clearable
from rules.game import Game
from rules.state import Character
from rules.time import calendar

MOST_ROWS = 40  # every click answers with these, so the rest wait in a fold


class Controls(NamedTuple):
    """What decides which of the clock's buttons and the roster's tools are shown."""

    campaign_id: int
    rests: bool
    has_short_rests: bool
    counts_rounds: bool
    has_something_due: bool
    patch_up: bool
    is_fighting: bool
    can_fight: bool
    party_sup: int | None


def is_open(request: HttpRequest, campaign: Campaign) -> bool:
    """Whether the request comes from the table itself."""
    htmx = getattr(request, "htmx", None)
    if not htmx or not htmx.current_url_abs_path:
        return False
    return htmx.current_url_abs_path.partition("?")[0] == url("dashboard", campaign.pk)


def fragment(request: HttpRequest, campaign: Campaign, game: Game) -> HttpResponse:
    """For a table that is open, and so needs only what has changed."""
    return HttpResponse(without_those_shown(request, render(campaign, game)))


def render(campaign: Campaign, game: Game) -> SafeString:
    crowds = []
    if game.cast.size() > len(game.cast.principals()):
        crowds = rows.crowds(campaign.pk)
    coming = due.due_next(game, crowds)
    controls = _controls(campaign.pk, game, has_something_due=bool(coming))
    context = {
        "campaign": campaign,
        "game": game,
        "date": calendar.date(game.settings, game.time),
        "time": calendar.time_of_day(game.settings, game.time),
        "controls": controls,
        "tools": piece("table/controls.html#tools", controls),
        "urgent": joined(piece("table/pieces.html#urgent", line) for line in alerts.urgent(campaign.pk, game)),
        "crowds": joined(html("table/rows.html#crowd", crowd) for crowd in crowds),
        "due": piece("table/side.html#due", coming),
        "tray": tray.render(campaign),
        "board_url": url("board", campaign.pk),
        "do_url": url("do", campaign.pk),
    }
    if game.underway.fight:
        context["clock_buttons"] = piece("fight/board.html#clock-buttons", controls)
    else:
        context["clock_buttons"] = piece("table/controls.html#clock", controls)
    context |= _roster(campaign.pk, game)
    context |= _from_the_journal(campaign, game)
    return mark_safe(render_to_string("table/board.html", context))


def outside_the_order(game: Game) -> tuple[list[Character], list[Character]]:
    """Those whom the board has room for, heroes first, and the rest."""
    fighting: set[int] = set()
    if game.underway.fight:
        for place in game.underway.fight.order:
            fighting.update(place.members)
    others = [character for character in game.cast.principals() if character.number not in fighting]
    others.sort(key=lambda character: character.npc)
    room = max(0, MOST_ROWS - len(fighting))
    return others[:room], others[room:]


def rows_of(campaign_id: int, game: Game, characters: Iterable[Character], portraits: Portraits) -> SafeString:
    """Of characters who are not in a fight's order."""
    if game.underway.fight:
        return joined(turn_order.bystander_html(campaign_id, game, character, portraits) for character in characters)
    return joined(rows.render(rows.row(campaign_id, game, character, portraits)) for character in characters)


def _controls(campaign_id: int, game: Game, has_something_due: bool) -> Controls:
    is_fighting = game.underway.fight is not None
    return Controls(
        campaign_id=campaign_id,
        rests=bool(game.rules.rests),
        has_short_rests="short" in game.rules.rests,
        counts_rounds=any(turns.has_turn(game, character) for character in game.cast.in_play())
        or any(turns.in_danger(game, hero) for hero in game.cast.party()),
        has_something_due=has_something_due,
        patch_up=game.rules.patching.is_needed(game, [hero for hero in game.cast.party() if hero.in_play]),
        is_fighting=is_fighting,
        can_fight=not is_fighting and bool(game.cast.principals()),
        party_sup=rows.party_sup(game),
    )


def _roster(campaign_id: int, game: Game) -> dict[str, Any]:
    portraits = keeping.versions(campaign_id)
    shown, folded = outside_the_order(game)
    heroes = [character for character in shown if not character.npc]
    npcs = [character for character in shown if character.npc]
    context = {
        "party": rows_of(campaign_id, game, heroes, portraits),
        "npcs": rows_of(campaign_id, game, npcs, portraits),
        "folded": len(folded),
        "dead_npcs": any(is_clearable(npc) for npc in game.cast.principals() if not npc.foe),
    }
    fight = game.underway.fight
    if fight:
        places = [turn_order.place_html(campaign_id, game, fight, place, portraits) for place in fight.order]
        context["order"] = joined(places)
    return context


def _from_the_journal(campaign: Campaign, game: Game) -> dict[str, Any]:
    past = history.read(campaign)
    events = latest.events_of(campaign.pk, past.last)
    earlier = history.earlier(campaign.pk, game.settings, past)
    context: dict[str, Any] = {
        "last_entry": past.last,
        "undo": past.undo,
        "redo": past.redo,
        "after_a_fight": turn_order.has_just_ended(past.last, events),
        "latest": latest.render(campaign.pk, game, past, events),
        "earlier": _by_day(earlier, today=calendar.date(game.settings, game.time)),
    }
    fight = game.underway.fight
    if fight:
        context["turn"] = turn_order.turn(campaign.pk, game, fight, past.last, events)
    return context


def _by_day(lines: list[history.Earlier], today: str) -> SafeString:
    """Each day but today has a heading."""
    pieces = []
    date = today
    for line in lines:
        if line.date != date:
            date = line.date
            pieces.append(html("table/side.html#day", date))
        pieces.append(piece("table/side.html#earlier", line))
    return joined(pieces)
