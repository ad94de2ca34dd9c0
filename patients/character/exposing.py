"""The line in the Expose dialog: what the chosen ailment does, and how likely they are to catch it."""

import math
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
from rules.library import Ailment, number_of
from rules.odds.preview import chance_to_catch
from rules.state import Character

MOST_NAMED = 6
MOST_WEIGHED = 100  # of a larger group, an even sample stands for all


@gm_page
@require_safe
def about_ailment(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game = engine.load(campaign)
    number = number_of(game.library.ailments, request.GET.get("ailment", ""))
    if number is None:
        return HttpResponse()
    ailment = game.library.ailments[number]
    context = {"ailment": ailment, "gist": presenter_of(ailment).gist(game.rules)}
    patients = _patients(game, request.GET)
    if patients and request.GET.get("way") != "infect":
        context["chances"] = _chances(game, _as_met(ailment, request.GET), patients)
        if len(patients) > 1:
            context["shared"] = presenter_of(ailment).shared_roll(game)
    return render(request, "table/about_ailment.html", context)


def _patients(game: Game, typed: QueryDict) -> list[Character]:
    if typed.get("group"):
        return [member for member in game.cast.group(typed.get("group", "")) if member.in_play]
    named = map(game.cast.find, typed.getlist("patients")[:MOST_WEIGHED])
    return [patient for patient in named if patient and patient.in_play]


def _as_met(ailment: Ailment, typed: QueryDict) -> Ailment | None:
    """With the vector or the change of DC that the GM typed. None if it doesn't travel that way."""
    shift = typed.get("dc_shift", "").strip()
    if not re.fullmatch(r"[-+]?[0-9]{1,3}", shift):
        shift = "0"
    return ailment.as_met(typed.get("vector", "").strip().lower() or None, int(shift))


def _chances(game: Game, ailment: Ailment | None, patients: list[Character]) -> str:
    if not ailment:
        return "It doesn't travel that way, so nobody would catch it."
    weighed = patients[:: math.ceil(len(patients) / MOST_WEIGHED)]
    chances = [chance_to_catch(game, ailment, patient) for patient in weighed]
    if len(patients) > MOST_NAMED:
        mean = fmean(chances)
        expected = round(mean * len(patients))
        return f"Each fails {words.percent(mean)} of the time: about {expected:,} of {len(patients):,}."
    each = [f"{patient.name} {words.percent(chance)}" for patient, chance in zip(weighed, chances, strict=True)]
    return f"Chance to fail: {', '.join(each)}."
