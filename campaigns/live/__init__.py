"""Tells open pages that their campaign has changed. An event carries only the revision; pages fetch the rest."""

from django.db import connection, transaction
from django.http import HttpResponse

from campaigns import heavy
from campaigns.live import postgres
from campaigns.live.hub import Changed, Notice, Revoked, hub


class StreamResponse(HttpResponse):
    """The first event of a stream. Our server sends it and keeps the socket for the rest.

    Any other server, such as `runserver`, closes it, and the browser falls back on asking again every second.
    """

    def __init__(self, campaign_id: int, revision: int, access: str) -> None:
        super().__init__(
            b"retry: 1000\n" + Changed(campaign_id, revision).event,
            content_type="text/event-stream",
            headers={"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"},
        )
        self.campaign_id, self.access = campaign_id, access


def stream(campaign_id: int, revision: int, access: str) -> HttpResponse:
    """What a view returns, once it has checked who asks, to become a stream. `access` names it for `disconnect`."""
    return StreamResponse(campaign_id, revision, access)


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
