"""Keeps a phone or the table's screen up to date: when it asks, and down its live stream after each change."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import msgspec
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns import live, tokens
from patients.models import PlayerLink
from patients.player import hold, links, seats
from patients.player.hold import View
from patients.player.live_parts import Marks, Update
from patients.player.seats import Seat

Draw = Callable[[Seat, View, Marks], Update]  # what a page with these marks lacks


@require_safe
def refresh(request: HttpRequest, seat: Seat, draw: Draw) -> HttpResponse:
    had = Marks.sent_with(request)
    update = draw(seat, hold.view(seat.campaign, seat.character, had.bookmark), had)
    if not update.html:
        return HttpResponse(status=204)
    return HttpResponse(update.html)


@require_safe
def stream(request: HttpRequest, seat: Seat, draw: Draw) -> HttpResponse:
    campaign = seat.campaign
    follower = Follower(tokens.digest(request.COOKIES[seats.COOKIE]), draw, Marks.sent_with(request), seat.read)
    return live.stream(campaign.pk, campaign.revision, links.stream_key(campaign.pk, seat.character), follower)


@dataclass(slots=True)
class Follower:
    """A page with an open stream. It is a `campaigns.live.screens.Screen`."""

    link_digest: str
    draw: Draw
    marks: Marks  # of what it is thought to show
    read: str | None  # as its seat had it; that changes only while the page is hidden, and its stream closed
    has_just_connected: bool = True  # it then asks for itself, so it may be ahead of `marks`

    @classmethod
    def events(cls, screens: Sequence[Self], is_routine: bool) -> list[bytes | None]:
        """Each link is checked again, as it would be for a request."""
        digests = [screen.link_digest for screen in screens]
        working = list(PlayerLink.objects.select_related("campaign").filter(digest__in=digests))
        if not working:
            return [None] * len(screens)
        characters = {link.digest: link.character for link in working}
        campaign = working[0].campaign
        game = hold.game_unless_held(campaign)

        events: list[bytes | None] = []
        for screen in screens:
            if screen.link_digest not in characters:
                events.append(None)
                continue
            seat = Seat(campaign, characters[screen.link_digest], read=screen.read)
            view = hold.view_of(campaign, game, seat.character, screen.marks.bookmark)
            events.append(screen._event(seat, view, is_routine))
        return events

    def _event(self, seat: Seat, view: View, is_routine: bool) -> bytes:
        """`static/js/live.js` applies it only to a page that shows what it `had`. Any other asks for itself."""
        had = self.marks
        update = self.draw(seat, view, had)
        must_check = self.has_just_connected or not is_routine
        self.marks = update.marks
        self.has_just_connected = False
        if not update.html and not must_check:
            return b""
        content = {"revision": seat.campaign.revision, "had": had, "has": update.marks, "html": update.html}
        return b"event: screen\ndata: %b\n\n" % msgspec.json.encode(content)
