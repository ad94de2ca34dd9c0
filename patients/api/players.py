"""The API's routes for the links of players and of the table's screen."""

from django.http import HttpRequest, HttpResponse
from ninja import Router

from campaigns.models import Campaign
from patients import engine
from patients.api.access import gm, gm_campaign
from patients.api.answers import answer, body_of
from patients.player import links
from rules.values.fields import Name, Schema
from rules.values.validation import validate

router = Router(tags=["Players"])


class LinkFor(Schema):
    character: Name


@router.post(
    "/campaigns/{int:campaign_id}/player-links",
    response={201: dict},
    openapi_extra={
        "requestBody": {"required": True, "content": {"application/json": {"schema": LinkFor.model_json_schema()}}}
    },
)
def make_player_link(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """A character's link, the same each time until it is revoked. Its token reads the state as that player sees it."""
    campaign = gm_campaign(request, campaign_id)
    name = validate(LinkFor, body_of(request)).character
    character = engine.load(campaign).cast.named(name, "character")
    return _link(request, campaign, character.number)


@router.post("/campaigns/{int:campaign_id}/screen-link", response={201: dict})
def make_screen_link(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """The link of the table's screen. Its token reads the state, with only what every player may see."""
    return _link(request, gm_campaign(request, campaign_id), links.TABLE_SCREEN)


def _link(request: HttpRequest, campaign: Campaign, character: int) -> HttpResponse:
    token = links.show_to(gm(request), campaign, character)
    return answer({"url": links.address(request, token), "token": token}, 201)
