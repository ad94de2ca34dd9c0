"""The list of groups, and one group's page."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from ailments.cases import census, nursing, panels
from ailments.cases.forms import JoinForm
from campaigns.access import gm_page
from campaigns.models import Campaign
from campaigns.views.common import posted
from patients import engine
from patients.acting import form_dialog
from patients.page_parts.fragments import url, values
from patients.table import live_pages, rows
from rules.commands.planning import orders_for
from rules.game import Game
from rules.state import Character
from rules.values.fields import listed, name_key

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
        "can_expose": "pool" in game.rules.ailment_forms,
    }
    return live_pages.live_page(request, "cases/groups.html", context)


@gm_page
@require_safe
def group(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """A group with nobody in it still has a page, from which its removal can be undone."""
    if not (name := " ".join(request.GET.get("name", "").split())[:120]):
        return redirect("groups", campaign.pk)
    game = engine.load(campaign)
    found = census.groups(campaign).get(name_key(name), census.Group(name))
    members = census.members(campaign, name)
    context = {
        "campaign": campaign,
        "group": found,
        "ailments": census.ailments(members),
        "dead_npcs": members.filter(standing="dead", npc=True).count() if found.counts["dead"] else 0,
        "exposures": panels.exposures(campaign, game, found.name),
        "can_expose": "pool" in game.rules.ailment_forms,
        "whom": urlencode({"group": found.name}),
        "remove_crowd": values({"do": "remove_crowd", "name": found.name}),
        **{do: values({"do": do, "group": found.name}) for do in ("clear_dead", "leave_group")},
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
    sort = asked.removeprefix("-") if asked.removeprefix("-") in census.SORTS else "state"
    descending, members = asked == f"-{sort}", census.members(campaign, name)
    if show in census.TONES:
        members = census.who_are(members, show)
    page = Paginator(census.sorted_ids(members, sort, descending), MEMBERS_A_PAGE).get_page(request.GET.get("page"))
    return {
        "page": page,
        "members": [_row(campaign.pk, game, member) for member in census.load(list(page))],
        "show": show if show in census.TONES else "",
        "sort": sort,
        "descending": descending,
        "sorts": [(key, f"-{key}" if key == sort and not descending else key) for key in census.SORTS],
    }


def _row(campaign_id: int, game: Game, member: Character) -> str:
    """As on the table, less what a whole ward would repeat, and with the way to the cases that have ended."""
    row = rows.row(campaign_id, game, replace(member, cooldowns=[], exposures=[]))
    past = tuple(
        rows.Chip(
            f"{'Cured of' if case.how == 'cured' else 'Had'} {game.library.ailments[case.ailment].name}",
            "" if member.dead else "info",
            "book",
            link=url("case", campaign_id, member.number, case.number),
        )
        for case in member.past_cases[-PAST_CASES_SHOWN:]
    )
    return rows.render(row._replace(chips=row.chips + past))


def _nursed_by(game: Game, group: str) -> str:
    return listed(dict.fromkeys(healer.name for healer, _ in orders_for(game, group)))
