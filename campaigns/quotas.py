"""How much each account may keep. A campaign counts for its owner. Reading, exporting, undo and redo always work."""

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import QuerySet, Sum

from campaigns.models import Campaign, Member
from rules.refusal import Refusal

CHECKED_EVERY = 256 * 1024  # bytes of growth, so that few commands pay for the sum
WHAT_TO_DELETE = "export and erase one that is no longer played. The Storage tab of the account lists them by size."


class OverQuota(Refusal):
    """It names no campaign, since a co-GM may read it."""

    def __init__(self, message: str) -> None:
        super().__init__("quota", message)


def owned_by(user_id: int) -> QuerySet[Campaign]:
    """A deleted campaign takes its room until it is erased."""
    return Campaign.with_deleted.filter(members__user_id=user_id, members__owner=True)


def stored_by(user_id: int) -> int:
    return owned_by(user_id).aggregate(size=Sum("size"))["size"] or 0


def check_new_campaign(user: User, size: int = 0) -> None:
    if owned_by(user.pk).count() >= settings.CAMPAIGNS_PER_ACCOUNT:
        most = settings.CAMPAIGNS_PER_ACCOUNT
        raise OverQuota(
            f"An account here can own {most:,} campaigns, archived ones too. To make room, {WHAT_TO_DELETE}"
        )
    _check_room(user.pk, size)


def check_growth(campaign: Campaign, added: int) -> None:
    if (campaign.size + added) // CHECKED_EVERY > campaign.size // CHECKED_EVERY:
        for owner in Member.objects.filter(campaign=campaign, owner=True).values_list("user_id", flat=True):
            _check_room(owner, added)


def _check_room(user_id: int, added: int) -> None:
    if stored_by(user_id) + added > settings.BYTES_PER_ACCOUNT:
        most = settings.BYTES_PER_ACCOUNT // settings.MEGABYTE
        raise OverQuota(
            f"Nothing was saved: the owner's campaigns would take more than the {most:,} MB that an account has here. "
            f"To make room, {WHAT_TO_DELETE}"
        )
