"""A group's past reads the same, whatever is done later."""

import re

import msgspec
import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from patients import models
from rules.body import illness

ROT = {"name": "Rot", "kind": "disease", "symptoms": ["itch"], "onset": "1d4 days"}
POOL = {
    **{"mortality": 0, "transmission": 0, "difficulty": 1, "interval": "1 day", "max_intervals": 6},
    "changes": [{"from": 3, "symptoms": ["sores"]}],
}
STAGED = {"dc": 14, "stages": [{"duration": "1 day", "symptoms": [one]} for one in ("cough", "rash", "fits")]}


@pytest.fixture
def days(gm_client, campaign):
    """Each day's line and counts, the oldest first."""

    def read():
        page = gm_client.get(reverse("outbreak", args=[campaign.pk]), {"name": "Town"}).text
        rows = re.findall(r'<tr>\s*<th scope="row">.*?</tr>', page, re.S)
        return [" ".join(strip_tags(row.replace("<", " <")).split()) for row in reversed(rows)]

    return read


@pytest.fixture
def lived(do):
    """Plays ten days of an ailment in a town, and gives the symptoms that each day really had."""

    def play(form):
        do("add_ailment", **ROT, **form)
        do("add_crowd", name="Town", count=3, max_health=30, fortitude=2)
        game, seen = do("infect", group="Town", ailment="Rot"), []
        for _ in range(10):
            running = [case for member in game.cast.group("Town") for case in member.cases]
            seen.append(set(illness.all_symptoms(game, running)))
            game = do("advance", by="1 day")
        return seen

    return play


def symptoms(lines):
    return [set(re.findall("itch|sores|cough|rash|fits|hiccups", line)) for line in lines[:10]]


@pytest.mark.parametrize("form", [POOL, STAGED], ids=["pool", "staged"])
def test_past_days_show_what_they_showed_then(days, lived, do, form):
    seen = lived(form)
    assert symptoms(days()) == seen and len(set().union(*seen)) > 1
    changed = {"changes": []} if form is POOL else {"stages": [{"duration": "1 day"}]}
    do("edit_ailment", ailment="Rot", symptoms=["hiccups"], onset=None, **changed)
    assert symptoms(days()) == seen


@pytest.mark.parametrize("form", [POOL, STAGED], ids=["pool", "staged"])
def test_cases_from_before_they_kept_symptoms_are_read_from_the_journal(days, lived, form):
    seen = lived(form)
    for row in (*models.Character.objects.all(), *models.Case.objects.all()):
        details = msgspec.json.decode(row.details)
        for case in [details] if isinstance(row, models.Case) else details.get("past_cases", []):
            del case["shown"]
        row.details = msgspec.json.encode(details).decode()
        row.save()
    assert symptoms(days()) == seen


@pytest.fixture
def city(do):
    """Ten stand for 1,000. Four fall ill, and two of them die on the second day."""
    do("add_ailment", **ROT | POOL | {"onset": None})
    do("add_crowd", name="Town", count=10, max_health=5)
    do("change_settings", settings={"populations": {"Town": 1000}})
    do("infect", patients=[f"Town {number}" for number in range(1, 5)], ailment="Rot")
    do("advance", by="1 day")
    do("damage", patients=["Town 1", "Town 2"], amount=5)
    do("advance", by="2 days")


def test_clearing_the_dead_changes_no_figure(gm_client, campaign, days, city, do):
    def forecast():
        asked = {"name": "Town", "weeks": 2, "per_day": 1}
        return re.search(
            "As things stand:.*", gm_client.get(reverse("outbreak-forecast", args=[campaign.pk]), asked).text
        )[0]

    before = days(), forecast()
    assert "200 are sick and 200 are dead" in before[0][-1]
    for command in ({"command": "clear_dead", "group": "town"}, {"command": "undo"}, {"command": "redo"}):
        do(**command)
        assert (days(), forecast()) == before


@pytest.mark.parametrize(
    "command, fields, today",
    [
        ("remove_character", {"patients": ["Town 3", "Town 4"]}, "750 0 0 250"),
        ("leave_group", {"group": "Town", "patients": ["Town 3", "Town 4"]}, "750 0 0 250"),
        ("edit_character", {"name": "Town 1", "groups": []}, "667 222 0 111"),
        ("join_group", {"group": "Town", "patients": ["Bram"]}, "636 182 0 182"),
        ("add_crowd", {"name": "Pilgrim", "count": 10, "max_health": 5, "groups": ["Town"]}, "800 100 0 100"),
        ("set_status", {"patient": "Town 1", "status": "alive"}, "600 200 100 100"),
    ],
)
def test_coming_and_going_changes_only_today(days, city, do, command, fields, today):
    before = days()
    do(command, **fields)
    after = days()
    assert after[:-1] == before[:-1] and after[-1].endswith(today) and "yesterday" not in after[-1]
    do("undo")
    assert days() == before


def test_someone_who_comes_back_counts_once(days, city, do):
    before = days()
    do("leave_group", group="Town", patients=["Town 3"])
    do("join_group", group="Town", patients=["Town 3"])
    assert days() == before


def test_a_new_crowd_of_an_old_name_starts_afresh(days, city, do):
    do("clear_dead", group="Town")
    do("remove_crowd", name="Town")
    do("add_crowd", name="Town", count=4, max_health=5)
    do("infect", patient="Town 1", ailment="Rot")
    assert days() == ["Day 4 250 are sick. In the streets: itch. 750 250 0 0"]
