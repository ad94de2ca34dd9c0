"""The Prepare page and its dialogs."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.access import gm_page
from campaigns.models import Campaign
from campaigns.views.common import posted
from patients import engine
from patients.acting import form_dialog
from patients.fight import prepared
from patients.page_parts.addresses import numbered
from patients.page_parts.later import TimingForm
from patients.prepare import bodies, schedule
from patients.prepare.body_form import BodyForm
from patients.prepare.hazard_form import HazardForm
from patients.table import live_pages

ITEMS_A_PAGE = 25


@gm_page
@require_safe
def page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game = engine.load(campaign)
    items = sorted(game.library.scheduled.items(), key=lambda held: (held[1].next, held[0]))
    shown = Paginator(items, ITEMS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "campaign": campaign,
        "page": shown,
        "items": [schedule.row(game, number, item) for number, item in shown],
        "fights": prepared.rows(game),
        "is_fighting": game.underway.fight is not None,
        "has_forensics": bool(bodies.examination(game)),
        "bodies": bodies.rows(game),
        **live_pages.clock(campaign, game),
    }
    return live_pages.live_page(request, "prepare/prepare.html", context)


@gm_page
def add_note(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return form_dialog(request, campaign, TimingForm(engine.load(campaign), posted(request)))


@gm_page
def add_hazard(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return form_dialog(request, campaign, HazardForm(engine.load(campaign), posted(request)))


@gm_page
def edit_scheduled(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    game = engine.load(campaign)
    item = game.library.scheduled.get(number)
    if not item:
        raise Http404
    form = TimingForm(game, posted(request), item)
    return form_dialog(request, campaign, form, "prepare/scheduled.html", item=schedule.row(game, number, item))


@gm_page
def add_body(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return form_dialog(request, campaign, BodyForm(engine.load(campaign), None, posted(request)), "prepare/body.html")


@gm_page
def edit_body(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    game = engine.load(campaign)
    return form_dialog(request, campaign, BodyForm(game, numbered(game, number), posted(request)), "prepare/body.html")
