"""The API's route for players' links."""

from django.http import HttpRequest, HttpResponse
from ninja import Router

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
    token = links.show_to(gm(request), campaign, character.number)
    return answer({"url": links.address(request, token), "token": token}, 201)
