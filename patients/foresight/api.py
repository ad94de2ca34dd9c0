"""The routes for an action's odds and a character's prognosis."""

from django.http import HttpRequest, HttpResponse
from ninja import Router

from patients import engine
from patients.api.access import gm_campaign
from patients.api.answers import answer, body_of
from patients.api.schemas import json_body
from rules import commands
from rules.care import treatments
from rules.care.odds import odds
from rules.care.visit import Visit
from rules.commands.healers import HealersCommand
from rules.commands.rests import ShortRest
from rules.game import Game
from rules.odds.prognosis import prognosis
from rules.refusal import Refusal, foremost, invalid

router = Router(tags=["Foresight"])


@router.post("/campaigns/{int:campaign_id}/odds", openapi_extra=json_body("Command"))
def read_odds(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """The odds of a treatment command. It changes nothing, and is refused if the command would be."""
    campaign = gm_campaign(request, campaign_id)
    command = commands.parse(body_of(request))
    game = engine.load(campaign)
    refusals = []
    if command.revision not in (None, campaign.revision):
        refusals.append(Refusal("stale", "The table has changed since that revision."))
    try:
        visit = _allowed_visit(game, command)
    except Refusal as refusal:
        refusals.append(refusal)
    first = foremost(refusals)
    if first:
        raise first
    found = odds(visit)
    more = {"expected_change": found.expected_change, "drop": found.drop, "expected_hits": found.expected_hits}
    return answer({**found.chances, **more})


@router.get("/campaigns/{int:campaign_id}/prognosis")
def read_prognosis(request: HttpRequest, campaign_id: int, patient: str) -> HttpResponse:
    """What comes if nobody acts and nobody is exposed again."""
    game = engine.load(gm_campaign(request, campaign_id))
    found = prognosis(game, game.cast.named(patient, "patient"))
    course = [
        {"time": moment.time, "dead": moment.dead, "mean": moment.mean}
        | dict(zip(("low", "median", "high"), moment.band, strict=True))
        for moment in found.course
    ]
    return answer(
        {"death": found.death, "exact": found.exact, "margin": found.margin, "runs": found.runs, "health": course}
    )


def _allowed_visit(game: Game, command: commands.Command) -> Visit:
    command.check_dice(game)
    visit = None
    if isinstance(command, HealersCommand | ShortRest):
        visit = command.visit(game)
    if visit is None:
        raise invalid(
            "Only a healer's command has odds, such as treat_wounds or a short rest's treat_exhaustion.", "do"
        )
    if isinstance(command, ShortRest):
        command.model_copy(update={"wait": False}).run(game)  # a rest has obstacles of its own; this only starts it
        return visit
    refusal = treatments.refusal(visit)
    if refusal:
        raise refusal
    return visit
