"""The dashboard's live part, put together from its pieces."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from campaigns.models import Campaign
from patients.journal import reading
from patients.page_parts.fragments import html, url
from patients.table import alerts, latest, rows, tray, turn_order
from rules.commands.characters import is_clearable
from rules.game import Game
from rules.state import Character
from rules.time import calendar

RECENT = 14
MOST_ROWS = 40  # every click answers with these, so the rest wait in a fold


class Controls(NamedTuple):
    campaign_id: int
    rests: bool
    patch_up: bool
    can_fight: bool


def is_open(request: HttpRequest, campaign: Campaign) -> bool:
    htmx = getattr(request, "htmx", None)
    return bool(htmx and (htmx.current_url_abs_path or "").partition("?")[0] == url("dashboard", campaign.pk))


def fragment(campaign: Campaign, game: Game) -> HttpResponse:
    return HttpResponse(render(campaign, game))


def render(campaign: Campaign, game: Game) -> SafeString:
    pk, everyone, crowds = campaign.pk, game.cast.principals(), rows.crowds(campaign.pk)
    controls = Controls(
        pk,
        rests=bool(game.rules.rests),
        patch_up=game.rules.patching.offered(game) and any(one.wound_damage for one in game.cast.party()),
        can_fight=bool(everyone) and not game.underway.fight,
    )
    fight, (shown, folded) = game.underway.fight, outside_the_order(game)
    pieces = {
        "urgent": _each("urgent", alerts.urgent(pk, game)),
        "party": rows_of(pk, game, (one for one in shown if not one.npc)),
        "npcs": rows_of(pk, game, (one for one in shown if one.npc)),
        "order": _joined(turn_order.seat(pk, game, fight, place) for place in fight.order) if fight else "",
        "crowds": _each("crowd", crowds),
        "due": html("table/pieces.html#due", alerts.due_next(game, crowds)),
        "clock_buttons": html("table/controls.html#clock", controls),
        "tools": html("table/controls.html#tools", controls),
        "tray": tray.render(campaign),
    }
    context = {
        "campaign": campaign,
        "game": game,
        "folded": len(folded),
        "patch_up": controls.patch_up,
        "dead_npcs": any(map(is_clearable, everyone)),
        "board_url": url("board", pk),
        "do_url": url("do", pk),
        "date": calendar.date(game.settings, game.time),
        "time": calendar.time_of_day(game.settings, game.time),
    }
    return mark_safe(render_to_string("table/board.html", context | pieces | _journal(campaign, game)))


def outside_the_order(game: Game) -> tuple[list[Character], list[Character]]:
    """Those whom the board has room for, heroes first, and the rest."""
    fighting = {place.number for place in game.underway.fight.order} if game.underway.fight else set()
    others = sorted((one for one in game.cast.principals() if one.number not in fighting), key=lambda one: one.npc)
    room = max(0, MOST_ROWS - len(fighting))
    return others[:room], others[room:]


def rows_of(campaign_id: int, game: Game, characters: Iterable[Character]) -> SafeString:
    if game.underway.fight:
        return _joined(turn_order.bystander(campaign_id, game, one) for one in characters)
    return _joined(rows.render(rows.row(campaign_id, game, one)) for one in characters)


def _journal(campaign: Campaign, game: Game) -> dict[str, Any]:
    pk, found = campaign.pk, reading.entries(campaign.pk, campaign.head + 1, RECENT)
    recent = [entry for entry in found if entry.number <= campaign.head]
    days = tuple(
        (day, tuple(latest.earlier(pk, game, entry) for entry in same))
        for day, same in reading.by_day(game.settings, recent[1:])
    )
    fight, last = game.underway.fight, recent[0] if recent else None
    return {
        "turn": turn_order.turn(pk, game, fight, last) if fight else None,
        "after_a_fight": turn_order.has_just_ended(last),
        "last_entry": last,
        "undo": recent[0].label if recent else "",
        "redo": found[0].label if len(found) > len(recent) else "",
        "latest": html("table/pieces.html#latest", latest.latest(pk, game, recent[0])) if recent else "",
        "days": [(day, _each("earlier", same)) for day, same in days],
        "journal_url": url("journal", pk),
    }


def _each(piece: str, values: Any) -> SafeString:
    return _joined(html(f"table/pieces.html#{piece}", value) for value in values)


def _joined(pieces: Iterable[SafeString]) -> SafeString:
    return mark_safe("".join(pieces))
