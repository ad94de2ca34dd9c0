from django.urls import URLPattern, URLResolver, include, path

from patients.player import gm_views, phone, seats
from patients.player.seats import player_page, previewed

_phone = [
    path("", player_page(phone.page), name="phone"),
    path("screen", player_page(phone.screen)),
    path("journal", player_page(phone.own_journal)),
    path("treatments", player_page(phone.treatments)),
    path("more", player_page(phone.more)),
    path("enter", player_page(phone.enter)),
    path("initiative", player_page(phone.send_initiative)),
    path("stream", player_page(phone.stream)),
    path("ask", player_page(phone.ask)),
    path("requests/<int:request_id>/withdraw", player_page(phone.withdraw)),
    path("share", player_page(phone.share)),
    path("roll", player_page(phone.roll)),
]
_preview = [
    path("", previewed(phone.page), name="view-as"),
    path("screen", previewed(phone.screen)),
    path("journal", previewed(phone.own_journal)),
    path("treatments", previewed(phone.treatments)),
    path("more", previewed(phone.more)),
]
_gm: list[URLPattern | URLResolver] = [
    path("", gm_views.players, name="players"),
    path("replace-links", gm_views.revoke_all, name="replace-links"),
    path("hold", gm_views.set_hold, name="hold"),
    path("<int:character>/code", gm_views.show_code, name="player-code"),
    path("<int:character>/revoke", gm_views.revoke, name="revoke-link"),
    path("<int:character>/view/", include(_preview)),
    path("requests/<int:request_id>/grant", gm_views.grant, name="grant-request"),
    path("requests/<int:request_id>/decline", gm_views.decline, name="decline-request"),
    path("requests/<int:request_id>/close", gm_views.close, name="close-request"),
]

urlpatterns = [
    path("p/<str:token>", seats.open_link, name="player-link"),
    path("play/<int:campaign_id>/<int:character>/", include(_phone)),
    path("c/<int:campaign_id>/players/", include(_gm)),
]
