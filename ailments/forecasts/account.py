"""The closing account of an outbreak: how many died, and about how many would have if nobody had acted."""

from hashlib import sha256
from statistics import median
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ailments.forecasts.groups import Group
from campaigns.access import gm_page
from campaigns.models import Campaign
from patients import engine
from rules.game import Game
from rules.odds import hindsight
from rules.odds.hindsight import Outbreak
from rules.time import calendar
from rules.time.durations import DAY

KEPT_FOR = DAY


def so_far(game: Game, group: Group) -> dict[str, Any] | None:
    """What is known without playing anything again. None unless an outbreak is over."""
    outbreak = hindsight.last_outbreak(group.members)
    if not outbreak:
        return None
    return {
        "key": _key(group, outbreak),
        "ailment": game.library.ailments[outbreak.ailment].name,
        "ended": calendar.date(game.settings, outbreak.ended),
        "fell_ill": group.scaled(outbreak.fell_ill + _cleared_away(group, outbreak)),
        "cured": group.scaled(outbreak.ended_by("cured")),
        "died": group.scaled(_died(group, outbreak)),
    }


@gm_page
@require_safe
def unchecked(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """The account's last sentence, which takes playing the outbreak again."""
    game = engine.load(campaign)
    group = Group.named(campaign, game, request.GET.get("name", ""))
    outbreak = hindsight.last_outbreak(group.members)
    if not outbreak:
        return HttpResponse()
    key = f"unchecked:{campaign.pk}:{_key(group, outbreak, game.library.ailments[outbreak.ailment], campaign.seed)}"
    share = cache.get(key)
    if share is None:
        runs = range(hindsight.RUNS)
        share = median(hindsight.share_who_would_die(game, group.members, outbreak, run) for run in runs)
        cache.set(key, share, KEPT_FOR)
    alive_at_first = group.size - group.census.at(outbreak.began - 1)["dead"]
    would_die = group.scaled(share * alive_at_first)
    saved = would_die - group.scaled(_died(group, outbreak))
    return render(request, "foresight/outbreak.html#unchecked", {"would_die": would_die, "saved": saved})


def _died(group: Group, outbreak: Outbreak) -> int:
    return outbreak.ended_by("died") + _cleared_away(group, outbreak)


def _cleared_away(group: Group, outbreak: Outbreak) -> int:
    """Those who died while it ran, and are no longer among the members. They are taken to have died of it."""
    all_who_died = group.census.at(outbreak.ended)["dead"] - group.census.at(outbreak.began - 1)["dead"]
    still_members = 0
    for member in group.members:
        if member.died_of and outbreak.began <= member.died_of.time <= outbreak.ended:
            still_members += 1
    return max(0, all_who_died - still_members)


def _key(group: Group, outbreak: Outbreak, *more: object) -> str:
    """It stays the same while later commands leave the outbreak's past alone."""
    about = (group.name, group.size, group.population, outbreak.ailment, outbreak.began, outbreak.ended)
    return sha256(repr((about, len(outbreak.cases), more)).encode()).hexdigest()[:24]
