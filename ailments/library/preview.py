"""What the ailment in the library's editor would do to the party."""

from contextlib import suppress

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from ailments.library.verdict import verdict
from campaigns.access import gm_page
from campaigns.models import Campaign
from patients import engine
from patients.foresight.prognosis import chance_of_death
from patients.wording.words import percent
from rules.library import Ailment, read_ailment
from rules.odds.outlook import Prognosis
from rules.odds.preview import Preview, try_on
from rules.refusal import Refusal
from rules.state import Character

MOST_SHOWN = 8
STAND_IN = Character(1, "A typical hero", 30, fortitude=5, reflex=5, will=5)


@gm_page
@require_POST
def preview(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game, ailment = engine.load(campaign), _typed(request.POST.get("ailment", ""))
    context: dict[str, object] = {}
    if ailment and ailment.form in game.rules.ailment_forms:
        party = [one for one in game.cast.party() if one.in_play] or [STAND_IN]
        found = [try_on(game, ailment, one) for one in party[:MOST_SHOWN]]
        judged = verdict(ailment, found, game.rules.conditions.have_values)
        context = {"rows": list(map(_row, found)), "verdict": judged, "more": len(party) - len(found)}
        context["sampled"] = max(round(100 * one.prognosis.margin) for one in found)
    return render(request, "foresight/preview.html", context)


def _typed(text: str) -> Ailment | None:
    """None while it is half typed. The name makes no difference, so it need not be there yet."""
    with suppress(ValueError, RecursionError, Refusal):
        if isinstance(fields := msgspec.json.decode(text), dict):
            return read_ailment({"kind": "other"} | fields | {"name": "Preview"})
    return None


def _row(one: Preview) -> dict[str, object]:
    found, full = one.prognosis, one.patient.max_health
    return {
        "name": one.patient.name,
        "catches": percent(one.catches),
        "death": _death(found),
        "grave": found.death >= 0.1,
        "lowest": one.lowest,
        "full": full,
        "lost": full - one.lowest,
    }


def _death(found: Prognosis) -> str:
    if found.unfinished <= 0.05:
        return chance_of_death(found)
    return f"{percent(found.death)} or more" if 0.01 <= found.death < 0.99 else "unknown"
