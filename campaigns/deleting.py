"""Deleting a campaign, which its owner can take back for 30 days, and erasing it for good."""

import time
from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import ForeignObjectRel, QuerySet
from django.utils import timezone

from campaigns import live, quotas
from campaigns.access import gm_key
from campaigns.models import Campaign

DAYS_KEPT = 30
ROWS_AT_ONCE = 100


@transaction.atomic
def delete(campaign: Campaign) -> None:
    """Closes it to its GMs and players. No row goes yet, so this is quick however large it is."""
    Campaign.objects.filter(pk=campaign.pk).update(deleted=timezone.now())
    for member in campaign.members.all():
        live.disconnect(gm_key(campaign.pk, member.user_id))
    # Players' pages then ask for what changed, and find it gone.
    live.announce(campaign.pk, campaign.revision + 1)


def recoverable_by(owner: User) -> QuerySet[Campaign]:
    return quotas.owned_by(owner.pk).filter(deleted__gt=timezone.now() - timedelta(days=DAYS_KEPT))


def bring_back(owner: User, campaign_id: int) -> bool:
    """Says whether it was still there to bring back."""
    return bool(recoverable_by(owner).filter(pk=campaign_id).update(deleted=None))


def erase(campaign: Campaign) -> None:
    """Removes a deleted campaign for good, a few rows at a time, so that other tables play on."""
    # From here it can't be brought back, and `erase_expired` will finish the work if this is cut short.
    long_ago = timezone.now() - timedelta(days=DAYS_KEPT + 1)
    if not Campaign.with_deleted.filter(pk=campaign.pk, deleted__isnull=False).update(deleted=long_ago):
        return
    for relation in Campaign._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel):
            model: Any = relation.related_model
            _erase_rows(model._base_manager.filter(**{relation.field.name: campaign}))
    Campaign.with_deleted.filter(pk=campaign.pk).delete()


def erase_expired() -> None:
    for campaign in Campaign.with_deleted.filter(deleted__lte=timezone.now() - timedelta(days=DAYS_KEPT)):
        erase(campaign)


def _erase_rows(rows: QuerySet[Any]) -> None:
    while keys := list(rows.values_list("pk", flat=True)[:ROWS_AT_ONCE]):
        began = time.monotonic()
        rows.model._base_manager.filter(pk__in=keys).only("pk").delete()
        # SQLite has no queue: those who wait for its lock only try again now and then, and must find it free.
        time.sleep(time.monotonic() - began)
