"""The dialog that does one thing to several characters or to a group, and the search of its pickers."""

from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from campaigns.access import gm_page
from campaigns.models import Campaign
from campaigns.views.common import posted
from patients import engine
from patients.acting import form_dialog
from patients.character import damage_line
from patients.character.harm_forms import TABS
from patients.page_parts import pickers
from patients.page_parts.fragments import url
from patients.row_field.line import foretell
from rules.commands.base import some
from rules.refusal import Refusal


@gm_page
def selection(request: HttpRequest, campaign: Campaign, tab: str = "damage") -> HttpResponse:
    game = engine.load(campaign)
    offered = {name: form for name, form in TABS.items() if form.offered(game.rules)}
    tab = request.GET.get("tab", tab)
    if tab not in offered:
        raise Http404

    names, group = request.GET.getlist("patients"), request.GET.get("group", "")
    if tab == "rest" and not names and not group:
        names = [hero.name for hero in game.cast.party() if hero.in_play]
    initial = {name: request.GET.get(name) for name in ("ailment", "healer", "exhausted")}
    for name in (initial["exhausted"], initial["healer"]):
        if name and name not in names:
            names.append(name)
    form = offered[tab](game, names, group, posted(request), initial=initial)
    if tab == "damage":
        form.fields["amount"].widget.attrs["data-foretold"] = url("selection-line", campaign.pk)

    whom = urlencode({"group": group} if group else {"patients": names}, doseq=True)
    address = url("selection", campaign.pk)
    tabs = [(name, kind.tab, f"{address}?tab={name}&{whom}") for name, kind in offered.items()]
    title = group or some(names) or offered[tab].tab
    return form_dialog(request, campaign, form, "table/selection.html", tab=tab, tabs=tabs, title=title)


@gm_page
@require_safe
def foretell_line(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """What the line in the Damage dialog would do. Nothing, for a bare amount."""
    typed = request.GET.get("amount", "")
    if not damage_line.is_a_line(typed):
        return JsonResponse({"text": "", "tone": "hint"})
    game = engine.load(campaign)
    try:
        patients = damage_line.patients_of(game, request.GET.getlist("patients"), request.GET.get("group", ""))
    except Refusal as refusal:
        return JsonResponse({"text": refusal.message, "tone": "refused"})
    return JsonResponse(foretell(damage_line.signed(typed, request.GET.get("way", "")), game, patients[0], patients))


@gm_page
@require_safe
def search_shelf(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    shelf = request.GET.get("shelf", "ailments")
    if shelf not in pickers.SHELVES:
        raise Http404
    return JsonResponse({"found": pickers.found(engine.load(campaign), shelf, request.GET.get("q", ""))})
