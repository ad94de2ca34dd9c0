"""Remedies in the Treat dialog, on the urgent strip and on rows, and Hit Dice in the rest dialog."""

import html
import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.patients.stored import Stored
from tests.patients.treat_page import changed, folded, forms, treat, words

POTION = "Healing Potion (Lesser)"


@pytest.fixture
def t(user, gm_client):
    """Mira has Heal at ranks 1 and 3, and Bram lacks 40 of 60."""
    t = Stored(user, gm_client, "pf2e").party(medicine_bonus=13)
    for stock, rank, left in (("Font", 3, 4), ("First", 1, 2)):
        t.do("set_stock", character="Mira", stock=stock, left=left, refills="long_rest")
        t.do("give_remedy", character="Mira", remedy="Heal", rank=rank, stock=stock)
    return t


@pytest.fixture
def fifth(user, gm_client):
    t = Stored(user, gm_client, "dnd5e")
    t.do("add_character", name="Mira", max_health=20, stocks={"Hands": {"left": 25}})
    t.do("add_character", name="Bram", max_health=60, hit_dice={"d10": 2, "d6": 1}, constitution=2)
    t.do("damage", patient="Bram", amount=20)
    return t


def strip(t):
    """The urgent strip's buttons, by their text."""
    page = t.get("board").partition('id="urgent"')[2].partition("</section>")[0]
    buttons = re.findall(r'<button[^>]*\shx-vals="([^"]+)"[^>]*>([^<]+)', page)
    return {html.unescape(text).strip(): json.loads(html.unescape(values)) for values, text in buttons}


def test_remedies_are_ranked_with_the_actions_and_one_click_uses_one(t):
    t.do("give_remedy", character="Bram", remedy="Healing Potion (Minor)", count=1)
    page = treat(t)
    assert list(forms(page))[:3] == ["Heal", "Treat Wounds", "Healing Potion (Minor)"]
    assert "Mira: Heal, rank 3, 3d8+24, about 37, 4 left" in page
    t.post("do", **forms(page)["Heal"])
    assert t["Bram"].health >= 47 and t["Mira"].stocks["Font"].left == 3


def test_a_scratch_gets_the_lowest_rank(t):
    t.do("heal", patient="Bram", amount=32)
    assert forms(treat(t))["Heal"]["rank"] == ["1"]


def test_the_gm_picks_the_slot_and_a_stale_pick_is_dropped(t):
    t.do("set_stock", character="Mira", stock="Third", left=1)
    t.do("give_remedy", character="Mira", remedy="Heal", rank=3, stock="Third")
    sent = forms(treat(t))["Heal"]
    assert sent["stock"] == ["Font"]
    lower = changed(t, sent, rank=1)
    assert "rank 1, 1d8+8, about 12, 2 left" in lower
    t.post("do", **sent | {"stock": "Third"})
    assert [stock.left for stock in t["Mira"].stocks.values()] == [4, 2, 0]


def test_a_burst_takes_the_selected_rows(t):
    t.do("give_remedy", character="Mira", remedy="Heal (Burst)", stock="First")
    t.do("damage", patient="Mira", amount=9)
    t.do("take_remedy", character="Mira", remedy="Heal")
    assert forms(treat(t, patients=["Mira"]))["Heal (Burst)"]["patients"] == ["Bram", "Mira"]


def test_a_remedy_is_one_line_with_its_forms_and_holders_inside(t):
    t.do("give_remedy", character="Mira", remedy="Heal (Touch)", stock="First")
    t.do("give_remedy", character="Mira", remedy="Healing Potion (Minor)", count=1)
    t.do("give_remedy", character="Bram", remedy=POTION, count=1)
    offered = forms(treat(t))
    assert list(offered) == ["Heal", "Treat Wounds", POTION] and "Heal (Touch)" in words(treat(t))
    smaller = json.dumps({"do": "use_remedy", "remedy": "Healing Potion (Minor)"})
    assert offered[POTION]["healer"] == ["Bram"]
    assert forms(changed(t, offered[POTION], command=smaller))["Healing Potion (Minor)"]["healer"] == ["Mira"]


def test_the_empty_and_the_idle_are_folded_until_they_would_help(t):
    t.do("give_remedy", character="Bram", remedy="Antiplague (Lesser)", count=1)
    t.do("give_remedy", character="Bram", remedy=POTION, count=1)
    t.do("set_stock", character="Bram", stock=POTION, left=0)
    assert f"Not now: {POTION}" in words(treat(t))
    assert {POTION, "Antiplague (Lesser)"} <= forms(folded(t)).keys() - forms(treat(t)).keys()
    t.do("add_ailment", name="Ague", kind="disease", dc=15, stages=[{"duration": "1 day"}])
    t.do("infect", patient="Bram", ailment="Ague")
    assert "Antiplague (Lesser)" in forms(treat(t))


def test_each_ailment_that_a_remedy_could_end_has_its_line_with_the_checks_odds(t):
    t.do("add_remedy", name="Purge", ends=["poison"], check={"dc": "ailment"})
    t.do("give_remedy", character="Mira", remedy="Purge")
    for name, dc in (("Asp", 20), ("Toad", 24)):
        t.do("add_ailment", name=name, kind="venom", dc=dc, stages=[{"duration": "1 day"}])
        t.do("infect", patient="Bram", ailment=name)
    assert "Purge: ends Asp. 70%" in words(treat(t)) and "Purge: ends Toad. 50%" in words(treat(t))
    t.post("do", **forms(treat(t))["Purge: Toad"] | {"bonus": 30})
    assert [t.game.ailment(case).name for case in t["Bram"].cases] == ["Asp"]


def test_the_gm_applies_what_nobody_holds(t):
    page = treat(t, tab="remedy", remedy="Soothe")
    sent = forms(page)["Soothe"]
    assert "The GM: Soothe, rank 4, 4d10+16" in changed(t, sent, rank=4)
    t.post("do", **sent)
    assert t["Bram"].health >= 25


def test_a_pool_heals_what_is_typed(fifth):
    fifth.do("give_remedy", character="Mira", remedy="Lay on Hands", stock="Hands")
    assert "Mira: Lay on Hands, heals 20, 25 left" in treat(fifth)
    fifth.post("do", **forms(treat(fifth))["Lay on Hands"], amount=7)
    assert (fifth["Bram"].health, fifth["Mira"].stocks["Hands"].left) == (47, 18)


def test_queries_and_lines_do_not_grow_with_remedies(t):
    def queries():
        with CaptureQueriesContext(connection) as made:
            treat(t), t.get("board"), t.get("patch-up")
        return len(made)

    t.do("damage", patient="Bram", amount=20)
    queries()
    before = queries()
    for remedy in [one.name for one in t.game.remedies.values() if one.heals][-10:]:
        for holder in ("Mira", "Bram"):
            t.do("give_remedy", character=holder, remedy=remedy, count=2)
    queries()
    assert queries() == before and treat(t).count('id="offer-use_remedy') <= 3


def test_a_weak_remedy_that_also_cures_stays_in_sight(t):
    for remedy in (POTION, "Elixir of Life (Lesser)"):
        t.do("give_remedy", character="Bram", remedy=remedy, count=1)
    t.do("add_remedy", name="Mint", heals="1", lowers={"dazzled": 1})
    t.do("give_remedy", character="Bram", remedy="Mint")
    assert "Mint" not in forms(treat(t))
    t.do("set_condition", patient="Bram", condition="dazzled")
    assert "Mint" in forms(treat(t))


def test_the_strip_leads_with_the_likeliest_rescue_and_the_best_free_one(t):
    t.do("edit_character", name="Mira", feats=["battle-medicine"])
    t.do("damage", patient="Bram", amount=20)
    buttons = strip(t)
    assert list(buttons) == ["Heal, rank 3: Mira, about 37", "Battle Medicine: Mira, 95%", "Heroic Recovery"]
    assert json.loads(buttons["Battle Medicine: Mira, 95%"]["command"])["dc"] == 15
    t.post("do", **buttons["Heal, rank 3: Mira, about 37"])
    assert t["Bram"].status == "alive" and not strip(t)


def test_heroic_recovery_stays_on_the_strip_at_the_instant_of_death(t):
    t.do("set_status", patient="Bram", status="dying", dying=3)
    t.do("advance", by="1 round", dice={"Bram:recovery": [5]})
    assert t["Bram"].dead and "Heroic Recovery" in forms(treat(t))
    t.post("do", **strip(t)["Heroic Recovery"])
    assert t["Bram"].status == "stable"


def test_fire_and_nausea_are_on_the_strip_and_in_the_dialog(t):
    t.do("bleed", patient="Bram", damage="1d6", type="fire")
    t.do("set_condition", patient="Bram", condition="sickened", value=1)
    assert list(strip(t)) == ["Put out the fire: Mira, 55%", "Retch: 25%", "End fire with no roll"]
    t.post("do", **strip(t)["End fire with no roll"])
    t.post("do", **forms(treat(t))["Retch"], bonus=30)
    assert not strip(t)


def test_an_action_that_is_switched_off_is_offered_nowhere(t):
    t.do("change_settings", settings={"actions_off": ["heroic_recovery", "first_aid", "lore"]})
    t.do("damage", patient="Bram", amount=20)
    assert list(strip(t)) == ["Heal, rank 3: Mira, about 37"]
    assert not {"Stabilize", "Heroic Recovery"} & set(forms(treat(t))) and "tab-lore" not in folded(t)


def test_the_last_chance_to_revive_is_on_the_strip(fifth):
    fifth.do("give_remedy", character="Mira", remedy="Revivify")
    fifth.do("set_status", patient="Bram", status="dead")
    assert list(strip(fifth)) == ["Revivify, level 3: Mira, about 1"]
    fifth.do("advance", by="2 minutes")
    assert not strip(fifth)


def test_death_saves_are_marks_on_the_row_and_the_strip(fifth):
    fifth.do("damage", patient="Bram", amount=40)
    fifth.do("advance", by="1 round", dice={"Bram:recovery": [1]})
    board = fifth.get("board")
    assert board.count("Death saves: 0 of 3 successes, 2 of 3 failures") == 2 and "Dying 1" not in board


def test_a_row_shows_wards_temporary_health_and_a_simple_case(fifth):
    repeat = {"every": "1 day", "successes": 3}
    effect = {"conditions": {"frightened": 1}, "lasts": "5 days"}
    fifth.do("add_ailment", name="Rot", kind="disease", dc=11, effect=effect, repeat=repeat, blocks_healing=True)
    fifth.do("infect", patient="Bram", ailment="Rot")
    ward = {"against": ["poison"], "bonus": 2, "lasts": "1 hour"}
    fifth.do("add_remedy", name="Vigour", temp_health="5", temp_health_lasts="2 hours", ward=ward)
    fifth.do("use_remedy", remedy="Vigour", patient="Bram")
    shown = "Can't be healed Rot · 0/3 saves · 5 days left Frightened 5 temporary HP · 2 h +2 against poison · 1 h"
    assert shown in words(treat(fifth))


def test_a_short_rest_asks_for_hit_dice(fifth):
    page, field = fifth.get("selection", tab="rest"), f"spends_{fifth['Bram'].number}"
    assert "Bram's Hit Dice None 1d10: about 7 HP 2d10: about 15 HP 2d10 + 1d6: about 18 HP" in words(page)
    assert '<option value="2" selected>' in page and "Mira's Hit" not in words(page)
    fifth.post("selection", query="?tab=rest", patients=["Mira", "Bram"], way="short", **{field: 1})
    assert fifth["Bram"].own["hit_dice_left"] == {"d10": 1, "d6": 1}


def test_a_long_step_in_a_fight_asks_first(t):
    t.do("start_fight", order=["Mira", "Bram"])
    assert "This ends the fight." in t.post("do", do="advance", by="10 minutes").text
    assert t.game.underway.fight


def test_camp_tells_of_the_rest(fifth):
    fifth.do("heal", patient="Bram", amount=20)
    fifth.do("add_character", name="Pip", max_health=9)
    assert "Mira: rested." in words(fifth.post("do", do="camp").text)


def test_an_ally_feeds_the_fallen_their_own_potion_from_the_strip_or_from_treat(t):
    t.do("give_remedy", character="Bram", remedy=POTION, count=2)
    t.do("damage", patient="Bram", amount=20)
    assert f"Mira: {POTION}, 2d8+5, about 14, 2 left in Bram's pack" in html.unescape(treat(t))
    t.post("do", **forms(treat(t))[POTION])
    assert (t["Bram"].status, t["Bram"].stocks[POTION].left) == ("alive", 1)
    t.do("undo")
    t.do("take_remedy", character="Mira", remedy="Heal")
    t.post("do", **strip(t)[f"{POTION}: Mira, from Bram's pack, about 14"])
    assert (t["Bram"].status, t["Bram"].stocks[POTION].left) == ("alive", 1)


def test_a_cure_that_waits_for_a_diagnosis_is_named_and_says_what_an_override_does(user, gm_client):
    t = Stored(user, gm_client).party()
    t.do("add_remedy", name="Theriac", ends=["disease"])
    t.do("give_remedy", character="Mira", remedy="Theriac", count=1)
    t.do("infect", patient="Bram", ailment="Bubonic Plague")
    assert "Not now: Cure and Theriac" in words(treat(t))
    assert "Bram's Bubonic Plague. Theriac would be spent and not end it." in words(folded(t))


def test_a_refusal_in_the_tray_names_who_rolls(t):
    t.do("edit_character", name="Mira", own_dice=True)
    t.post("do", **forms(treat(t))["Heal"])
    field = re.search(r'name="(roll-\w+)"', t.get("tray"))[1]
    answer = t.post("tray", **{field: "4 5"})
    assert "Mira: healing for Bram takes 3d8" in answer.text + str(answer.headers)


def test_a_pool_of_healing_is_not_the_first_rescue(fifth):
    fifth.do("give_remedy", character="Mira", remedy="Lay on Hands", stock="Hands")
    fifth.do("give_remedy", character="Mira", remedy="Healing Word")
    fifth.do("damage", patient="Bram", amount=40)
    assert next(iter(strip(fifth))).startswith("Healing Word")
