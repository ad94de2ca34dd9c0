"""The journey's dialog and the strip of a halted clock."""

import pytest

from patients import engine
from patients.engine import real_dice
from patients.transfer.restoring import restore
from tests.patients.transfer.games import exported


@pytest.fixture
def at(campaign):
    return f"/c/{campaign.pk}/"


def now(campaign):
    campaign.refresh_from_db()
    return engine.load(campaign)


def test_the_dialog_says_who_runs_out_and_when(do, read, at):
    do("set_stock", character="Bram", stock="Rations", left=3)
    do("set_stock", character="Mira", stock="rations", left=10)
    do("schedule", name="Ambush", note="Wolves", **{"in": "2 days"})
    assert "Rations a day, each" in read(f"{at}journey")

    said = read(f"{at}journey/ahead", days=10, characters=["Mira", "Bram"], **{"cost-rations": 1})
    assert "arrive Day 11, 06:00" in said
    assert "Bram runs out of rations after 3 days, and goes 7 days without." in said
    assert "Mira runs" not in said
    assert "Ambush: Wolves (Day 3, 08:00)" in said
    assert "Everyone has enough" in read(f"{at}journey/ahead", days=5, characters=["Mira"], **{"cost-sup": 1})


def test_a_note_halts_a_journey_which_goes_on_and_undoes_as_one(do, read, at, gm_client, campaign):
    do("schedule", name="Ambush", note="Wolves <at> the ford", **{"in": "2 days"})
    gm_client.post(f"{at}journey", {"days": 5, "characters": ["Mira", "Bram"], "cost-sup": 1})
    board = read(f"{at}board")
    assert "Wolves <at> the ford" in board
    assert "On the road: day 3 of 5." in board
    assert "Go on for" not in board

    gm_client.post(f"{at}journey/resume")
    board = read(f"{at}board")
    assert "On the road" not in board
    assert "Mira: arrives with 60 of 60 health, 0 SUP left." in board
    assert "Bram: arrives with 60 of 60 health, Exhaustion 5, 0 SUP left, 5 days without." in board
    assert now(campaign).time == 5 * 86_400 - 7200
    game = do("undo")
    assert (game.time, game.underway.journey, game.cast.named("Mira").sup) == (0, None, 5)


def test_the_next_dialog_opens_on_the_last_journey(at, gm_client):
    gm_client.post(f"{at}journey", {"days": 3, "characters": ["Mira"], "cost-sup": 1})
    form = gm_client.get(f"{at}journey").context["form"]
    assert [form[name].value() for name in ("days", "cost-sup", "patch_up")] == [3, 1, False]


def test_more_than_a_year_is_refused_beside_its_field(at, gm_client, campaign):
    response = gm_client.post(f"{at}journey", {"days": 366, "characters": ["Mira"]})
    assert "365" in response.context["form"].errors["days"][0]
    assert now(campaign).time == 0


def test_a_journey_stopped_short_of_real_dice_goes_on(do, read, at, gm_client, campaign):
    do("edit_character", name="Bram", own_dice=True)
    gm_client.post(f"{at}journey", {"days": 2, "characters": ["Bram"], "hazards": "Bitter Cold"})
    gm_client.post(f"{at}tray", {"then": "stop"})
    assert "On the road: day 1 of 2. It stopped before a roll." in read(f"{at}board")

    gm_client.post(f"{at}journey/resume")
    assert "waits for real dice" in read(f"{at}board")
    game = real_dice.supply(campaign.pk, [], roll_the_rest=True).game
    assert (game.underway.journey, game.time) == (None, 2 * 86_400 - 7200)
    assert do("undo").time == 0


def test_a_journey_that_stops_for_breath_goes_on_as_a_journey(monkeypatch, at, gm_client, campaign):
    monkeypatch.setattr("rules.clock.running.MOST_ROLLS", 1)
    gm_client.post(f"{at}journey", {"days": 3, "characters": ["Mira"], "cost-sup": 1, "hazards": "Thirst"})
    assert now(campaign).underway.journey
    for _ in range(3):
        gm_client.post(f"{at}go-on", {"head": campaign.head})
        game = now(campaign)
    assert (game.underway.journey, game.cast.named("Mira").sup) == (None, 2)


def test_a_note_in_a_plain_advance_offers_the_rest(do, read, at, press, campaign):
    do("schedule", name="Bell", note="The bell tolls", **{"in": "1 hour"})
    assert "in 1 h Bell" in read(f"{at}board")
    do("advance", by="3 hours")
    assert "The bell tolls Go on for 2 h" in read(f"{at}groups/group", name="Party")
    press(at, 'id="note-go-on"')
    assert now(campaign).time == 3 * 3600


@pytest.mark.parametrize("name", ["standard", "pool", "pf2e", "dnd5e", "dnd5e_2014"])
def test_every_rule_set_prepares_and_travels_in_its_own_words(user, gm_client, read, name):
    campaign = engine.create(user, "The Fen Road", name, "1")
    at = f"/c/{campaign.pk}/"
    engine.run(campaign.pk, {"do": "add_character", "name": "Bram", "max_health": 9, "stocks": {"food": {"left": 1}}})
    engine.run(campaign.pk, {"do": "add_body", "name": "Ashby", "died": "1 day", "cause": "a fall"})
    assert ("SUP" in read(f"{at}journey")) == (name == "standard")
    assert ("Examine: Bram" in read(f"{at}prepare/")) == (name != "pool")
    gm_client.post(f"{at}journey", {"days": 2, "characters": ["Bram"], "cost-food": 1, "patch_up": "on"})
    assert "0 food left, 1 day without" in read(f"{at}board")


def test_a_halted_journey_is_exported_and_goes_on_the_same(user, do, campaign):
    do("schedule", name="Ambush", note="Wolves", **{"in": "3 days"})
    do("journey", days=1, cost={"sup": 1})
    do("journey", days=4, hazards=["Thirst"], through=True)
    campaign.refresh_from_db()
    copy = restore(user, exported(campaign))
    games = [engine.run(one.pk, {"do": "go_on", "through": True}).game for one in (campaign, copy)]
    assert games[0].dice.rolls and games[0].events == games[1].events


def test_the_dialog_names_a_nurse_who_would_leave_her_patients(do, read, at):
    do("start_outbreak", group="Fen", people=5, count=2, ailment="Common Cold")
    do("nurse", group="Fen", healers=["Mira"])
    do("nurse", group="Party", healers=["Mira"])
    said = read(f"{at}journey/ahead", days=3, characters=["Mira", "Bram"])
    assert said.count("would go on nursing") == 1 and "Mira would go on nursing Fen from the road." in said
    assert "nursing" not in read(f"{at}journey/ahead", days=3, characters=["Bram"])


@pytest.mark.parametrize(("days", "is_halted"), [(3, True), (1, False)])
def test_a_halt_says_who_is_worse_and_an_arrival_is_no_halt(do, read, at, days, is_halted):
    do("journey", days=days, characters=["Mira", "Bram"], cost={"sup": 1}, stop_at_symptoms=True)
    board = read(f"{at}board")
    assert ("On the road: day 2 of 3. Bram" in board) == is_halted
    assert "The clock stops" not in board
