"""The Patch up dialog: its plan, its ticks, and what it says afterwards."""

import html
import re

import pytest

from patients.models import Record
from tests.patients.stored import Stored


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page)).split())


@pytest.fixture
def start(user, gm_client):
    return lambda rules="standard", **mira: Stored(user, gm_client, rules).party(**mira)


def plan(t, **ticks):
    if ticks:
        return words(t.get("patch-up", chosen=1, **ticks))
    return words(re.sub("<progress.*</progress>", lambda _: t.get("patch-up", trials=1), t.get("patch-up")))


def test_it_opens_ready_to_press_before_any_trial_is_run(start, monkeypatch):
    monkeypatch.delattr("patients.foresight.patching.estimate")
    page = start().get("patch-up")
    assert "?trials=1" in page and words(page).endswith("Patch up Cancel")


def test_it_shows_who_treats_whom_or_says_why_not(start):
    t = start()
    assert re.search(r"Bram 40 to heal Who heals Mira about \d.* Mira Treat Wounds on Bram ×\d", plan(t))
    assert "Spends" not in plan(t) and "safest" not in plan(t)
    assert "Tick at least one healer" in plan(t, patients="Bram")
    t.do("edit_character", name="Mira", equipment=[])
    assert plan(t).endswith("Nobody on their feet can treat wounds, or has a remedy that may be used. Cancel")


def test_it_offers_help_first_to_whoever_may_fall(start):
    t = start()
    t.do("bleed", patient="Bram", damage="3d4")
    shown = plan(t)
    assert "of trial runs, Bram falls Dying or dies meanwhile" in shown
    assert "Stop Bleeding: Mira, 90%" in shown and "Patch up anyway" in shown


def test_it_takes_the_safest_dc_for_someone_down(start):
    t = start(medicine_bonus=5)
    t.do("set_status", patient="Bram", status="stable")
    assert "while a botch could drop or kill Bram" in plan(t)
    ticks = {"patients": "Bram", "healers": "Mira"}
    careful, bold = (re.search(r"In (\d+)% of trial", plan(t, **ticks, **more)) for more in ({"careful": "on"}, {}))
    assert int(careful[1] if careful else 0) < int(bold[1])


def test_risky_surgery_is_used_only_if_ticked(start):
    t = start("pf2e", medicine_bonus=9, medicine_ranks=1, feats=["risky-surgery"])
    assert "Allow Risky Surgery by Mira" in plan(t)
    for ticks in ({}, {"risky_surgery": "true"}):
        t.post("patch-up", patients="Bram", healers="Mira", **ticks)
        assert Record.objects.filter(events__contains="Risky Surgery").exists() == bool(ticks)
        t.do("undo")


def test_only_the_ticked_stock_is_spent_even_in_dice_pool(start):
    t = start("pool")
    t.do("add_remedy", name="Salve", heals="15")
    for holder in ("Mira", "Bram"):
        t.do("give_remedy", character=holder, remedy="Salve", count=5)
    assert "Mira: Salve 5 left Bram: Salve 5 left Tick what may be spent" in plan(t)
    ticks = {"patients": "Bram", "healers": ["Mira", "Bram"], "stocks": f"{t['Bram'].number}:Salve"}
    assert "At once Bram Salve on Bram ×3 Spends about Bram: 3 × Salve" in plan(t, **ticks)
    after = words(t.post("patch-up", **ticks).text)
    assert "healed 40, Salve on Bram ×3, spent 3 × Salve" in after
    assert [t[name].stocks["Salve"].left for name in ("Mira", "Bram")] == [5, 2]


def test_fifth_edition_plans_a_short_rest_for_everyone(user, gm_client):
    t = Stored(user, gm_client, "dnd5e")
    t.do("add_character", name="Tor", max_health=60, hit_dice={"d10": 2})
    t.do("add_character", name="Lia", max_health=9, stocks={"Pact": {"left": 0, "max": 2, "refills": "short_rest"}})
    t.do("damage", patient="Tor", amount=50)
    assert "A short rest Tor and Lia Spends about Tor: 2 × Hit Dice Still to heal Tor about" in plan(t)
    assert "Treat Wounds" not in plan(t)
    assert "spent 2 × Hit Dice" in words(t.post("patch-up", patients="Tor").text)
    assert t["Lia"].stocks["Pact"].left == 2


def test_it_repeats_what_a_stage_leaves_to_the_gm(start):
    t = start("pf2e")
    stages = [{"duration": "1 day", "text": "Regains half as much."}]
    t.do("add_ailment", name="Grave Chill", kind="disease", dc=15, stages=stages)
    t.do("infect", patient="Bram", ailment="Grave Chill")
    assert "Bram's Grave Chill: “Regains half as much.” If it limits healing, untick Bram." in plan(t)
