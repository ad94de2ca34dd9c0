"""What goes down a phone's live stream after a change."""

import json
import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Campaign
from patients.player import links
from patients.player.following import Follower
from tests.patients.player.table import BLIGHT


def follow(phone):
    """As a page that has been open for a while."""
    marks = dict(re.findall(r'name="(marks|bookmark)" value="([^"]*)"', phone.get().text))
    follower = phone.get("stream", **marks).screen
    Follower.events([follower], is_routine=True)
    return follower


def sent(*followers, is_routine=True):
    events = Follower.events(followers, is_routine)
    return [event and json.loads(event.removeprefix(b"event: screen\ndata: ")) for event in events]


def parts_of(event):
    return re.findall(r'id="part-(\w+)"', event["html"])


def test_a_change_that_it_cannot_see_sends_nothing(table, bram):
    followers = follow(bram), follow(table.screen())
    table.do("damage", patient="Quillon", amount=3)
    table.do("infect", patient="Bram", ailment=BLIGHT["name"], hidden=True)
    assert sent(*followers) == [b"", b""]


def test_each_is_sent_what_it_would_have_got_by_asking(table, mira, bram):
    phones = mira, bram, table.screen()
    followers = [follow(phone) for phone in phones]
    table.do("damage", patient="Bram", amount=7)
    events = sent(*followers)
    assert [parts_of(event) for event in events] == [["party"], ["me"], ["party"]]
    for phone, event in zip(phones, events, strict=True):
        assert event["html"] == phone.get("screen", marks=event["had"][0], bookmark=event["had"][1]).text
    assert sent(*followers) == [b""] * 3


def test_text_cannot_break_out_of_its_event(table, bram):
    follower = follow(bram)
    table.do("add_character", name="data: 1", max_health=5)
    (event,) = Follower.events([follower], is_routine=True)
    assert b"data: 1" in event and event.count(b"\n") == 3 and b"\r" not in event


def test_a_page_that_may_have_asked_meanwhile_is_given_marks_to_check(bram):
    just_connected = bram.get("stream").screen
    (first,) = sent(just_connected)
    assert first["had"] == ["", ""] and "me" in parts_of(first)
    (check,) = sent(just_connected, is_routine=False)
    assert (check["had"], check["has"], check["html"]) == (first["has"], first["has"], "")


def test_a_link_that_has_ended_is_sent_no_screen(table, mira, bram):
    followers = follow(mira), follow(bram)
    links.revoke(table.campaign, bram.character)
    table.do("damage", patient="Bram", amount=7)
    hers, his = sent(*followers)
    assert parts_of(hers) == ["party"] and his is None
    Campaign.objects.filter(pk=table.campaign.pk).update(deleted=table.campaign.created)
    assert sent(*followers) == [None, None]


def test_nothing_new_is_sent_while_updates_are_held(table, bram):
    follower = follow(bram)
    table.hold()
    assert "notice" in parts_of(sent(follower)[0])
    table.do("damage", patient="Bram", amount=7)
    assert sent(follower) == [b""]
    table.hold(False)
    assert "loses 7" in sent(follower)[0]["html"]


def test_the_game_is_read_once_for_all(table, mira, bram):
    def readings(*followers):
        with CaptureQueriesContext(connection) as queries:
            sent(*followers)
        return sum("patients_character" in query["sql"] for query in queries)

    assert readings(follow(mira), follow(bram), follow(table.screen())) == readings(follow(mira)) > 0
