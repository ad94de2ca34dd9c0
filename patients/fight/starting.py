"""The dialogs that start a fight or prepare one, and their preview of the typed line."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from campaigns.access import gm_page
from campaigns.models import Campaign
from patients import engine
from patients.acting import act, done, shows_refusals
from patients.engine.running import StillWaiting
from patients.fight import foe_form, lineup, prepared
from patients.fight.lineup import Lineup
from patients.fight.typed_order import Typed, written
from patients.page_parts.fragments import url
from patients.player import initiative
from rules.game import Game
from rules.library.creatures import PreparedFight
from rules.refusal import Refusal

MOST_OFFERED = 24
MOST_PREPARED = 6


@gm_page
@require_http_methods(["GET", "POST"])
@shows_refusals
def start(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game = engine.load(campaign)
    if request.method == "POST":
        return _submit(request, campaign, _lined_up(campaign, game, request.POST), _starting)

    line = ""
    if request.GET.get("creature"):
        line = written(Typed(request.GET["creature"][:200]))
    if game.underway.fight:
        return render(request, "fight/join.html", {"campaign": campaign, "line": line})
    given = QueryDict(mutable=True)
    given["order"] = line
    if "prepared" in request.GET:
        given = prepared.as_typed(_prepared_fight(game, request.GET["prepared"]))
    given["by_number"] = "on"
    context = _lined_up(campaign, game, given)
    if "prepared" not in request.GET:
        context["prepared"] = prepared.rows(game)[:MOST_PREPARED]
    return render(request, "fight/start.html", context)


@gm_page
@require_http_methods(["GET", "POST"])
@shows_refusals
def prepare(request: HttpRequest, campaign: Campaign, number: int | None = None) -> HttpResponse:
    """Keeps foes under a name, for a fight to come."""
    game = engine.load(campaign)
    if number is None:
        saved = None
    else:
        saved = _prepared_fight(game, str(number))
    if request.method == "GET":
        if saved:
            given = prepared.as_typed(saved)
        else:
            given = QueryDict()
        return render(request, "fight/start.html", _lined_up(campaign, game, given, is_ahead=True))

    def command(found: Lineup) -> dict[str, Any]:
        return prepared.command(game, found, request.POST, saved)

    return _submit(request, campaign, _lined_up(campaign, game, request.POST, is_ahead=True), command)


@gm_page
@require_POST
@shows_refusals
def start_prepared(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    """Starts it as it was prepared, with the party and any initiatives that they have sent, and goes to the table."""
    game = engine.load(campaign)
    name = _prepared_fight(game, str(number)).name
    party = lineup.lineup(game, "", initiative.sent(campaign.pk), (), by_number=True)
    if party.entrants:
        fields = _starting(party)
    else:
        fields = {"do": "start_fight"}
    act(request, campaign, fields | {"prepared": name})
    return HttpResponseClientRedirect(url("dashboard", campaign.pk))


@gm_page
@require_safe
def preview(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    context = _lined_up(campaign, engine.load(campaign), request.GET, is_ahead="is_ahead" in request.GET)
    return render(request, "fight/lineup.html", context)


def _prepared_fight(game: Game, asked: str) -> PreparedFight:
    for number, fight in game.library.fights.items():
        if str(number) == asked:
            return fight
    raise Http404


def _starting(found: Lineup) -> dict[str, Any]:
    entrants = found.entrants
    fields = {"do": "start_fight", "order": [entrant.name for entrant in entrants]}
    foes = lineup.foes_of(entrants)
    if foes:
        return fields | {"initiative": lineup.initiatives(entrants), "foes": foes}
    return fields | {"initiative": lineup.initiatives(entrants)}


def _submit(
    request: HttpRequest, campaign: Campaign, context: dict[str, Any], command: Callable[[Lineup], dict[str, Any]]
) -> HttpResponse:
    """Runs the command, or shows the dialog again with all that was typed."""
    found: Lineup = context["lineup"]
    if not found.problems and not found.entrants:
        found.problems.append("Name at least one who fights.")
    if not found.problems:
        try:
            return done(request, act(request, campaign, command(found)))
        except StillWaiting:
            raise
        except Refusal as refusal:
            found.problems.append(refusal.fields.get("order", refusal.message))
    return render(request, "fight/start.html", context, status=422)


def _lined_up(campaign: Campaign, game: Game, given: QueryDict, is_ahead: bool = False) -> dict[str, Any]:
    line, without, by_number = given.get("order", ""), given.getlist("without"), "by_number" in given
    others = []
    if is_ahead:
        found = prepared.lined_up(game, line)
    else:
        found = lineup.lineup(game, line, initiative.sent(campaign.pk), without, by_number)
        others = _not_in_it(game, found)
    forms = foe_form.add_details(game, found, given)
    return {
        "campaign": campaign,
        "given": given,
        "without": without,
        "is_ahead": is_ahead,
        "lineup": found,
        "seats": [(entrant, forms.get(entrant.name), foe_form.prefix_of(entrant.name)) for entrant in found.entrants],
        "others": others,
    }


def _not_in_it(game: Game, found: Lineup) -> list[tuple[str, str]]:
    """Each name with how it is typed. Heroes come first."""
    listed = {entrant.name for entrant in found.entrants}
    others = [character for character in game.cast.in_play() if character.name not in listed]
    others.sort(key=lambda character: character.npc)
    return [(character.name, written(Typed(character.name))) for character in others[:MOST_OFFERED]]
