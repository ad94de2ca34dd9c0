import pytest
from django.urls import reverse

from patients import engine
from patients.engine.store import settings_of
from rules.rule_sets import RULE_SETS
from tests.patients.open_form import OpenForm

OWN = {"calendar": "custom", "months": "Thaw 30\r\nHigh Sun 31"}


@pytest.fixture
def form(gm_client, campaign):
    return OpenForm(gm_client, "settings", campaign.pk)


def stored(campaign):
    campaign.refresh_from_db()
    return campaign.settings


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_every_setting_of_the_rule_set_shows_with_its_sentence(gm_client, user, rules):
    fields = OpenForm(gm_client, "settings", engine.create(user, "A", rules.name).pk).page.context["form"].fields
    assert set(fields) == set(rules.settings) - {"party_health", "player_actions"}
    assert all(field.label and field.help_text for field in fields.values())


def test_a_change_is_saved_and_undone(gm_client, campaign, form):
    response = form.send(hit_on="4", shared_sup="on", convalescent_care=None, dawn="5:30 am", long_rest="10h")
    wanted = {"hit_on": 4, "shared_sup": True, "convalescent_care": False, "dawn": "05:30", "long_rest": "10 hours"}
    assert stored(campaign) == wanted and "Undo the last change" in response.text
    response = gm_client.post(reverse("settings-undo", args=[campaign.pk]), {"revision": campaign.revision})
    assert stored(campaign) == {} and "Undo the last change" not in response.text


def test_undo_leaves_later_play_alone(gm_client, campaign, form):
    form.send(hit_on="4")
    engine.run(campaign.pk, {"do": "advance", "by": "1 hour"})
    assert gm_client.post(reverse("settings-undo", args=[campaign.pk]), {"revision": 1}).status_code == 409
    assert stored(campaign) == {"hit_on": 4} and campaign.time == 3600


def test_saving_nothing_is_no_command(campaign, form):
    assert "Nothing has changed" in form.send(dawn="6:00")["HX-Trigger"]
    assert stored(campaign) == {} and campaign.revision == 0


def test_another_gms_change_survives(campaign, form):
    others = {"round_length": 10, "shared_sup": True, "net_hit": "tenth"}
    engine.run(campaign.pk, {"do": "change_settings", "settings": others})
    form.send(hit_on="4")
    assert stored(campaign) == others | {"hit_on": 4}


@pytest.mark.parametrize(
    ("changes", "name", "message"),
    [
        ({"hit_on": "7"}, "hit_on", "A d6 can't show 7."),
        ({"round_length": ""}, "round_length", "This must be a whole number."),
        ({"dawn": "25:00"}, "dawn", "Write a time of day like 08:00."),
        ({"calendar": "gregorian", "start_date": ""}, "start_date", "Choose a day, a month and a year."),
        ({"calendar": "custom"}, "months", "Your own calendar needs at least one month."),
        (OWN | {"months": "Thaw"}, "months", "“Thaw” needs a name and then its days, like Thaw 30."),
        (OWN | {"months": "Thaw 30\nFrost 0"}, "months", "Month 2: This must be 1 or more."),
        (OWN | {"months": "Thaw, Frost 9\nSun 9"}, "months", "“Thaw” needs a name and then its days, like Thaw 30."),
        (OWN | {"months": "A 3 B 4"}, "months", "“A 3 B 4” looks like several months. Put a comma between them."),
        (OWN | {"start_day": "31"}, "start_day", "Thaw has 30 days."),
    ],
)
def test_an_error_stands_beside_its_field(campaign, form, changes, name, message):
    response = form.send(changes, pool_sides="6", short_rests="3")
    assert (response.status_code, response.context["form"].errors) == (422, {name: [message]})
    assert response.context["form"]["short_rests"].value() == "3" and stored(campaign) == {}


@pytest.mark.parametrize(
    "months",
    [
        "Thaw 30\r\n\r\nMonth 2 31\r\n",
        "Thaw\t30\nMonth 2\t31",
        "Thaw, 30\nMonth 2, 31",
        "Thaw: 30 days; Month 2: 31 Days",
        "Thaw (30), Month 2 (31)",
        "Thaw - 30,\nMonth 2 - 31.",
        "Thaw 30, and Month 2 31\n",
    ],
)
def test_months_as_people_write_them(campaign, form, months):
    form.send(OWN, months=months)
    campaign.refresh_from_db()
    assert [(one.name, one.days) for one in settings_of(campaign).months] == [("Thaw", 30), ("Month 2", 31)]


def test_a_hidden_calendar_is_left_alone(campaign, form):
    form.send(months="half typed", start_year="?", hit_on="4")
    assert stored(campaign) == {"hit_on": 4}


@pytest.mark.parametrize(
    ("changes", "today"),
    [
        ({"hit_on": "wrong"}, "Day 32, 08:00"),
        ({"calendar": "gregorian", "start_date": "1666-09-02", "start_time": "1 am"}, "3 October 1666, 01:00"),
        (OWN | {"start_year": "-40"}, "2 High Sun -40, 08:00"),
        ({"calendar": "custom"}, "needs at least one month"),
    ],
)
def test_today_is_previewed(gm_client, campaign, form, changes, today):
    engine.run(campaign.pk, {"do": "advance", "by": "31 days"})
    assert today in gm_client.post(reverse("settings-today", args=[campaign.pk]), form.values | changes).text
    assert stored(campaign) == {}


@pytest.mark.parametrize("months", ["Thaw 30, Sun 31,\r\nFall 29, Frost 28", "Thaw, 30, Sun, 31\nFall 29 and Frost 28"])
def test_months_between_commas_over_several_lines(campaign, form, months):
    form.send(OWN, months=months)
    read = [(month["name"], month["days"]) for month in stored(campaign)["months"]]
    assert read == [("Thaw", 30), ("Sun", 31), ("Fall", 29), ("Frost", 28)]


def test_a_saved_month_keeps_its_comma(gm_client, campaign):
    months = [{"name": "Thaw, the Wet", "days": 30}]
    engine.run(campaign.pk, {"do": "change_settings", "settings": {"calendar": "custom", "months": months}})
    OpenForm(gm_client, "settings", campaign.pk).send(months="Thaw, the Wet 30\nSun 9")
    assert stored(campaign)["months"] == [*months, {"name": "Sun", "days": 9}]


@pytest.mark.parametrize(
    "command", [{"do": "advance", "by": "1 hour"}, {"do": "change_settings", "settings": {"player_actions": "allow"}}]
)
def test_undo_takes_back_only_what_this_page_shows(gm_client, campaign, command):
    engine.run(campaign.pk, command)
    campaign.refresh_from_db()
    assert "Undo the last change" not in gm_client.get(reverse("settings", args=[campaign.pk])).text
    response = gm_client.post(reverse("settings-undo", args=[campaign.pk]), {"revision": campaign.revision})
    assert response.status_code == 409
