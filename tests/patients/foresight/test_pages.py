import html
import json
import re

import pytest
from django.urls import reverse

from ailments.forecasts import forecast
from patients import engine
from patients.foresight.history import health_so_far
from patients.foresight.panel import chance_of_death
from rules.odds.outlook import Prognosis
from tests.factories import UserFactory

PLAGUE = "Bubonic Plague"
FEVER = {"kind": "disease", "transmission": 2, "difficulty": 1, "interval": "1 day", "max_intervals": 14}


@pytest.fixture
def page(gm_client, campaign):
    def ask(route, *arguments, post=None, status=200, **query):
        url = reverse(route, args=[campaign.pk, *arguments])
        response = gm_client.get(url, query) if post is None else gm_client.post(url, post)
        assert response.status_code == status
        return response.text

    return ask


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def test_history_leaves_out_what_was_undone(campaign, do):
    do("advance", by="1 hour")
    bram = do("heal", patient="Bram", amount=5).cast.named("Bram")
    do("damage", patient="Bram", amount=1)
    do("undo")
    campaign.refresh_from_db()
    assert health_so_far(campaign, bram.number) == [(0, 30), (0, 10), (3600, 15)]


def test_each_foes_history_begins_with_its_own_health(campaign, do):
    foes = [{"name": "Ghoul", "count": 2, "health": "1d20"}]
    do("start_fight", order=["Mira", "Ghoul"], foes=foes, dice={"Ghoul 1:health": [9], "Ghoul 2:health": [14]})
    cast = do("damage", patient="Ghoul 2", amount=4).cast
    campaign.refresh_from_db()
    assert health_so_far(campaign, cast.named("Ghoul 1").number) == [(0, 9)]
    assert health_so_far(campaign, cast.named("Ghoul 2").number) == [(0, 14), (0, 10)]


def test_the_prognosis_of_one_case_leaves_out_the_rest(page, do):
    bram = do("infect", patient="Bram", ailment=PLAGUE).cast.named("Bram")
    alone = re.search(r"\d+% chance of death if nobody acts", words(page("prognosis", bram.number)))[0]
    do("bleed", patient="Bram", damage="9")
    one_case = words(page("prognosis", bram.number, case=bram.cases[0].number))
    assert alone in one_case and "leaves out Bram's other cases" in one_case and "was 10" in one_case
    assert alone not in words(page("prognosis", bram.number))


def test_each_treatment_on_offer_has_a_sampled_prognosis(page, do):
    do("damage", patient="Bram", amount=10)
    bram = do("bleed", patient="Bram", damage="1").cast.named("Bram")
    first_look = page("prognosis", bram.number)
    assert "Looking for a healer" in first_look and "effort=page" in first_look
    offers = re.findall(r'<option value="(.*?)">(.*?)</option>', page("prognosis", bram.number, effort="page"))
    assert [label for _, label in offers][:2] == ["Mira trying to stabilize", "Mira trying to stop the bleeding"]
    for key, label in offers[:2]:
        shown = words(page("prognosis-with-care", bram.number, care=key, ahead=60))
        assert f"chance of death with {label}" in shown and "give or take" in shown
    for alone, in_vain in (("1", True), ("0", False), ("-9", False), ("x", False)):
        shown = page("prognosis-with-care", bram.number, care=key, ahead=60, alone=alone)
        assert ("clearly lower" in shown) == in_vain
    assert "no longer" in page("prognosis-with-care", bram.number, care="0-cure-0", ahead="soon")


def test_someone_well_has_nothing_to_fear(page, campaign):
    assert "Nothing threatens" in page("prognosis", engine.load(campaign).cast.named("Mira").number)


@pytest.mark.parametrize("mortality, verdict", [(0, "Harmless"), (1, "Mild"), (5, "Painful"), (12, "Party kill")])
def test_the_preview_gives_a_verdict(page, mortality, verdict):
    shown = words(page("ailment-preview", post={"ailment": json.dumps({**FEVER, "mortality": mortality})}))
    assert shown.startswith(f"{verdict}.") and "Mira" in shown and "Bram" in shown


@pytest.mark.parametrize("typed", ["", "{", "[]", "{}", json.dumps({**FEVER, "mortality": 99})])
def test_a_half_typed_ailment_gets_a_quiet_answer(page, typed):
    assert words(page("ailment-preview", post={"ailment": typed})).startswith("Once the ailment has its numbers")


@pytest.fixture
def town(do):
    do("add_crowd", name="Fenwick", count=4, max_health=1, physical=0)
    do("infect", patients=["Fenwick 1", "Fenwick 2"], ailment=PLAGUE)
    do("advance", by="1 day", dice={"Fenwick 1:mortality": [{"hits": 1}], "Fenwick 2:mortality": [{"hits": 0}]})


@pytest.mark.parametrize("typed", ["40000", "40,000", " 40 000 ", "40.000"])
def test_a_crowd_stands_for_a_population(page, town, typed):
    page("outbreak-population", post={"name": "fenwick", "population": typed}, status=204)
    shown = words(page("outbreak", name="FENWICK"))
    assert "Day 2. 10,000 are sick and 10,000 are dead, all since yesterday. In the streets: fever," in shown
    assert "Day 1 20,000 are sick." in shown
    page("outbreak-population", post={"name": "Fenwick", "population": ""}, status=204)
    assert "1 is sick and 1 is dead since yesterday." in page("outbreak", name="Fenwick")


@pytest.mark.parametrize("typed, reason", [("lots", "not a number"), ("4.5", "not a number"), ("3", "has 4 members")])
def test_a_bad_population_is_refused(page, town, typed, reason):
    assert reason in page("outbreak-population", post={"name": "Fenwick", "population": typed}, status=400)


def test_a_forecast_comes_in_parts_and_changes_nothing(page, town, campaign, monkeypatch):
    monkeypatch.setattr(forecast, "WORK_A_REQUEST", 60)
    before = engine.load(campaign, everyone=True).cast.everyone()
    asked = {"name": "Fenwick", "weeks": 2, "precautions": 2, "per_day": 12}
    progress = []
    while part := re.search(r"Run (\d+) of 32", shown := page("outbreak-forecast", **asked)):
        progress.append(int(part[1]))
    assert len(progress) > 1 and progress == sorted(set(progress))
    assert "As things stand: 1 sick at the worst, and 2 dead by Day 16." in words(shown)
    assert engine.load(campaign, everyone=True).cast.everyone() == before
    assert "Patients a day" in page("outbreak-forecast", **asked | {"per_day": 0}, status=400)


def test_strangers_and_unknown_names_get_404(page, town, client):
    page("outbreak", name="Nowhere", status=404)
    page("prognosis", 999, status=404)
    client.force_login(UserFactory())
    for route in ("outbreak", "outbreak-forecast", "patch-up", "ailment-preview", "outbreak-population"):
        page(route, name="Fenwick", status=404)


def test_a_sample_never_reads_as_certain():
    shown = [chance_of_death(Prognosis(death, [], runs)) for runs in (0, 100) for death in (0, 0.41, 1)]
    assert shown == ["0%", "41%", "100%", "<1%", "41%", ">99%"]


def test_a_group_is_told_when_its_ailment_cannot_spread(page, town, do):
    def told():
        shown = page("outbreak", name="Fenwick")
        precautions = re.search(r'name="precautions".*?value="(\d)" selected', shown, re.S)[1]
        return re.findall(r"<strong>(.*) won't spread here", shown), precautions

    assert told() == ([PLAGUE], "0")
    assert "(it travels by vermin). Nobody stays exposed to it." in words(page("outbreak", name="Fenwick"))
    do("infect", patient="Fenwick 3", ailment="Common Cold")
    assert told() == ([PLAGUE], "2")
    do("expose", patient="Fenwick 2", ailment=PLAGUE, ongoing=True)
    assert told() == ([], "2")
