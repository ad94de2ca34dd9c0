"""Keeping a GM's preview between requests, so that leaving the page loses nothing."""

import msgspec
from django.contrib.auth.models import User

from ailments.importing.drafts import Preview
from ailments.models import PendingImport
from campaigns.models import Campaign


def load(campaign: Campaign, user: User) -> Preview:
    stored = PendingImport.objects.filter(campaign=campaign, user=user).first()
    if not stored:
        return Preview()
    return msgspec.json.decode(stored.preview, type=Preview)


def keep(campaign: Campaign, user: User, preview: Preview) -> None:
    if not preview.drafts:
        forget(campaign, user)
        return
    stored = {"preview": msgspec.json.encode(preview).decode()}
    PendingImport.objects.update_or_create(stored, campaign=campaign, user=user)


def forget(campaign: Campaign, user: User) -> None:
    PendingImport.objects.filter(campaign=campaign, user=user).delete()
