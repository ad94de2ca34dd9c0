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
