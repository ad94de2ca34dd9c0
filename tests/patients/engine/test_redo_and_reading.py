import pytest

from patients import engine
from patients.engine import running
from patients.models import Entry, Record
from tests.patients.stored import Stored


@pytest.fixture
def t(user):
    return Stored(user).party(mental=6)


def test_sharing_a_diagnosis_keeps_redo_and_redo_keeps_what_was_shared(t):
    t.do("infect", patient="Bram", ailment="Bubonic Plague")
    t.do("diagnose", healer="Mira", patient="Bram", dice={"Mira:check": [6] * 9})
    start = t.state
    t.do("advance", by="1 day")
    t.do("heal", patient="Bram", amount=3)
    expected = t["Bram"]
    expected.cases[0].told.append(expected.number)
    expected.diagnosed_ailments.append(expected.cases[0].ailment)
    records = Record.objects.count()
    for _ in range(2):
        t.do("undo")
    share = {"do": "share_diagnosis", "healer": "Mira", "patient": "Bram", "ailment": "Bubonic Plague"}
    engine.run(t.id, share, keeps_redo=True)
    shared = t.state
    assert [t.do("redo").label for _ in range(2)] == ["Advance 1 day", "Heal Bram 3"]
    assert t["Bram"] == expected
    assert Record.objects.exclude(entry=Entry.objects.get(label="Mira shares a diagnosis")).count() == records
    for _ in range(2):
        t.do("undo")
    assert t.state == shared
    t.do("undo")
    assert t.state == start


@pytest.mark.parametrize("torn_reads", [1, running.READ_TRIES])
def test_a_read_that_a_command_tears_is_made_again(t, monkeypatch, torn_reads):
    read, reads = running._read, []

    def interrupted(campaign, everyone):
        reads.append(read(campaign, everyone))
        if len(reads) <= torn_reads:
            t.do("advance", by="1 minute")
        return reads[-1]

    t.campaign.refresh_from_db()
    monkeypatch.setattr(running, "_read", interrupted)
    game = engine.load(t.campaign)
    assert (len(reads), game.time, t.campaign.time) == (torn_reads + 1, 60 * torn_reads, 60 * torn_reads)
