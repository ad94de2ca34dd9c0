"""Saving, removing and sending portraits. The caller checks who may."""

from hashlib import sha256

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from campaigns import quotas
from campaigns.models import Campaign
from patients.engine import sql
from patients.engine.running import commit, lock
from patients.models import Portrait
from patients.portraits.pictures import as_portrait
from rules.refusal import Refusal, invalid


def versions(campaign_id: int) -> dict[int, str]:
    """The version of each portrait in the campaign, by its character's number."""
    if not sql.has_any(Portrait, campaign_id):
        return {}
    return dict(Portrait.objects.filter(campaign_id=campaign_id).values_list("character", "version"))


def upload(campaign: Campaign, number: int, file: UploadedFile | None) -> None:
    """Makes this file the character's portrait, or raises a Refusal that says what is wrong with it."""
    if file is None:
        raise invalid("Choose a picture.", "portrait")
    if (file.size or 0) > settings.PORTRAIT_LIMIT:
        most = settings.PORTRAIT_LIMIT // settings.MEGABYTE
        raise Refusal("too_large", f"That picture is too large: the limit is {most} MB.")
    _replace(campaign.pk, number, as_portrait(file))


def remove(campaign: Campaign, number: int) -> None:
    _replace(campaign.pk, number, b"")


def new_row(campaign: Campaign, number: int, picture: bytes) -> Portrait:
    return Portrait(campaign=campaign, character=number, picture=picture, version=sha256(picture).hexdigest()[:16])


def response(campaign: Campaign, number: int) -> HttpResponse:
    """The picture. Its address carries its version, so a browser may keep it, though no shared cache may."""
    portrait = get_object_or_404(Portrait, campaign=campaign, character=number)
    headers = {"Cache-Control": "private, max-age=31536000"}
    return HttpResponse(bytes(portrait.picture), "image/webp", headers=headers)


@transaction.atomic
def _replace(campaign_id: int, number: int, picture: bytes) -> None:
    campaign = lock(campaign_id)
    old = Portrait.objects.filter(campaign=campaign, character=number).first()
    if old:
        campaign.size = max(0, campaign.size - len(old.picture))
        old.delete()
    if picture:
        quotas.check_growth(campaign, len(picture))
        campaign.size += len(picture)
        new_row(campaign, number, picture).save()
    # This raises the revision, so that open pages fetch the new face.
    commit(campaign)
