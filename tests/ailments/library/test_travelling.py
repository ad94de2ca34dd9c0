"""Packs, copying from another campaign, and starting from an earlier one."""

import json
import re
from html import unescape

import pytest
from django.urls import reverse

from ailments.library import packs
from campaigns import tokens
from patients import engine
from patients.gm.inheriting import start_from
from patients.transfer.exporting import export
from rules.refusal import Refusal
from rules.rule_sets import RULE_SETS, STANDARD

POOL = {"kind": "disease", "mortality": 2, "transmission": 3, "difficulty": 4, "interval": "1 day", "max_intervals": 9}
HOMEBREW = [
    {"do": "add_character", "name": "Lord Varn", "max_health": 9, "npc": True},
    {"do": "add_ailment", "name": "Marsh Ague", **POOL},
    {"do": "add_ailment", "name": "Grey Fever", **POOL, "mistaken_for": "Marsh Ague"},
    {"do": "add_ailment", "name": "Eel Spit", "kind": "venom", "dc": 12, "effect": {}},
    {"do": "add_remedy", "name": "Lily Water", "cures": ["Grey Fever"]},
    {"do": "add_remedy", "name": "Old Tonic", "heals": "1d4", "retired": True},
    {"do": "add_creature", "name": "Eel", "health": "2d8", "venom": "Eel Spit"},
    {"do": "edit_ailment", "ailment": "Common Cold", "mortality": 2},
]
OWN = {
    "ailments": ["Common Cold", "Eel Spit", "Grey Fever", "Marsh Ague"],
    "remedies": ["Lily Water"],
    "creatures": ["Eel"],
}


@pytest.fixture
def brewed(campaign):
    for command in HOMEBREW:
        engine.run(campaign.pk, command)
    campaign.refresh_from_db()
    return campaign


def names(shelved):
    return {
        shelf: sorted(entry["name"] for entry in found) for shelf, found in shelved.items() if isinstance(found, list)
    }


def downloaded(gm_client, campaign, *numbers):
    return gm_client.get(reverse("library-pack-download", args=[campaign.pk]), {"entry": numbers})


def test_a_pack_of_all_your_own_holds_nothing_of_the_campaign(gm_client, brewed):
    pack = downloaded(gm_client, brewed)
    assert names(pack.json()) == OWN
    assert "Varn" not in pack.text and "Fen Road" not in pack.text + pack["Content-Disposition"]
    assert '\n      "name": "Grey Fever",\n' in pack.text and "retired" not in pack.text


def test_a_ticked_entry_brings_what_it_names_and_what_that_names(gm_client, brewed, shelved):
    pack = downloaded(gm_client, brewed, shelved("Lily Water")[0])
    assert names(pack.json()) == {"ailments": ["Grey Fever", "Marsh Ague"], "remedies": ["Lily Water"]}
    assert "lily-water-pack.json" in pack["Content-Disposition"]


def test_the_api_packs_by_name_and_refuses_an_unknown_one(client, user, brewed):
    def packed(*wanted):
        headers = {"Authorization": f"Bearer {tokens.issue(user, 'test')}"}
        return client.get(f"/api/campaigns/{brewed.pk}/pack", {"name": wanted}, headers=headers)

    assert names(packed().json()) == OWN
    assert names(packed("EEL", "surgery").json()) == {
        "ailments": ["Eel Spit"],
        "powers": ["Surgery"],
        "creatures": ["Eel"],
    }
    unknown = packed("Eel", "Newt")
    assert unknown.status_code == 400 and "“Newt”" in unknown.json()["message"]


def test_an_ailments_page_packs_its_specific_and_offers_no_second(gm_client, brewed, shelved):
    page = gm_client.get(reverse("ailment", args=[brewed.pk, shelved("Grey Fever")[0]])).text
    assert "Make its specific" not in page
    address = unescape(re.search(r'href="([^"]*pack/download[^"]*)"', page)[1])
    assert names(gm_client.get(address).json())["remedies"] == ["Lily Water"]
    assert "Make its specific" in gm_client.get(reverse("ailment", args=[brewed.pk, shelved("Eel Spit")[0]])).text


def test_another_campaign_of_the_same_game_comes_first_and_starting_entries_wait_for_a_search(
    gm_client, user, campaign
):
    pathfinder = engine.create(user, "Otari", "pf2e")
    address = reverse("library-elsewhere", args=[engine.create(user, "Sequel", "standard").pk])
    assert gm_client.get(address).context["source"] == campaign
    assert gm_client.get(address, {"source": pathfinder.pk}).context["lines"] == []
    assert "Antidote (Greater)" in gm_client.get(address, {"source": pathfinder.pk, "q": "antidote"}).text


def test_an_empty_pack_is_refused(gm_client, campaign):
    assert downloaded(gm_client, campaign).status_code == 400


def test_a_pack_comes_back_the_same(gm_client, user, brewed, shelved):
    other = engine.create(user, "Other", "standard")
    engine.run(other.pk, {"do": "import", **packs.read_pack(downloaded(gm_client, brewed).json(), STANDARD)})
    for name in ("Common Cold", "Eel Spit", "Grey Fever", "Lily Water", "Eel"):
        assert shelved(name, other)[1] == shelved(name)[1]


def test_an_export_gives_what_its_gm_made_and_the_starters_that_another_game_lacks(brewed):
    engine.run(brewed.pk, {"do": "edit_creature", "creature": "Eel", "venom": "Bad Water"})
    document = json.load(export(brewed))
    assert names(packs.read_pack(document, STANDARD)) == OWN
    assert "Bad Water" in names(packs.read_pack(document, RULE_SETS["pf2e"]))["ailments"]


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"version": 99}, "newer Leechbook"),
        ({"version": "1"}, "which version"),
        ({"ailments": {"a": 1}}, "not a list of entries"),
        ({"remedies": [{"heals": "1d4"}]}, "has no name"),
        ({}, "no library entries"),
        ({"format": "leechbook-campaign", "campaign": {"rules": []}, "library": {}}, "export is damaged"),
    ],
)
def test_a_damaged_or_newer_pack_is_refused_with_the_cause(changes, said):
    with pytest.raises(Refusal, match=said):
        packs.read_pack({"format": "leechbook-pack", "version": 1} | changes, STANDARD)


def test_all_of_another_campaigns_own_come_at_once_and_undo_as_one(gm_client, user, brewed, shelved):
    other = engine.create(user, "Other", "standard")
    engine.run(other.pk, {"do": "add_ailment", "name": "Marsh Ague", **POOL, "mortality": 9})
    offered = gm_client.get(reverse("library-elsewhere", args=[other.pk]))
    assert "Copy all 5 that you made there" in offered.text and "replaces yours" in offered.text

    gm_client.post(reverse("library-copy-many", args=[other.pk, brewed.pk]))
    assert shelved("Eel", other)[1].venom == "Eel Spit" and shelved("Common Cold", other)[1].mortality == 2
    assert shelved("Marsh Ague", other)[1].mortality == 9 and not shelved("Old Tonic", other)
    engine.run(other.pk, {"do": "undo"})
    assert not shelved("Eel", other) and not shelved("Grey Fever", other)


def test_what_does_not_fit_the_game_is_named_with_the_reason(gm_client, user, brewed, shelved):
    fifth = engine.create(user, "Fifth", "dnd5e")
    offered = gm_client.get(reverse("library-elsewhere", args=[fifth.pk]))
    reasons = {line.entry.name: line.why_not for line in offered.context["lines"]}
    assert "Bubonic Plague" not in reasons and reasons["Eel"] == ""
    assert "pool ailments" in reasons["Grey Fever"] and "Grey Fever" in reasons["Lily Water"]
    gm_client.post(reverse("library-copy-many", args=[fifth.pk, brewed.pk]), {"entry": shelved("Eel")[0]})
    assert shelved("Eel Spit", fifth)[1].save == "constitution"
    copied = gm_client.post(reverse("library-copy-many", args=[fifth.pk, brewed.pk]))
    assert copied.status_code == 400 and "Left behind: " in copied.text


def test_ticks_outlast_a_search(gm_client, brewed, shelved):
    found = gm_client.get(reverse("library-pack", args=[brewed.pk]), {"q": "lily water", "entry": shelved("Eel")[0]})
    assert [(line.entry.name, line.is_ticked) for line in found.context["lines"]] == [
        ("Eel", True),
        ("Lily Water", False),
    ]


def test_a_new_campaign_starts_with_an_earlier_ones_library_and_house_rules(user, brewed, shelved):
    settings = {"treat_wounds_dice": "3d6", "dies_at": 5, "calendar": "gregorian"}
    engine.run(brewed.pk, {"do": "change_settings", "settings": settings})
    brewed.refresh_from_db()
    sequel = engine.create(user, "Sequel", "standard")
    assert start_from(sequel, brewed) == []
    assert shelved("Lily Water", sequel) and shelved("Old Tonic", sequel)[1].retired
    game = engine.load(sequel)
    assert (game.settings.treat_wounds_dice, game.settings.dies_at, game.settings.calendar) == ("3d6", 5, "days")
    assert game.cast.everyone() == []

    pathfinder = engine.create(user, "Otari", "pf2e")
    entries_left, rules_left = start_from(pathfinder, brewed)
    assert "Grey Fever (" in entries_left and "house rules" in rules_left
    assert shelved("Eel", pathfinder) and not shelved("Lily Water", pathfinder)
