"""The dialog for patching up the party: an estimate first, then one click."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import gm_page
from campaigns.models import Campaign
from patients import engine
from patients.journal.words import percent
from rules.clock.patch_up import Plan
from rules.game import Game
from rules.odds.patching import Estimate, estimate
from rules.state import Character
from rules.time import calendar
from rules.time.durations import spoken
from rules.values.fields import listed

_STOPS_SHORT = {
    "dying": "{who} falls Dying or dies meanwhile, which stops the clock",
    "gave_up": "wounds remain that nobody can heal within a day",
    "rolls": "it stops early, because so much else is going on",
}


@gm_page
@require_safe
def dialog(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """It opens with the whole party and every healer. With `chosen`, only those ticked count."""
    game = engine.load(campaign)
    present = [one for one in game.cast.principals() if not (one.dead or one.benched)]
    wounded = [one for one in present if one.wound_damage]
    able = game.rules.patching.able(game, present)
    if "chosen" in request.GET:
        patients = [one for one in wounded if one.name in request.GET.getlist("patients")]
        healers = [one for one in able if one.name in request.GET.getlist("healers")]
    else:
        patients, healers = [one for one in wounded if not one.npc], able
    context: dict[str, Any] = {"campaign": campaign, "wounded": wounded, "able": able}
    context["ailing"] = listed(one.name for one in present if one.ailment_damage and not one.npc)
    context |= {"patients": patients, "healers": healers}
    plan = Plan(patients, healers, risky_surgery=request.GET.get("risky_surgery") == "true")
    context["surgeons"] = listed(one.name for one in game.rules.patching.surgeons(game, able))
    if (wounded and not patients) or (able and not healers):
        context["refusal"] = "Tick at least one patient and one healer."
    elif refusal := game.rules.patching.refusal(game, plan):
        context["refusal"] = refusal.message
    else:
        context |= _estimated(game, plan)
    template = "foresight/patch_up.html#estimate" if "chosen" in request.GET else "foresight/patch_up.html"
    return render(request, template, context)


def _estimated(game: Game, plan: Plan) -> dict[str, Any]:
    found = estimate(game, plan)
    quick, likely, slow = found.seconds
    return {
        "likely": spoken(likely),
        "range": f"{spoken(quick)} to {spoken(slow)}" if quick < slow else "",
        "ends": calendar.moment(game.settings, game.time + likely, game.time),
        "runs": found.runs,
        "gives": _counted(plan.healers, found.treatments),
        "gets": _counted(plan.patients, found.treated),
        "warnings": list(_warnings(found)),
    }


def _counted(people: list[Character], counts: dict[int, float]) -> str:
    return ", ".join(f"{one.name} {_about(counts.get(one.number, 0))}" for one in people)


def _about(mean: float) -> str:
    return "0 or 1" if 0 < mean <= 0.5 else str(round(mean))


def _warnings(found: Estimate) -> Iterator[str]:
    who = " or ".join(found.fallen) or "someone"
    for halt, share in found.halts.items():
        yield f"In {percent(share)} of trial runs, {_STOPS_SHORT[halt].format(who=who)}."
