"""Tells open pages that their campaign has changed.

Most are told only the revision, and fetch the rest. A stream that has a `Screen` is sent what has changed on it.
"""

from django.db import connection, transaction
from django.http import HttpResponse

from campaigns import heavy
from campaigns.live import postgres
from campaigns.live.hub import Changed, Notice, Revoked, hub
from campaigns.live.screens import Screen


class StreamResponse(HttpResponse):
    """The first event of a stream. Our server sends it and keeps the socket for the rest.

    Any other server, such as `runserver`, closes it, and the browser falls back on asking again every second.
    """

    def __init__(self, campaign_id: int, revision: int, access: str, screen: Screen | None) -> None:
        super().__init__(
            b"retry: 1000\n" + Changed(campaign_id, revision).event,
            content_type="text/event-stream",
            headers={"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"},
        )
        self.campaign_id, self.access, self.screen = campaign_id, access, screen


def stream(campaign_id: int, revision: int, access: str, screen: Screen | None = None) -> HttpResponse:
    """What a view returns, once it has checked who asks, to become a stream. `access` names it for `disconnect`."""
    return StreamResponse(campaign_id, revision, access, screen)


def announce(campaign_id: int, revision: int) -> None:
    """Once this transaction commits, sends the revision to the campaign's streams, even if it has not changed."""
    _publish(Changed(campaign_id, revision))


def disconnect(access: str) -> None:
    """Once this transaction commits, ends the streams opened with `access` or `access:MORE`, with `revoked`."""
    _publish(Revoked(access))


def _publish(notice: Notice) -> None:
    heavy.note_a_write()
    if connection.vendor == "postgresql":
        postgres.notify(notice)
    else:
        transaction.on_commit(lambda: hub.publish(notice))
