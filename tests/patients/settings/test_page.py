import pytest
from django.urls import reverse

from patients import engine
from patients.engine.store import settings_of
from patients.settings import dates
from rules.rule_sets import RULE_SETS
from tests.patients.open_form import OpenForm, shown_values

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
    elsewhere = {"party_health", "player_actions", "player_entries", "start_date", *dates.START}
    assert set(fields) == {*rules.settings, "today"} - elsewhere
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
        (
            {"calendar": "gregorian", "today": "3/4/1500"},
            "today",
            "Write the month by its name: these figures could be two dates.",
        ),
        (OWN | {"leap_every": "4", "leap_month": "Fog"}, "leap_month", "There is no month called “Fog”."),
        ({"treat_wounds_tiers": "15, 1, 0\n0, 2, 9"}, "treat_wounds_tiers", "Line 2: This must be 1 or more."),
        (
            {"treat_wounds_tiers": "DC 15"},
            "treat_wounds_tiers",
            "“DC 15” needs a DC, the training and the extra healing, like DC 20, 2 Ranks, +10.",
        ),
        ({"calendar": "custom"}, "months", "Your own calendar needs at least one month."),
        (OWN | {"months": "Thaw"}, "months", "“Thaw” needs a name and then its days, like Thaw 30."),
        (OWN | {"months": "Thaw 30\nFrost 0"}, "months", "Month 2: This must be 1 or more."),
        (OWN | {"months": "Thaw, Frost 9\nSun 9"}, "months", "“Thaw” needs a name and then its days, like Thaw 30."),
        (OWN | {"months": "A 3 B 4"}, "months", "“A 3 B 4” looks like several months. Put a comma between them."),
        (OWN | {"today": "31 Thaw"}, "today", "Thaw 1 has 30 days."),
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
    form.send(months="half typed", today="?", hit_on="4")
    assert stored(campaign) == {"hit_on": 4}


@pytest.mark.parametrize(
    ("changes", "today"),
    [
        ({"hit_on": "wrong"}, "Day 32, 08:00"),
        ({"calendar": "gregorian", "today": "Oct 3rd, 1666 at 1 a.m."}, "3 October 1666, 01:00"),
        (OWN | {"today": "2 high sun -40"}, "2 High Sun -40, 08:00"),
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


def test_a_preset_fills_the_form_and_one_field_sets_the_date(gm_client, campaign, form):
    engine.run(campaign.pk, {"do": "advance", "by": "40 days"})
    filled = form.send(preset="Harptos", hit_on="4")
    assert "10 Alturiak 1492" in filled.text and stored(campaign) == {}
    typed = {name: value for name, value in shown_values(filled).items() if not name.startswith("initial-")}
    saved = form.send(typed, today="Shieldmeet 1496 DR, noon")
    assert "Shieldmeet 1496, 12:00" in saved.text and "Undo the last change" in saved.text
    assert (stored(campaign)["hit_on"], campaign.time) == (4, 40 * 86400)
    assert "Nothing has changed" in OpenForm(gm_client, "settings", campaign.pk).send()["HX-Trigger"]


def test_festivals_as_people_mark_them(campaign, form):
    form.send(OWN, months="Thaw 30, Lamps, 1, festival\nFeast 2 days (Festival); Harvest Festival 3")
    assert [month.get("festival", False) for month in stored(campaign)["months"]] == [False, True, True, False]


def test_house_rules_are_set_and_cleared(gm_client, user):
    campaign = engine.create(user, "A", "pf2e")
    form = OpenForm(gm_client, "settings", campaign.pk)
    assert "DC 40, legendary, +50" in form.page.text
    form.send(treat_wounds_tiers="DC 12, Trained, +0\r\n18/2/8", treat_wounds_cooldown="None", actions_off=["retch"])
    campaign.refresh_from_db()
    assert [(one.dc, one.ranks, one.extra) for one in settings_of(campaign).treat_wounds_tiers] == [
        (12, 1, 0),
        (18, 2, 8),
    ]
    assert (campaign.settings["treat_wounds_cooldown"], campaign.settings["actions_off"]) == ("none", ["retch"])
    OpenForm(gm_client, "settings", campaign.pk).send(treat_wounds_tiers="", treat_wounds_cooldown="", actions_off=None)
    assert stored(campaign) == {}
