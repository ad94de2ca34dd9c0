"""The parts that the pages of cases and groups share: the clock, ongoing exposures and standing orders."""

from itertools import groupby
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.models import Campaign
from patients.gm import latest
from patients.gm.board import RECENT
from patients.gm.fragments import html, values
from patients.journal import reading, words
from patients.wards import census
from rules import calendar, orders, supplies
from rules.actions.base import TOOLS
from rules.commands.planning import USUAL_PER_DAY, orders_for
from rules.durations import DAY
from rules.fields import listed
from rules.game import Game
from rules.state import Character, Order

NAMED = 4


def live_page(request: HttpRequest, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
    """A whole page, or only its `live` part for a page that is open already."""
    if "HX-Request" in request.headers and "HX-History-Restore-Request" not in request.headers:
        return render(request, f"{template}#live", context)
    return render(request, template, context, status=status)


def clock(campaign: Campaign, game: Game) -> dict[str, Any]:
    found = reading.entries(campaign.pk, campaign.head + 1, RECENT)
    recent = [entry for entry in found if entry.number <= campaign.head]
    return {
        "now": calendar.moment(game.settings, game.time),
        "undo": recent[0].label if recent else "",
        "redo": found[0].label if len(found) > len(recent) else "",
        "latest": html("table/pieces.html#latest", latest.latest(campaign.pk, game, recent[0])) if recent else "",
    }


def exposures(campaign: Campaign, game: Game, group: str = "") -> list[dict[str, Any]]:
    return [_exposure(game, exposure) for exposure in census.exposures(campaign, group)]


def nursing(game: Game, group: str) -> dict[str, Any]:
    """The orders that stand for a group, and who could be given more."""
    given = orders_for(game, group)
    able = [one for one in game.cast.principals() if not (one.dead or one.benched)]
    trained = [one for one in able if one.medicine_ranks]
    return {
        "nurses": [
            _nurse(game, healer, [order for _, order in held]) for healer, held in groupby(given, lambda pair: pair[0])
        ],
        "healers": _candidates(game, trained),
        "anyone": sorted(able, key=lambda one: -one.medicine_ranks),
        "actions": [game.rules.actions[name] for name in orders.ACTIONS if name in game.rules.actions],
        "per_day": USUAL_PER_DAY,
        "nurse": values({"do": "nurse", "group": group, "healers": []}),
        **{do: values({"do": do, "group": group}) for do in ("add_order", "end_nursing")},
    }


def _candidates(game: Game, trained: list[Character]) -> list[tuple[Character, bool, str]]:
    """Each with whether they are ticked, and why they are unfit. NPCs are ticked only if no player character is fit."""
    unfit = {one.number: _unfit(game, one) for one in trained}
    fit = [one for one in trained if not unfit[one.number]]
    ticked = {one.number for one in [one for one in fit if not one.npc] or fit}
    return [(one, one.number in ticked, unfit[one.number]) for one in trained]


def _unfit(game: Game, healer: Character) -> str:
    if healer.status != "alive":
        return "down"
    return "" if supplies.equipped(game, healer, TOOLS) else "no tools"


def _exposure(game: Game, exposure: census.Exposure) -> dict[str, Any]:
    ailment, names = game.library.ailments[exposure.ailment].name, exposure.names
    whom = {"group": exposure.group} if exposure.group else {"patients": names}
    return {
        "ailment": ailment,
        "vector": exposure.vector,
        "group": exposure.group,
        "who": listed(names) if len(names) <= NAMED else words.count(len(names), "character"),
        # A timer in the past is that of someone on the bench.
        "next": calendar.moment(game.settings, exposure.due, game.time) if exposure.due >= game.time else "",
        "end": values({"do": "end_exposure", "ailment": ailment, "vector": exposure.vector or None, **whom}),
    }


def _nurse(game: Game, healer: Character, held: list[Order]) -> dict[str, Any]:
    return {
        "healer": healer,
        "hindrance": _hindrance(game, healer, held),
        "orders": [
            {
                "label": game.rules.actions[order.action].label,
                "seen": order.seen if game.time < order.day_began + DAY else 0,
                "per_day": order.per_day,
                "end": values({"do": "end_order", "healer": healer.name, "action": order.action, "group": order.group}),
            }
            for order in held
        ],
    }


def _hindrance(game: Game, healer: Character, held: list[Order]) -> str:
    """Why an order would come to nothing, which it otherwise does in silence."""
    actions = [game.rules.actions[order.action] for order in held]
    if healer.benched or healer.status != "alive":
        return f"Is {'benched' if healer.benched else healer.status}, and sees nobody."
    if not supplies.equipped(game, healer, TOOLS) and (blocked := [one.label for one in actions if one.kit]):
        return f"Needs healer's tools for {listed(blocked)}."
    if game.rules.has("sup") and not supplies.stock(game, healer) and "treat_disease" in (one.name for one in actions):
        return "Has no SUP for Treat Disease."
    return ""
