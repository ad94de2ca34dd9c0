"""The pages with which a GM adds a mystery, starts it, follows it and ends it."""

import json

import pytest
from django.urls import reverse

from patients import engine
from patients.models.players import PlayerLink, PlayerRequest

FEVER, BITTERS = "Sluice Fever", "Bogbean Bitters"


@pytest.fixture
def base(campaign):
    return f"/c/{campaign.pk}/"


@pytest.fixture
def town(base, do):
    do("add_mystery", mystery="eel-fever")
    do("start_outbreak", group="Fen", people=10, count=4, ailment=FEVER, max_health=30)
    return f"{base}groups/group?name=Fen"


def diagnose(do, patient, hits):
    do("diagnose", healer="Mira", patient=patient, dice={"Mira:check": [{"hits": hits}]})


@pytest.mark.parametrize("rules", ["standard", "pool", "pf2e", "dnd5e"])
def test_a_ready_mystery_is_read_added_and_started(gm_client, user, rules, read):
    campaign = engine.create(user, "The Fen Road", rules, "1")
    base = f"/c/{campaign.pk}/"
    assert "The Eel-Wives' Fever" in read(f"{base}library/mysteries/")
    assert "Add it to the library" in read(f"{base}library/mysteries/eel-fever")
    engine.run(campaign.pk, {"do": "add_mystery", "mystery": "eel-fever"})
    assert "Start the outbreak" in read(f"{base}library/mysteries/eel-fever")
    dialog = f"{base}groups/outbreak?mystery=eel-fever"
    typed = gm_client.get(dialog).context["form"].initial | {"ago": "3 days ago"}
    assert gm_client.post(dialog, typed)["HX-Redirect"] == f"{base}groups/group?name=Fenfolk"
    assert "Go to Fenfolk" in read(f"{base}library/mysteries/eel-fever")
    assert gm_client.get(f"{base}library/mysteries/nothing").status_code == 404


def test_a_refused_outbreak_keeps_what_was_typed_and_makes_no_town(gm_client, campaign, base):
    typed = {"ailment": "Common Cold", "group": "Mill", "people": 4, "count": 5}
    response = gm_client.post(f"{base}groups/outbreak", typed)
    assert response.context["form"].errors == {"count": ["Only 4 are alive in Mill."]}
    assert engine.load(campaign).cast.group("Mill") == []


def test_the_page_shows_beliefs_and_clues_and_tells_them(town, do, read, press):
    assert "Nobody has put a name to it yet" in read(town, name="Fen")
    diagnose(do, "Fen 1", 1)
    page = read(town, name="Fen")
    assert "Mira takes it for Marsh Ague in 1 case" in page and "Depth 1 · Known to Mira" in page
    press(town, 'aria-label="Tell the party clue 3"')
    assert "Depth 3 · Known to Mira and Bram" in read(town, name="Fen")


def test_a_true_diagnosis_brings_the_offer_for_the_others(town, do, read):
    diagnose(do, "Fen 1", 3)
    assert "Mira has found Sluice Fever, and 3 more in Fen have it" in read(town, name="Fen")
    do("know_in_group", healer="Mira", ailment=FEVER, group="Fen")
    page = read(town, name="Fen")
    assert "knows it in 4 cases" in page and "more in Fen" not in page


def test_brewing_and_dosing_say_how_many_they_reach(gm_client, base, town, do, read):
    fields = {"group": "Fen", "remedy": BITTERS, "healer": "Mira", "batches": 1}
    brewing = read(f"{base}groups/brew", outlook=1, **fields)
    assert "8 doses in 4 hours, enough for 4 of the 4 in Fen" in brewing and "Bogbean root" in brewing
    assert gm_client.post(f"{base}groups/gather?group=Fen", fields).status_code == 204
    assert "Mira can brew 1 batch" in read(town, name="Fen")
    do("give_remedy", character="Mira", remedy=BITTERS, count=3)
    assert "diagnosed" in read(f"{base}groups/dose", outlook=1, **fields)
    refused = gm_client.post(f"{base}groups/dose?group=Fen", fields).text
    assert "diagnosed" in refused and 'hx-trigger="load' not in refused  # or the outlook would say it again
    diagnose(do, "Fen 1", 3)
    assert "It reaches 3 of the 4" in read(f"{base}groups/dose", outlook=1, **fields)
    assert gm_client.post(f"{base}groups/dose?group=Fen", fields).status_code == 204
    assert "1 with Sluice Fever" in read(town, name="Fen")


def test_the_closing_account_comes_when_it_is_over_and_outlives_clearing_the_dead(base, do, read):
    do("add_mystery", mystery="glass-cough")
    do("start_outbreak", group="Wick", people=30, count=5, ailment="Glass Cough")
    do("damage", patient="Wick 1", amount=8)
    assert "is over" not in read(f"{base}outbreak", name="Wick")
    do("use_remedy", remedy="Chandlers' Steam", group="Wick")
    assert "5 fell ill, 4 were cured, and 1 died" in read(f"{base}outbreak", name="Wick")
    do("clear_dead", group="Wick")
    assert "5 fell ill, 4 were cured, and 1 died" in read(f"{base}outbreak", name="Wick")
    assert "What was done saved about" in read(f"{base}outbreak/unchecked", name="Wick")


def test_the_preview_covers_villagers_and_clues(gm_client, campaign, town):
    game = engine.load(campaign)
    fever = game.library.ailments[game.library.ailment_number(FEVER)].model_dump(mode="json", by_alias=True)
    engine.run(campaign.pk, {"do": "remove_crowd", "name": "Fen"})
    page = gm_client.post(reverse("ailment-preview", args=[campaign.pk]), {"ailment": json.dumps(fever)})
    assert page.context["town_verdict"].word == "Deadly to a town"
    assert page.context["verdict"].word in ("Mild", "Painful")
    assert (page.context["depths"], len(page.context["clue_chances"])) == ([1, 2, 3], 2)


def test_the_bodys_clues_are_told_from_the_mysterys_page_once_each(town, base, campaign, read, press, do):
    page = f"{base}library/mysteries/eel-fever"
    assert "Examine" in read(page)
    press(page, "the body's clue 2")
    assert "Known to Mira and Bram" in read(page)
    do("tell_bodys_clue", name="Old Tench", clue=2)
    game = engine.load(campaign)
    told = [finding.body.clues for finding in game.cast.named("Bram").findings]
    assert told == [[game.cast.named("Old Tench").clues[1].text]]


def test_a_players_request_shows_on_the_towns_page(town, campaign, read):
    mira = engine.load(campaign).cast.named("Mira").number
    PlayerLink.objects.create(campaign=campaign, character=mira)
    PlayerRequest.objects.create(campaign=campaign, asker=mira, patient=mira, action="examine", subject=0)
    assert "Players ask" in read(town, name="Fen")


def test_the_table_says_when_an_outbreak_is_over(town, base, do, gm_client):
    do("damage", patients=["Fen 1", "Fen 2", "Fen 3"], amount=30)
    assert "Outbreak over" not in gm_client.get(base).text
    do("end_case", group="Fen", ailment=FEVER)
    assert "Outbreak over" in gm_client.get(base).text
    do("expose", group="Fen", ailment="Common Cold", ongoing=True, dice={"Common Cold:transmission": [{"hits": 0}]})
    assert "Outbreak over" not in gm_client.get(base).text


def test_the_rest_of_a_mystery_can_be_added(base, do, read, press, campaign):
    do("add_mystery", mystery="ember-rot")
    page = f"{base}library/mysteries/ember-rot"
    assert "Add The Miller's Boy" not in read(page)
    do("remove_character", patient="The Miller's Boy")
    assert "Add The Miller's Boy" in read(page)
    assert press(page, 'id="add-missing"').status_code < 300
    assert "Examine" in read(page) and "Add The Miller's Boy" not in read(page)


def test_dosing_says_that_the_giver_has_none(base, town, read):
    said = read(f"{base}groups/dose", outlook=1, group="Fen", remedy=BITTERS, healer="Bram")
    assert f"Bram doesn't have {BITTERS}." in said


def test_just_now_tells_the_doses_that_were_brewed(base, town, do, read):
    do("gather", healer="Mira", remedy=BITTERS)
    do("advance", by="22 hours")  # so that the town's rolls fall in the brewing, which is then summed up
    do("brew", healer="Mira", remedy=BITTERS, dice={"Mira:check": [15]})
    assert f"made 8 doses of {BITTERS}" in read(f"{base}board")


def test_an_ailments_page_and_card_name_its_specific(campaign, town, read):
    number = engine.load(campaign).library.ailment_number(FEVER)
    for page in ("ailment", "print-entry"):
        assert f"Specific {BITTERS}" in read(reverse(page, args=[campaign.pk, number]))
