"""The line in the Expose dialog: what the chosen ailment does, and how likely they are to catch it."""

import re
from statistics import fmean

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import gm_page
from campaigns.models import Campaign
from patients import engine
from patients.wording import words
from patients.wording.forms import presenter_of
from rules.game import Game
from rules.library import Ailment, PoolAilment, number_of
from rules.odds.preview import chance_to_catch
from rules.state import Character
from rules.values import vectors

MOST_NAMED = 6
MOST_WEIGHED = 100


@gm_page
@require_safe
def about_ailment(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game = engine.load(campaign)
    if (number := number_of(game.library.ailments, request.GET.get("ailment", ""))) is None:
        return HttpResponse()
    ailment, group = game.library.ailments[number], request.GET.get("group")
    named = game.cast.group(group) if group else map(game.cast.find, request.GET.getlist("patients")[:MOST_WEIGHED])
    patients = [one for one in named if one and one.in_play]
    context = {
        "ailment": ailment,
        "gist": presenter_of(ailment).gist(game.rules),
        "by_save": not isinstance(ailment, PoolAilment),
    }
    if patients and request.GET.get("way") != "infect":
        context["chances"] = _chances(game, _as_met(ailment, request.GET), patients)
        context["shared"] = _shared_roll(game, ailment) if patients[1:] else ""
    return render(request, "table/about_ailment.html", context)


def _as_met(ailment: Ailment, typed: QueryDict) -> Ailment | None:
    """None if it doesn't travel that way."""
    if isinstance(ailment, PoolAilment):
        ways = vectors.ways(typed.get("vector", "").strip().lower() or None, ailment.vectors)
        return ailment.model_copy(update={"vectors": ways}) if ways else None
    shift = re.fullmatch(r"[-+]?[0-9]{1,3}", typed.get("dc_shift", "").strip())
    return ailment.model_copy(update={"dc": ailment.dc + int(shift[0])}) if shift else ailment


def _chances(game: Game, ailment: Ailment | None, patients: list[Character]) -> str:
    if not ailment:
        return "It doesn't travel that way, so nobody would catch it."
    weighed = patients[:: 1 + (len(patients) - 1) // MOST_WEIGHED]
    chances = [chance_to_catch(game, ailment, one) for one in weighed]
    if len(patients) > MOST_NAMED:
        mean = fmean(chances)
        return (
            f"Each fails {words.percent(mean)} of the time: about {round(mean * len(patients)):,} of {len(patients):,}."
        )
    each = (f"{one.name} {words.percent(chance)}" for one, chance in zip(weighed, chances, strict=True))
    return f"Chance to fail: {', '.join(each)}."


def _shared_roll(game: Game, ailment: Ailment) -> str:
    settings = game.settings
    if not isinstance(ailment, PoolAilment) or settings.transmission != "shared":
        return ""
    no_hits = ((settings.hit_on - 1) / settings.pool_sides) ** ailment.transmission
    return (
        f"One Transmission roll serves them all, so many fall ill or few do: {words.percent(no_hits)} of the time it "
        "has no hits, and nobody does. Settings can give each their own."
    )
