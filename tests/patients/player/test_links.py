import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaigns import limits, tokens
from patients.models import PlayerLink
from tests.patients.player.table import BLIGHT, words


def show_code(table, name, **fields):
    return table.gm.post(f"{table.url}players/{table.character(name).number}/code", fields)


def address(response):
    return re.search(r'id="player-link" value="([^"]*)"', response.text)[1]


def test_a_link_becomes_a_cookie_for_its_own_address(table, client):
    link = address(show_code(table, "Bram"))
    response = client.get(link)
    cookie = response.cookies["leechbook_player"]
    assert response.url == cookie["path"] == f"/play/{table.campaign.pk}/{table.character('Bram').number}/"
    assert cookie["httponly"]
    page = client.get(response.url)
    assert "Day 1, 08:00 B Bram 20 of 30 health Hurt" in words(page)
    assert cookie.value not in page.text + str(list(PlayerLink.objects.values()))


def test_a_browsers_first_visit_is_spared_the_redirect(bram, client):
    first, second = (client.get(f"/p/{bram.token}", headers={"Accept": "text/html,*/*"}) for _ in range(2))
    assert "Bram 20 of 30 health" in words(first) and bram.token not in first.text
    assert (first.cookies["leechbook_player"]["path"], first["Referrer-Policy"]) == (bram.url, "strict-origin")
    assert second.url == bram.url


def test_the_root_page_leads_back_to_each_character_whose_link_works(table, mira, bram, client):
    for phone in (mira, bram):
        client.get(f"/p/{phone.token}", follow=True)
    root = client.get("/", follow=True)
    assert "Back to Bram The Fen Road Back to Mira The Fen Road" in words(root)
    assert f'href="{mira.url}"' in root.text
    assert mira.token not in client.cookies["leechbook_seats"].value
    table.gm.post(f"{table.url}players/{mira.character}/revoke")
    assert re.findall(r"Back to (\w+)", words(client.get("/", follow=True))) == ["Bram"]
    assert "Back to" not in words(Client().get("/", follow=True))


def test_showing_a_code_again_signs_nobody_out(table, bram):
    assert address(show_code(table, "Bram")).endswith(f"/p/{bram.token}")
    assert bram.get().status_code == 200


def test_a_new_secret_key_signs_nobody_out(table, bram, settings, user):
    settings.SECRET_KEY = "another" * 9
    again = table.phone("Bram")
    assert again.token != bram.token
    assert again.get().status_code == bram.get().status_code == 200


@pytest.mark.parametrize("how", ["revoke", "replace"])
def test_an_old_link_goes_dark(table, mira, bram, how):
    if how == "revoke":
        table.gm.post(f"{table.url}players/{bram.character}/revoke")
    else:
        assert Client().get(address(show_code(table, "Bram", replace="true")), follow=True).status_code == 200
    answers = [bram.get(), bram.get("stream"), bram.client.get(f"/p/{bram.token}"), bram.api(), mira.get()]
    assert [answer.status_code for answer in answers] == [404, 404, 404, 401, 200]


def test_a_link_opens_no_other_character(mira, bram):
    assert bram.client.get(mira.url).status_code == 404


def test_a_link_outlasts_its_characters_removal(table, bram):
    table.do("remove_character", patient="Bram")
    assert bram.state["characters"] == {}
    assert "Your character is not in the game" in bram.screen
    table.do("undo")
    assert bram.sheet("Bram")["health"] == 20


def test_wrong_links_are_limited_and_a_right_one_never(client, bram, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_TOKENS", 2)
    assert [client.get(f"/p/{token}").status_code for token in ("a", "b", "c", bram.token)] == [404, 404, 429, 302]


def test_codes_carry_an_address_that_phones_reach_or_say_what_to_run(table, settings):
    table.gm.defaults["HTTP_HOST"] = "127.0.0.1:8000"
    assert "serve --lan" in words(show_code(table, "Bram"))
    settings.PUBLIC_URL = "http://192.0.2.7:8000"
    shown = show_code(table, "Bram")
    assert address(shown).startswith("http://192.0.2.7:8000/p/")
    assert "--lan" not in shown.text


def test_the_api_names_an_unknown_character(table, user, client):
    headers = {"Authorization": f"Bearer {tokens.issue(user, 'test')}"}
    url = f"/api/campaigns/{table.campaign.pk}/player-links"
    refused = client.post(url, {"character": "Zed"}, "application/json", headers=headers)
    assert (refused.status_code, refused.json()["message"]) == (400, "There is no character called “Zed”.")


def test_the_gm_views_the_table_as_a_player(table, bram):
    table.do("infect", patient="Bram", ailment=BLIGHT["name"])
    assert words(table.gm.get(f"{table.url}players/{bram.character}/view/screen")) == bram.screen
    assert table.gm.get(f"{table.url}players/{10**30}/view/").status_code == 404


def test_any_name_stays_text(table):
    for name in ("items", '<b>"Zoë"</b> & co?'):
        table.do("add_character", name=name, max_health=9)
    phone = table.phone("items")
    assert '<b>"Zoë"</b> & co? Unhurt' in phone.screen
    assert "Examine" in phone.offers('<b>"Zoë"</b> & co?')
    assert "<b>" not in phone.get().text + table.gm.get(f"{table.url}players/").text


def test_queries_do_not_grow_with_the_table(table, bram):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert bram.get("screen").status_code == table.gm.get(f"{table.url}players/").status_code == 200
        return len(captured)

    table.do("infect", patient="Bram", ailment=BLIGHT["name"])
    few = queries()
    table.do("import", characters=[{"name": f"Hero {n}", "max_health": 9, "groups": ["Heroes"]} for n in range(50)])
    table.do("add_crowd", name="Villager", count=50, max_health=5)
    table.do("infect", group="Heroes", ailment=BLIGHT["name"])
    assert queries() == few
