"""The list of groups, and one group's page."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from ailments.cases import census, dosing, investigation, nursing, panels
from ailments.cases.forms import JoinForm
from campaigns.access import gm_page
from campaigns.models import Campaign
from campaigns.views.common import posted
from patients import engine
from patients.acting import form_dialog
from patients.page_parts.fragments import url, values
from patients.portraits import keeping
from patients.table import live_pages, rows
from patients.table.labels import Chip
from rules.care import brewing
from rules.cases import towns
from rules.commands.planning import orders_for
from rules.game import Game
from rules.state import Character, PastCase
from rules.values.fields import listed
from rules.values.names import name_key

MEMBERS_A_PAGE = 25
PAST_CASES_SHOWN = 2


@gm_page
@require_safe
def groups(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game, found = engine.load(campaign), census.groups(campaign)
    for healer in game.cast.healers_at_work():
        for order in healer.orders:  # an order outlasts its group's last member, and must still be found
            found.setdefault(name_key(order.group), census.Group(order.group))
    context = {
        "campaign": campaign,
        "groups": [(group, _nursed_by(game, group.name)) for _, group in sorted(found.items())],
        "exposures": panels.exposures(campaign, game),
        "can_expose": game.rules.has("precautions"),
    }
    return live_pages.live_page(request, "cases/groups.html", context)


@gm_page
@require_safe
def group(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """A group with nobody in it still has a page, from which its removal can be undone."""
    name = " ".join(request.GET.get("name", "").split())[:120]
    if not name:
        return redirect("groups", campaign.pk)
    game = engine.load(campaign)
    found = census.groups(campaign).get(name_key(name), census.Group(name))
    members = census.members(campaign, name)
    running, beliefs = census.ailments(members), census.beliefs(members)
    is_shown = towns.is_shown(game, name)
    context = {
        "campaign": campaign,
        "group": found,
        "ailments": running,
        "mysteries": investigation.mysteries_in(game, beliefs),
        "offers": investigation.offers(game, found.name, beliefs),
        "specifics": dosing.panel(game, found.name, [ailment for ailment, _ in running]),
        "can_dose": bool(game.remedies),
        "can_brew": bool(brewing.recipes(game)),
        "is_shown": is_shown,
        "show_group": values({"do": "show_group", "group": found.name, "shown": not is_shown}),
        "dead_npcs": members.filter(standing="dead", npc=True).count(),
        "exposures": panels.exposures(campaign, game, found.name),
        "can_expose": game.rules.has("precautions"),
        "whom": urlencode({"group": found.name}),
        "remove_crowd": values({"do": "remove_crowd", "name": found.name}),
        "clear_dead": values({"do": "clear_dead", "group": found.name}),
        "leave_group": values({"do": "leave_group", "group": found.name}),
        **live_pages.clock(campaign, game),
        **nursing.panel(campaign, game, found.name),
        **_member_list(request, campaign, game, name),
    }
    return live_pages.live_page(request, "cases/group.html", context)


@gm_page
def join(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    known = sorted(group.name for group in census.groups(campaign).values())
    group, names = request.GET.get("group", ""), request.GET.getlist("patients")
    return form_dialog(request, campaign, JoinForm(engine.load(campaign), group, names, known, posted(request)))


def _member_list(request: HttpRequest, campaign: Campaign, game: Game, name: str) -> dict[str, Any]:
    asked, show = request.GET.get("sort", ""), request.GET.get("show", "")
    sort = asked.removeprefix("-")
    if sort not in census.SORTS:
        sort = "state"
    descending = asked == f"-{sort}"
    # What each heading's link asks for. The one in use turns the order round.
    sorts = {key: key for key in census.SORTS}
    if not descending:
        sorts[sort] = f"-{sort}"
    members = census.members(campaign, name)
    if show in rows.TONES:
        members = census.who_are(members, show)
    else:
        show = ""
    page = Paginator(census.sorted_ids(members, sort, descending), MEMBERS_A_PAGE).get_page(request.GET.get("page"))
    portraits = keeping.versions(campaign.pk)
    return {
        "page": page,
        "members": [_row(campaign.pk, game, member, portraits) for member in census.load(list(page))],
        "show": show,
        "sort": sort,
        "descending": descending,
        "sorts": sorts.items(),
    }


def _row(campaign_id: int, game: Game, member: Character, portraits: dict[int, str]) -> str:
    """As on the table, less what a whole ward would repeat, and with the way to the cases that have ended."""
    row = rows.row(campaign_id, game, replace(member, cooldowns=[], exposures=[]), portraits=portraits)
    past = tuple(_past_case_chip(campaign_id, game, member, case) for case in member.past_cases[-PAST_CASES_SHOWN:])
    return rows.render(row._replace(chips=row.chips + past))


def _past_case_chip(campaign_id: int, game: Game, member: Character, case: PastCase) -> Chip:
    ailment = game.library.ailments[case.ailment].name
    text = f"Had {ailment}"
    if case.how == "cured":
        text = f"Cured of {ailment}"
    tone = "info"
    if member.dead:
        tone = ""
    return Chip(text, tone, "book", link=url("case", campaign_id, member.number, case.number))


def _nursed_by(game: Game, group: str) -> str:
    return listed(dict.fromkeys(healer.name for healer, _ in orders_for(game, group)))
