from functools import partial

from django.urls import URLPattern, URLResolver, include, path

from campaigns.access import View
from patients.player import bundles, following, gm_views, joining, phone, phone_actions, portraits, table_screen
from patients.player.seats import player_page, previewed, screen_page

# What a phone reads, which a GM's preview can read too.
_READING: dict[str, View] = {
    "screen": partial(following.refresh, draw=phone.update),
    "journal": phone_actions.own_journal,
    "casebook": phone_actions.own_casebook,
    "treatments": phone_actions.treatments,
    "town": phone_actions.town,
    "more": phone_actions.more,
    "portraits/<int:number>": portraits.picture,
}
_phone = [
    path("", player_page(phone.page), name="phone"),
    *(path(route, player_page(view)) for route, view in _READING.items()),
    path("stream", player_page(following.stream), {"draw": phone.update}),
    path("manifest", player_page(phone.manifest)),
    path("enter", player_page(phone_actions.enter)),
    path("initiative", player_page(phone_actions.send_initiative)),
    path("ask", player_page(phone_actions.ask)),
    path("requests/<int:request_id>/withdraw", player_page(phone_actions.withdraw)),
    path("share", player_page(phone_actions.share)),
    path("tell", player_page(phone_actions.tell)),
    path("roll", player_page(phone_actions.roll)),
    path("change-portrait", player_page(portraits.change), name="phone-change-portrait"),
]
_preview = [
    path("", previewed(phone.page), name="view-as"),
    *(path(route, previewed(view)) for route, view in _READING.items()),
]
_table_screen = [
    path("", screen_page(table_screen.page), name="table-screen"),
    path("screen", screen_page(following.refresh), {"draw": table_screen.update}),
    path("stream", screen_page(following.stream), {"draw": table_screen.update}),
    path("portraits/<int:number>", screen_page(portraits.picture)),
]
_gm: list[URLPattern | URLResolver] = [
    path("", gm_views.players, name="players"),
    path("replace-links", gm_views.replace_all, name="replace-links"),
    path("hold", gm_views.set_hold, name="hold"),
    path("<int:character>/code", gm_views.show_code, name="player-code"),
    path("<int:character>/revoke", gm_views.revoke, name="revoke-link"),
    path("<int:character>/view/", include(_preview)),
    path("requests/<int:request_id>/grant", gm_views.grant, name="grant-request"),
    path("requests/<int:request_id>/decline", gm_views.decline, name="decline-request"),
    path("requests/<int:request_id>/close", gm_views.close, name="close-request"),
]

urlpatterns = [
    path("p/<str:token>", joining.open_link, name="player-link"),
    path("phone.css", bundles.send, {"kind": "css"}, name="phone-css"),
    path("phone.js", bundles.send, {"kind": "js"}, name="phone-js"),
    path("play/<int:campaign_id>/<int:character>/", include(_phone)),
    path("screen/<int:campaign_id>/", include(_table_screen)),
    path("c/<int:campaign_id>/players/", include(_gm)),
]
