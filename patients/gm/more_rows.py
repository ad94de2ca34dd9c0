"""The rows that a large table's board has no room for, a page at a time."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import gm_page
from campaigns.models import Campaign
from patients import engine
from patients.portraits import keeping
from patients.table import board
from rules.values.names import name_key


@gm_page
@require_safe
def page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game = engine.load(campaign)
    wanted = name_key(request.GET.get("named", ""))
    _, folded = board.outside_the_order(game)
    fitting = [character for character in folded if wanted in name_key(character.name)]
    shown = Paginator(fitting, board.MOST_ROWS).get_page(request.GET.get("page"))
    context = {"page": shown, "rows": board.rows_of(campaign.pk, game, shown, keeping.versions(campaign.pk))}
    return render(request, "table/more_rows.html#rows", context)
