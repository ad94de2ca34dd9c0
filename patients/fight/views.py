"""A fight under way: passing the turn on, reinforcements, and changing the order."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.access import gm_page
from campaigns.models import Campaign
from patients import engine
from patients.acting import act, done, shows_refusals
from patients.engine.running import StillWaiting
from patients.fight import joining
from patients.fight.typed_order import Typed, written
from patients.player import initiative
from patients.table import turn_order
from rules.clock import fights
from rules.commands.fights import NextTurn
from rules.game import Game
from rules.refusal import Refusal
from rules.underway import Fight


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
@require_http_methods(["GET", "POST"])
@shows_refusals
def join(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """GET says what a line of reinforcements would do, and POST does it."""
    game = engine.load(campaign)
    sent = initiative.sent(campaign.pk)
    if request.method == "GET":
        return JsonResponse(_foretold(game, request.GET.get("order", ""), sent))
    line = request.POST.get("order", "")
    if "name" in request.POST:
        line = written(Typed(request.POST["name"]))
    return done(request, act(request, campaign, joining.read(game, _fight(game), line, sent).fields))


@gm_page
@require_POST
@shows_refusals
def move(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Moves `name` to where `to` stands, or a `step` up or down. To move down in one's own turn is to delay."""
    game = engine.load(campaign)
    fight = _fight(game)
    names = [place.name for place in fight.order]
    origin = _index(names, request.POST.get("name", ""))
    if "to" in request.POST:
        goal = _index(names, request.POST["to"])
    elif request.POST.get("step") == "up":
        goal = origin - 1
    else:
        goal = origin + 1
    if goal == origin or not 0 <= goal < len(names):
        return _as_it_stands(request, campaign)

    passed = [place for place in fight.order[origin + 1 : goal + 1] if fights.acts(game, place)]
    fields: dict[str, object] = {"revision": campaign.revision}
    if origin == fight.turn and passed:
        fields |= {"do": "delay", "after": passed[-1].name}
    else:
        names.insert(goal, names.pop(origin))
        fields |= {"do": "edit_fight", "order": names}
    return done(request, act(request, campaign, fields))


def _foretold(game: Game, line: str, sent: dict[int, int]) -> dict[str, object]:
    if not line.strip():
        return {"text": "", "tone": "hint", "examples": joining.EXAMPLES}
    try:
        return {"text": joining.read(game, _fight(game), line, sent).says, "tone": "understood"}
    except Refusal as refusal:
        return {"text": refusal.message, "tone": "refused"}


def _index(names: list[str], name: str) -> int:
    if name not in names:
        raise Refusal("stale", "The order has changed. Look again, and repeat it.")
    return names.index(name)


def _fight(game: Game) -> Fight:
    if not game.underway.fight:
        raise Refusal("not_applicable", "The fight is over.")
    return game.underway.fight


def _as_it_stands(request: HttpRequest, campaign: Campaign, said: str = "") -> HttpResponse:
    return done(request, engine.Outcome(campaign, engine.load(campaign)), said)
