"""The Prepare page: the schedule, “Do this later”, and bodies."""

import pytest

from patients import engine
from patients.page_parts.when import seconds_until
from rules.time.durations import DAY, HOUR
from tests.patients.open_form import OpenForm
from tests.rules.table import Table


@pytest.fixture
def at(campaign):
    return f"/c/{campaign.pk}/prepare/"


def scheduled(campaign):
    campaign.refresh_from_db()
    return engine.load(campaign).library.scheduled


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        *[("3 days", 72), ("in 2h", 2), ("14:00", 6), ("at 2 PM", 6), ("7:00", 23), ("dawn", 22), ("midnight", 16)],
        *[("tomorrow", 24), ("Tomorrow at dawn", 22), ("Day 3, 09:00", 49), ("3 days at noon", 76), ("8am", 24)],
    ],
)
def test_a_time_is_read_as_it_is_said(typed, hours):
    assert seconds_until(Table().game, typed) == hours * HOUR


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        *[("soon", "is not a time"), ("25:00", "no such time"), ("today at dawn", "not in the future")],
        *[("1d4 days", "dice"), ("3 hours at noon", "whole days"), ("200 years", "100 years")],
    ],
)
def test_a_bad_time_is_explained(typed, why):
    with pytest.raises(ValueError, match=why):
        seconds_until(Table().game, typed)


def test_a_date_is_read_in_the_campaigns_calendar():
    game = Table(calendar="gregorian", start_date="1890-02-27").game
    assert [seconds_until(game, typed) for typed in ("2 March, 09:00", "3 days")] == [3 * DAY + HOUR, 3 * DAY]
    months = [{"name": "Thaw", "days": 10}, {"name": "Frost", "days": 10}]
    assert seconds_until(Table(calendar="custom", months=months).game, "2 Frost at dawn") == 11 * DAY - 2 * HOUR


def test_a_note_is_made_edited_and_removed(gm_client, campaign, read, press, at):
    for _ in range(2):
        OpenForm(gm_client, "add-note", campaign.pk).send(note="The well is foul", when="2 days", every="daily")
    assert "Note 2 Day 3, 08:00, in 2 days The well is foul Every day, until removed." in read(at)

    number = min(scheduled(campaign))
    OpenForm(gm_client, "edit-scheduled", campaign.pk, number).send(name="Well", every="")
    item = scheduled(campaign)[number]
    assert (item.name, item.next, item.every, item.note) == ("Well", 2 * DAY, None, "The well is foul")
    press(at, 'aria-label="Remove Well"')
    assert [one.name for one in scheduled(campaign).values()] == ["Note 2"]


@pytest.mark.parametrize(
    ("typed", "shown"), [("hour", "Every hour,"), ("1h 30m", "Every 1 hour 30 minutes,"), ("monthly", "Every month,")]
)
def test_a_repeat_is_shown_as_it_was_meant(gm_client, campaign, read, at, typed, shown):
    OpenForm(gm_client, "add-note", campaign.pk).send(note="A bell", when="2 days", every=typed)
    assert shown in read(at)


def test_a_bad_note_keeps_what_was_typed(gm_client, campaign):
    form = OpenForm(gm_client, "add-note", campaign.pk)
    refused = form.send(note="Wolves", when="2 days", times="3")
    assert list(refused.context["form"].errors) == ["every"]
    assert "Wolves" in refused.text
    assert form.send(when="2 days").context["form"].errors == {"note": ["Write the note."]}
    assert not scheduled(campaign)


def test_a_dialog_does_its_command_later_and_can_change_it(gm_client, campaign, do, read, at):
    dialog = f"/c/{campaign.pk}/afflict"
    cold = {"ailment": "Bitter Cold", "way": "expose", "patients": ["Bram"]}
    assert gm_client.post(dialog, cold | {"later-when": ""}).context["later"].errors["when"]
    gm_client.post(dialog, cold | {"later-when": "1 day", "later-every": "hour", "later-dc_step": 1})
    do("edit_character", name="Bram", new_name="Brom")
    assert "Expose Brom to Bitter Cold. Every hour, until removed, DC +1 each time." in read(at)

    ((number, _),) = scheduled(campaign).items()
    link = gm_client.get(f"{at}scheduled/{number}").context["item"]["change"]
    dialog = f"/c/{campaign.pk}/selection?{link}"
    assert gm_client.get(dialog).context["form"]["ailment"].value() == "Bitter Cold"
    gm_client.post(dialog, cold | {"patients": ["Mira"], "later-when": "", "later-every": "1 hour"})
    item = scheduled(campaign)[number]
    assert (item.command["patients"], item.next, len(scheduled(campaign))) == (["Mira"], DAY, 1)


def test_a_body_is_made_edited_and_examined(gm_client, campaign, do, read, press, at):
    form = OpenForm(gm_client, "add-body", campaign.pk)
    facts = {"name": "Ashby", "died": "6 hours ago", "cause": "a thin blade"}
    assert list(form.send({"clue-1": "Ink", "dc-1": "9999"}, **facts).context["form"].errors) == ["dc-1"]
    form.send({"clue-1": "Ink", "dc-1": "1"}, **facts)
    body = do("edit_character", name="Mira", medicine_bonus=50).cast.named("Ashby")
    OpenForm(gm_client, "edit-body", campaign.pk, body.number).send({"clue-1": "Mud", "dc-1": "99"}, false_clue="Rope")
    assert "Ashby Died of a thin blade (Day 1, 02:00) Show DC 1 Ink DC 99 Mud False Rope" in read(at)

    press(at, 'aria-label="Mira examines Ashby"')
    assert "DC 1 Ink Mira DC 99 Mud False" in read(at)
    press(at, 'aria-label="Show Ashby to the players"')
    assert do("advance", by="1 round").cast.named("Ashby").shown
    press(at, 'aria-label="Remove Ashby"')
    assert "Died of" not in read(at)


def test_a_month_that_is_over_is_next_years():
    game = Table(calendar="gregorian", start_date="1891-12-30").game
    assert [seconds_until(game, typed) // DAY for typed in ("31 Dec", "2 January", "29 Feb")] == [1, 3, 61]
    for past in ("29 December", "2 January 1891"):
        with pytest.raises(ValueError, match="not in the future"):
            seconds_until(game, past)
    months = [{"name": "Thaw", "days": 10}, {"name": "Frost", "days": 10}]
    assert seconds_until(Table(calendar="custom", months=months, start_month=2).game, "2 Thaw") == 11 * DAY


def test_the_table_offers_to_clear_only_the_dead_that_it_would(campaign, do, read):
    board = f"/c/{campaign.pk}/board"
    do("add_body", name="Ashby", died="1 hour", cause="a fall", clues=[{"dc": 5, "text": "Ink"}])
    do("edit_character", name="Ashby", shown=True)
    assert "Ashby: now shown to the players." in read(board)
    assert "Clear dead NPCs" not in read(board)
    do("edit_body", name="Ashby", clues=[])
    assert "Clear dead NPCs" in read(board)


def test_a_note_on_the_way_is_known_by_its_first_words(campaign, do):
    note = "The guide is a traitor, and leads them round in a circle"
    do("schedule", name="Note", note=note, **{"in": "1 day"})
    assert [one.gist for one in scheduled(campaign).values()] == ["Note: The guide is a traitor, and leads them…"]
