import html
import json
import re

from tests.patients.player.table import BLIGHT


def click(table, label):
    page = table.gm.get(f"{table.url}players/").text
    url, sent = re.search(rf'hx-post="([^"]*)"\s+hx-vals="([^"]*)"\s+hx-swap="none"[^>]*>\s*{label}\s*<', page).groups()
    assert table.gm.post(url, json.loads(html.unescape(sent))).status_code == 204


def test_the_gm_hides_and_reveals_a_case(table, bram):
    table.do("infect", patient="Bram", ailment=BLIGHT["name"])
    seen = []
    for label in ("Nothing", "Everything", "Symptoms"):
        click(table, label)
        seen.append((bram.sheet("Bram")["symptoms"], list(bram.sheet("Bram")["ailments"])))
    assert seen == [([], []), (["violet freckles"], [BLIGHT["name"]]), (["violet freckles"], [])]


def test_the_gm_shows_an_npc_and_hides_them_again(table, bram):
    click(table, "Quillon")
    assert "Quillon Unhurt" in bram.screen
    click(table, "Quillon")
    assert "Quillon" not in bram.screen


def test_the_gm_sets_the_tables_ways(table, mira):
    for label in ("Numbers", "Runs at once", "Rolls own dice"):
        click(table, label)
    assert "Bram Hurt · 20 of 30" in mira.screen
    assert (table.game.settings.player_actions, table.character("Mira").own_dice) == ("allow", True)
