"""The sheets made for paper."""

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from patients import engine
from patients.player import links
from rules.rule_sets import RULE_SETS

FEVER = {
    "name": "Zyxwort Fever",
    "kind": "curse",
    **{"mortality": 2, "transmission": 3, "difficulty": 4, "interval": "1 day", "max_intervals": 10},
    "symptoms": ["chills"],
    "changes": [{"from": 3, "symptoms": ["grey lips"]}],
    "description": "Quorl brewed it.",
    "reminder": "Quorl hears them.",
    "clues": [{"depth": 2, "text": "Quorl's well"}],
}


def words(response):
    return " ".join(strip_tags(response.text).split())


def test_the_gms_card_has_everything_and_a_players_only_symptoms(gm_client, campaign, shelved):
    engine.run(campaign.pk, {"do": "add_ailment", **FEVER})
    arguments = [campaign.pk, shelved("Zyxwort Fever")[0]]
    assert gm_client.get(reverse("print-entry", args=arguments)).text.count("Quorl") == 3
    cards = gm_client.get(reverse("print-symptoms", args=arguments))
    assert cards.context["cards"] == ["chills", "grey lips"]
    assert not [secret for secret in ("Zyxwort", "Quorl", "curse", "Mortality") if secret in cards.text]


def test_a_healers_reference_follows_the_house_rules_and_names_no_ailment(gm_client, campaign):
    address = reverse("print-reference", args=[campaign.pk])
    assert "Treat Wounds DC 20 heals 2d8+10" in words(gm_client.get(address))
    house_rules = {"treat_wounds_dice": "3d6", "treat_wounds_cooldown": "5 minutes", "actions_off": ["treat_poison"]}
    for command in (
        {"do": "change_settings", "settings": house_rules},
        {"do": "add_character", "name": "Mira", "max_health": 9},
        {"do": "add_ailment", **FEVER},
        {"do": "add_remedy", "name": "Lily Water", "cures": ["Zyxwort Fever"]},
        {"do": "give_remedy", "character": "Mira", "remedy": "Lily Water", "count": 1},
    ):
        engine.run(campaign.pk, command)
    sheet = gm_client.get(address)
    assert "Treat Wounds DC 20 heals 3d6+10" in words(sheet) and "2 Ranks, healer&#x27;s tools 10 min 5 min" in words(
        sheet
    )
    assert "Treat Poison" not in [line.title for line in sheet.context["treatments"]]
    assert "Lily Water" in sheet.text and "Zyxwort" not in sheet.text


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_game_has_a_healers_reference(gm_client, user, rules):
    sheet = gm_client.get(reverse("print-reference", args=[engine.create(user, "A", rules).pk]))
    titles = " ".join(line.title for line in sheet.context["treatments"])
    assert "Stabilize" in titles or "First Aid" in titles
    assert "Diagnose" in titles


def test_the_codes_are_each_heros_own_link(gm_client, campaign):
    engine.run(campaign.pk, {"do": "add_character", "name": "Mira", "max_health": 9})
    engine.run(campaign.pk, {"do": "add_character", "name": "Varn", "max_health": 9, "npc": True})
    [(name, code, address)] = gm_client.post(reverse("print-codes", args=[campaign.pk])).context["codes"]
    assert name == "Mira" and code.startswith("<svg")
    token = address.rstrip("/").rpartition("/")[2]
    assert links.link_for(token).character == engine.load(campaign).cast.named("Mira").number
