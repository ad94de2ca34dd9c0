"""What the ailment in the library's editor would do to the party and to a town, and who would find its clues."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from ailments.cases import census
from ailments.library.verdict import for_a_town, verdict
from campaigns.access import gm_page
from campaigns.models import Campaign
from patients import engine
from patients.foresight.panel import chance_of_death
from patients.wording.words import percent
from rules.commands.outbreaks import VILLAGERS_HEALTH
from rules.game import Game
from rules.library import Ailment, read_ailment
from rules.odds.clues import chance_to_reach
from rules.odds.outlook import Prognosis
from rules.odds.preview import Preview, try_on
from rules.refusal import Refusal
from rules.state import Character

MOST_SHOWN = 8
TYPICAL_HERO = Character(1, "A typical hero", 30, fortitude=5, reflex=5, will=5)
TYPICAL_VILLAGER = Character(1, "A villager", VILLAGERS_HEALTH, npc=True)


@gm_page
@require_POST
def preview(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game, ailment = engine.load(campaign), _typed(request.POST.get("ailment", ""))
    if not ailment or ailment.form not in game.rules.ailment_forms:
        return render(request, "foresight/preview.html")
    party = [hero for hero in game.cast.party() if hero.in_play] or [TYPICAL_HERO]
    shown = party[:MOST_SHOWN]
    heroes = [try_on(game, ailment, hero) for hero in shown]
    villager = census.a_villager(campaign) or TYPICAL_VILLAGER
    on_a_villager = try_on(game, ailment, villager)
    villagers_name = villager.name
    if villager.crowd:
        villagers_name = f"One of {villager.crowd}"
    context = {
        "rows": [_row(hero.patient.name, hero) for hero in heroes],
        "villager": _row(villagers_name, on_a_villager),
        "verdict": verdict(ailment, heroes, game.rules.conditions.have_values),
        "town_verdict": for_a_town(on_a_villager),
        "more": len(party) - len(shown),
        "sampled": max(round(100 * tried.prognosis.margin) for tried in (*heroes, on_a_villager)),
    }
    return render(request, "foresight/preview.html", context | _clue_chances(game, ailment, shown))


def _typed(text: str) -> Ailment | None:
    """None while it is half typed. Its name need not be there yet."""
    try:
        fields = msgspec.json.decode(text)
        if isinstance(fields, dict):
            return read_ailment({"kind": "other"} | _with_some_name(fields))
    except (ValueError, RecursionError, Refusal):
        pass
    return None


def _with_some_name(fields: dict[str, Any]) -> dict[str, Any]:
    """A name that is there is kept, since a ward may be against it."""
    name = fields.get("name")
    if isinstance(name, str) and name.strip():
        return fields
    return fields | {"name": "Preview"}


def _row(name: str, tried: Preview) -> dict[str, object]:
    full = tried.patient.max_health
    return {
        "name": name,
        "catches": percent(tried.catches),
        "death": _death(tried.prognosis),
        "grave": tried.prognosis.death >= 0.1,
        "lowest": tried.lowest,
        "full": full,
        "lost": full - tried.lowest,
    }


def _death(prognosis: Prognosis) -> str:
    if prognosis.unfinished <= 0.05:
        return chance_of_death(prognosis)
    if 0.01 <= prognosis.death < 0.99:
        return f"{percent(prognosis.death)} or more"
    return "unknown"


def _clue_chances(game: Game, ailment: Ailment, heroes: list[Character]) -> dict[str, Any]:
    """A column for each depth at which it has a clue, and a row for each hero."""
    depths = sorted({clue.depth for clue in ailment.clues})
    rows = []
    for hero in heroes:
        rows.append((hero.name, [percent(chance_to_reach(game, hero, ailment, depth)) for depth in depths]))
    return {"depths": depths, "clue_chances": rows}
