"""The routes for making a campaign, reading it and running commands."""

from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import BeforeValidator, Field, StrictInt

from campaigns.access import campaigns_of
from patients import engine
from patients.api import state
from patients.api.access import gm, gm_campaign, player_link
from patients.api.answers import answer, body_of, command_id_of
from patients.api.schemas import json_body
from patients.player import hold
from rules.rule_sets import USUAL, RuleSetName
from rules.values.fields import Line, Name, Schema
from rules.values.unseen import with_each_text, without_marks
from rules.values.validation import validate

router = Router(tags=["Campaigns"])


class NewCampaign(Schema):
    name: Annotated[Name, BeforeValidator(lambda name: with_each_text(name, without_marks))]
    rules: RuleSetName = USUAL.name
    seed: StrictInt | Line | None = Field(None, description="The same seed gives the same dice.")


@router.get("/campaigns")
def list_campaigns(request: HttpRequest) -> HttpResponse:
    return answer(list(campaigns_of(gm(request)).order_by("id").values("id", "name", "rules", "archived")))


@router.post("/campaigns", response={201: dict}, openapi_extra=json_body("NewCampaign"))
def create_campaign(request: HttpRequest) -> HttpResponse:
    owner, new = gm(request), validate(NewCampaign, body_of(request))
    if new.seed is None:
        seed = None
    else:
        seed = str(new.seed)
    campaign = engine.create(owner, new.name, new.rules, seed, command_id_of(request))
    return answer({"id": campaign.pk}, 201)


@router.get("/campaigns/{int:campaign_id}")
def read_state(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """The state, as this token may see it."""
    link = player_link(request, campaign_id)
    if link:
        return answer(hold.view(link.campaign, link.character)["state"])
    campaign = gm_campaign(request, campaign_id)
    game = engine.load(campaign, everyone=True)
    return answer(state.state(game, campaign.revision))


@router.post("/campaigns/{int:campaign_id}/commands", openapi_extra=json_body("Command"))
def run_command(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Runs one command. With an `X-Command-Id` header of up to 64 characters, a repeat acts once."""
    campaign = gm_campaign(request, campaign_id)
    outcome = engine.run(campaign.pk, body_of(request), command_id_of(request), everyone=True)
    game = outcome.game
    return answer(
        {
            "state": state.state(game, outcome.campaign.revision, with_library=False),
            "rolls": game.dice.rolls,
            "events": [state.event(event) for event in game.events],
            "remaining": game.remaining,
        }
    )
