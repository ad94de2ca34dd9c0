"""What a GM decides on a group's page, and what it is said to have done."""

from types import SimpleNamespace

import pytest
from django.core.cache import cache

from patients import engine
from rules.odds import outbreak

ROT = {"name": "Rot", "kind": "disease", "mortality": 0, "transmission": 3, "difficulty": 1, "vectors": ["airborne"]}


@pytest.fixture
def at(campaign, do):
    do("add_ailment", **ROT, interval="1 day", max_intervals=3, symptoms=["fever"])
    do("add_crowd", name="Miner", count=20, max_health=20)
    return f"/c/{campaign.pk}/"


def test_an_exposure_that_makes_nobody_ill_says_why(do, read, at):
    do("expose", group="Miner", ailment="Rot", dice={"Rot:transmission": [{"hits": 0}]})
    said = "nobody fell ill (20 rolls to resist succeeded; Transmission is one roll for all, and had 0 hits)"
    assert f"Miner crowd: {said}" in read(f"{at}board")
    do("expose", group="Miner", ailment="Rot")
    assert "nobody fell ill (20 had nothing to roll" in read(f"{at}board")


def test_a_forecasts_measures_are_taken_in_one_click(do, read, press, at):
    cache.clear()
    do("infect", patient="Miner 1", ailment="Rot")
    mira = do("edit_character", name="Mira", sup=9).cast.named("Mira").number
    forecast = f"{at}outbreak/forecast?name=Miner&weeks=2&precautions=3&healer={mira}&per_day=5"
    assert any("Take these measures" in read(forecast) for _ in range(32))
    press(forecast, 'id="take-measures"')
    assert "Precautions: +3 against airborne." in read(f"{at}outbreak", name="Miner")
    assert "of 5 today" in read(f"{at}groups/group", name="Miner")
    press(f"{at}outbreak?name=Miner", "drop_precautions")
    assert "Precautions:" not in read(f"{at}outbreak", name="Miner")


def test_the_cured_are_counted_and_listed_apart(do, read, at):
    do("infect", patients=["Miner 1", "Miner 2"], ailment="Rot")
    do("end_case", patient="Miner 2", ailment="Rot")
    assert "cured" not in read(f"{at}groups/") + read(f"{at}outbreak", name="Miner")
    for action in ("diagnose", "cure"):
        do(action, healer="Mira", patient="Miner 1", ailment="Rot", dice={"Mira:check": [{"hits": 5}]})
    assert "1 recovered 1 cured" in read(at)
    assert "1 recovered 1 cured" in read(f"{at}groups/")
    assert "1 recovered 1 cured" in read(f"{at}outbreak", name="Miner")
    assert "Cured of Rot" in read(f"{at}groups/group", name="Miner", show="cured")
    assert "Cured of Rot" not in read(f"{at}groups/group", name="Miner", show="recovered")


def test_nursing_warns_of_real_dice_and_offers_its_choices(do, read, press, at):
    page = f"{at}groups/group?name=Miner"
    do("edit_character", name="Mira", own_dice=True)
    assert "Mira rolls real dice" in read(page)
    press(page, "own_dice")
    assert "rolls real dice" not in read(page)
    press(page, 'id="nurse"', healers="Mira", exposed="on")
    assert "Mira can catch it" in read(page)
    press(page, 'id="shared-diagnosis"')
    assert do("advance", by="1 round").settings.shared_diagnosis


def test_a_simple_case_shows_its_repeats_and_is_corrected(do, read, gm_client, at):
    repeat = {"every": "1 day", "dc": 17, "successes": 3, "damage": "1d4"}
    do("add_ailment", name="Flux", kind="disease", dc=12, effect={}, repeat=repeat)
    bram = do("infect", patient="Bram", ailment="Flux").cast.named("Bram")
    page = f"{at}characters/{bram.number}/cases/{bram.cases[0].number}"
    assert "against DC 17 Ends after 3 more successes On a failure 1d4 damage" in read(page)
    assert gm_client.post(f"{page}/correct", {"successes": 3, "initial-successes": 0}).status_code == 422
    gm_client.post(f"{page}/correct", {"successes": 2, "initial-successes": 0})
    assert "2 of 3 successes" in read(page)


def test_the_timer_of_a_case_with_no_repeats_is_its_end(do):
    do("add_ailment", name="Daze", kind="poison", dc=12, effect={"lasts": "1 day"})
    do("infect", patient="Bram", ailment="Daze")
    do("edit_case", patient="Bram", ailment="Daze", next_in="1 hour")
    assert not do("advance", by="1 hour").cast.named("Bram").cases


def test_death_saves_are_foreseen_in_their_own_words(user, read):
    campaign = engine.create(user, "Fifth", "dnd5e", "1")
    engine.run(campaign.pk, {"do": "add_character", "name": "Bram", "max_health": 9})
    bram = engine.run(campaign.pk, {"do": "damage", "patient": "Bram", "amount": 9}).game.cast.named("Bram")
    said = "Death saves so far: 0 successes and 0 failures. Left alone: 41% Stable, 18% back on their feet, 40% dead."
    assert said in read(f"/c/{campaign.pk}/prognosis/{bram.number}?effort=page")


@pytest.mark.parametrize(("dead", "warns"), [(3, False), (4, True)])
def test_a_forecast_warns_of_measures_that_cost_lives(do, read, at, monkeypatch, dead, warns):
    cache.clear()
    do("infect", patient="Miner 1", ailment="Rot")

    def play(game, group, measures, days, number):
        return SimpleNamespace(days=[(0, 3 if measures == outbreak.Measures() else dead)] * (days + 1), work=1)

    monkeypatch.setattr(outbreak, "play", play)
    assert ("More die with" in read(f"{at}outbreak/forecast?name=Miner&weeks=2&precautions=3&per_day=5")) == warns
