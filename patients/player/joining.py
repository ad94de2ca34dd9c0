"""Opening a link, which moves its token from the address bar into a cookie."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaigns import live
from patients.player import bundles, links, phone, seats
from patients.player.seats import Seat


@require_safe
def open_link(request: HttpRequest, token: str) -> HttpResponse:
    link = links.link_for(token)
    if not link:
        return seats.no_way_in(request, is_a_guess=True)
    if not link.opened:
        link.campaign.player_links.filter(pk=link.pk).update(opened=True)
        live.announce(link.campaign_id, link.campaign.revision)

    seat = Seat(link.campaign, link.character)
    response: HttpResponse = redirect(seat.url)
    if _is_a_phones_first_visit(request, seat, token):
        # A redirect would cost a slow network one more round trip. The page puts its own address in the bar.
        request.COOKIES[seats.COOKIE] = token
        response = phone.page(request, seat, bundles.inline_styles())
        response["Content-Security-Policy"] = bundles.policy_for_inline_styles()
        response["Referrer-Policy"] = "strict-origin"
    seats.take_seat(response, seat, token)
    return response


def _is_a_phones_first_visit(request: HttpRequest, seat: Seat, token: str) -> bool:
    is_a_browser = "text/html" in request.headers.get("Accept", "")
    return is_a_browser and seat.character != links.TABLE_SCREEN and not seats.was_here_before(request, token)
