"""GET /api/campaigns/ID/export and POST /api/restore."""

from typing import IO, cast

from django.http import FileResponse, HttpRequest, HttpResponse
from ninja import Router

from patients.api.access import gm, gm_campaign
from patients.api.answers import answer, command_id_of
from patients.transfer import restoring
from patients.transfer.views import export_file

EXPORT = {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}

router = Router(tags=["Export"])


@router.get("/campaigns/{int:campaign_id}/export")
def export(request: HttpRequest, campaign_id: int) -> FileResponse:
    """The whole campaign, with its journal, running treatments and the dice's seed and position."""
    return export_file(gm_campaign(request, campaign_id))


@router.post("/restore", response={201: dict}, openapi_extra={"requestBody": EXPORT})
def restore(request: HttpRequest) -> HttpResponse:
    """Makes a new campaign from an export, plain or gzipped. A damaged or newer one is refused whole."""
    campaign = restoring.restore(gm(request), cast(IO[bytes], request), command_id=command_id_of(request))
    return answer({"id": campaign.pk}, 201)
