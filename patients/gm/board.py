"""The dashboard's live part, put together from its pieces."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from campaigns.models import Campaign
from patients.gm import alerts, latest, rows, tray
from patients.gm.fragments import html, url
from patients.journal import reading
from rules.game import Game
from rules.time import calendar

RECENT = 14


class Controls(NamedTuple):
    campaign_id: int
    rests: bool
    patch_up: bool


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
    )
    pieces = {
        "urgent": _each("urgent", alerts.urgent(pk, game)),
        "party": _joined(rows.render(rows.row(pk, game, one)) for one in everyone if not one.npc),
        "npcs": _joined(rows.render(rows.row(pk, game, one)) for one in everyone if one.npc),
        "crowds": _each("crowd", crowds),
        "due": html("table/pieces.html#due", alerts.due_next(game, crowds)),
        "clock_buttons": html("table/controls.html#clock", controls),
        "tools": html("table/controls.html#tools", controls),
        "tray": tray.render(campaign),
    }
    context = {
        "campaign": campaign,
        "game": game,
        "dead_npcs": any(one.npc and one.dead for one in everyone),
        "board_url": url("board", pk),
        "do_url": url("do", pk),
        "date": calendar.date(game.settings, game.time),
        "time": calendar.time_of_day(game.settings, game.time),
    }
    return mark_safe(render_to_string("table/board.html", context | pieces | _journal(campaign, game)))


def _journal(campaign: Campaign, game: Game) -> dict[str, Any]:
    pk, found = campaign.pk, reading.entries(campaign.pk, campaign.head + 1, RECENT)
    recent = [entry for entry in found if entry.number <= campaign.head]
    days = tuple(
        (day, tuple(latest.earlier(pk, game, entry) for entry in same))
        for day, same in reading.by_day(game.settings, recent[1:])
    )
    return {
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
