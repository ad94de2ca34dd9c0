"""What a new password ends, beside the sessions that Django signs out by itself."""

from django.contrib.auth.models import User

from campaigns import live, tokens
from campaigns.access import gm_key
from rules.values.fields import listed


def end_old_access(user: User, *, keep_tokens: bool = False) -> str:
    """Ends whatever someone who knew the old password could have made with it.

    Gives a sentence that says what was ended, or "" if there was nothing.
    """
    ended = []
    if not keep_tokens and user.api_tokens.exists():
        user.api_tokens.all().delete()
        ended.append("API tokens")

    invitations = tokens.open_invitations().filter(invited_by=user)
    if invitations.exists():
        invitations.delete()
        ended.append("unused invitations")

    # Open pages load again, which those that were signed out no longer can.
    for campaign_id in user.memberships.values_list("campaign_id", flat=True):
        live.disconnect(gm_key(campaign_id, user.pk))

    if not ended:
        return ""
    return f"The account's {listed(ended)} no longer work."
