import asyncio
import sys

import pytest

from campaigns.live.hub import HEARTBEAT, REMEMBERED, Changed, Hub, Revoked, Stream


def events(*, before=(), after=(), count=1):
    """What a stream gives, of notices published while its view ran and after it opened."""

    async def scene():
        hub = Hub()
        hub.start()
        hub.publish(Changed(1, 0))  # old news
        await asyncio.sleep(0)
        since = hub.heard
        for notice in before:
            hub.publish(notice)
        await asyncio.sleep(0)
        stream = hub.open(1, "bram", since)
        for notice in after:
            hub.publish(notice)
        await asyncio.sleep(0)
        return [await asyncio.wait_for(stream.next_event(), 10) for _ in range(count)]

    return asyncio.run(scene())


@pytest.mark.parametrize("when", ["before", "after"])
def test_a_slow_reader_gets_only_the_newest_revision(when):
    assert events(**{when: [Changed(1, 5), Changed(1, 6), Changed(2, 9)]}) == [b"data: 6\n\n"]


@pytest.mark.parametrize("when", ["before", "after"])
def test_nothing_follows_a_revocation(when):
    assert events(**{when: [Revoked("bram"), Changed(1, 6)]}, count=2) == [Revoked("bram").event, b""]


def test_a_stream_that_missed_too_much_ends_so_that_its_page_asks_again():
    assert events(before=[Revoked("bram")] + [Changed(2, 1)] * REMEMBERED) == [b""]


def test_a_quiet_stream_gets_heartbeats(monkeypatch):
    monkeypatch.setattr(sys.modules[Hub.__module__], "HEARTBEAT_SECONDS", 0.01)
    assert events(count=2) == [HEARTBEAT, HEARTBEAT]


def test_news_at_the_same_revision_is_not_merged_into_a_command_and_takes_no_more_room():
    stream = Stream(1, "gm")
    for _ in range(5):
        stream.hear(Changed(1, 7))
    assert stream._event == b"data: 7\n\n" * 2


class Counting:
    """A screen that draws whatever it is told to, and notes how it was asked."""

    def __init__(self, *drawn):
        self.drawn, self.asked = list(drawn), []

    @classmethod
    def events(cls, screens, is_routine):
        for screen in screens:
            screen.asked.append(is_routine)
        return [screen.drawn.pop(0) for screen in screens]


def waiting_after(screens, *bursts):
    """The event that each screen's stream holds. The changes of one burst come all at once."""

    async def scene():
        hub = Hub()
        hub.start()
        streams = [hub.open(1, "player", hub.heard, screen) for screen in screens]
        for revisions in bursts:
            for revision in revisions:
                hub.publish(Changed(1, revision))
            await asyncio.sleep(0)
            await asyncio.gather(*hub._drawing.values())
        return [stream._event for stream in streams]

    return asyncio.run(scene())


def test_a_screen_is_sent_what_it_draws_or_nothing_or_the_revision():
    screens = [Counting(b"new"), Counting(b""), Counting(None)]
    assert waiting_after(screens, [5]) == [b"new", b"", b"data: 5\n\n"]
    assert screens[0].asked == [True]


def test_changes_that_come_together_are_drawn_once_and_are_not_routine():
    screen = Counting(b"new")
    assert waiting_after([screen], [5, 6, 7]) == [b"new"]
    assert screen.asked == [False]


def test_a_screen_that_has_not_read_its_last_event_must_ask():
    assert waiting_after([Counting(b"first", b"second")], [5], [6]) == [b"data: 6\n\n"]


def test_screens_that_cannot_be_drawn_ask_for_themselves(caplog):
    assert waiting_after([Counting(), Counting(b"new")], [5]) == [b"data: 5\n\n"] * 2
    assert "could not be drawn" in caplog.text
