"""Starting a fight, passing the turn on, and changing the order."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.access import gm_page
from campaigns.models import Campaign
from patients import engine
from patients.acting import act, done, shows_refusals
from patients.engine.running import StillWaiting
from patients.fight import lineup
from patients.fight.typed_order import written
from patients.player import initiative
from patients.table import turn_order
from rules.clock import fights
from rules.commands.fights import NextTurn
from rules.game import Game
from rules.refusal import Refusal, invalid
from rules.underway import Fight, Place

MOST_OFFERED = 24


@gm_page
@require_http_methods(["GET", "POST"])
@shows_refusals
def start(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game = engine.load(campaign)
    if request.method == "GET":
        return render(request, "fight/start.html", _lined_up(campaign, game, QueryDict("by_number=on")))
    context = _lined_up(campaign, game, request.POST)
    if not (context["error"] or context["entrants"]):
        context["error"] = "Name at least one who fights."
    if not context["error"]:
        try:
            return done(request, act(request, campaign, {"do": "start_fight", **lineup.as_fields(context["entrants"])}))
        except StillWaiting:
            raise
        except Refusal as refusal:
            context["error"] = next(iter(refusal.fields.values()), refusal.message)
    return render(request, "fight/start.html", context, status=422)


@gm_page
@require_safe
def preview(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return render(request, "fight/start.html#lineup", _lined_up(campaign, engine.load(campaign), request.GET))


@gm_page
@require_POST
@shows_refusals
def next_turn(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Ends the turn that the GM saw. If another GM has just done so, that is no error."""
    revision: object = request.POST.get("revision")
    for _ in range(2):
        try:
            return done(request, act(request, campaign, {"do": "next_turn", "revision": revision}))
        except StillWaiting as waiting:
            if waiting.label != NextTurn.title:
                raise
            return _as_it_stands(request, campaign, "This turn still waits for real dice.")
        except Refusal as refusal:
            fight = engine.load(campaign).underway.fight
            if fight and refusal.code != "stale":
                raise
        if not fight or turn_order.turn_key(fight) != request.POST.get("turn"):
            break
        revision = campaign.revision  # something else changed, such as a player's health
    return _as_it_stands(request, campaign, "The turn has already moved on.")


@gm_page
@require_POST
@shows_refusals
def join(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game = engine.load(campaign)
    order = list(_fight(game).order)
    taken = [place.name for place in order]
    line = written(request.POST["name"], None) if "name" in request.POST else request.POST.get("order", "")
    if not (entrants := lineup.named(game, line, initiative.sent(campaign.pk), taken)):
        raise invalid("Type who joins, such as “ogre 12”.")
    fields = lineup.as_fields(entrants)
    if len(entrants) == 1:
        name = entrants[0].name
        fields = {"do": "join_fight", "name": name, "initiative": fields["initiative"].get(name)}
    else:
        for name in fields["order"]:
            fights.fit_in(order, Place(name, None, fields["initiative"].get(name)))
        fields |= {"do": "edit_fight", "order": [place.name for place in order], "revision": campaign.revision}
    return done(request, act(request, campaign, fields))


@gm_page
@require_POST
@shows_refusals
def move(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Moves `name` to where `to` stands, or a `step` up or down. To move down in one's own turn is to delay."""
    game = engine.load(campaign)
    fight, posted = _fight(game), request.POST
    names = [place.name for place in fight.order]
    if posted.get("name") not in names or posted.get("to", names[0]) not in names:
        raise Refusal("stale", "The order has changed. Look again, and repeat it.")
    was = names.index(posted.get("name", ""))
    to = names.index(posted.get("to", "")) if "to" in posted else was + (-1 if posted.get("step") == "up" else 1)
    if to == was or not 0 <= to < len(names):
        return _as_it_stands(request, campaign)
    passed = [place for place in fight.order[was + 1 : to + 1] if fights.acts(game, place)]
    names.insert(to, names.pop(was))
    is_delay = was == fight.turn and passed
    fields = {"do": "delay", "after": passed[-1].name} if is_delay else {"do": "edit_fight", "order": names}
    return done(request, act(request, campaign, {**fields, "revision": campaign.revision}))


def _lined_up(campaign: Campaign, game: Game, given: QueryDict) -> dict[str, Any]:
    line, without, by_number = given.get("order", ""), given.getlist("without"), "by_number" in given
    context = {"campaign": campaign, "line": line, "without": without, "by_number": by_number, "error": ""}
    try:
        entrants = lineup.lineup(game, line, initiative.sent(campaign.pk), without, by_number)
    except Refusal as refusal:
        return context | {"entrants": [], "error": refusal.fields["order"]}
    names = {one.name for one in entrants}
    others = sorted((one for one in game.cast.in_play() if one.name not in names), key=lambda one: one.npc)
    offered = [(one.name, written(one.name, None)) for one in others[:MOST_OFFERED]]
    return context | {"entrants": entrants, "others": offered}


def _fight(game: Game) -> Fight:
    if not game.underway.fight:
        raise Refusal("not_applicable", "The fight is over.")
    return game.underway.fight


def _as_it_stands(request: HttpRequest, campaign: Campaign, said: str = "") -> HttpResponse:
    return done(request, engine.Outcome(campaign, engine.load(campaign)), said)
