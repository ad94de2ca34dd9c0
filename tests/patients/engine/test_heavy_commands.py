import pytest
from django.db import connection

from campaigns import heavy
from campaigns.models import Campaign
from patients import engine
from patients.engine import locking, real_dice, records
from patients.journal import reading
from patients.models import Record
from rules import commands
from rules.refusal import Refusal

pytestmark = pytest.mark.django_db(transaction=True)
WOUND = {"do": "damage", "patient": "Bram", "amount": 1}


class InWorker(heavy.Meter):
    in_worker = True

    def check(self):
        pass


@pytest.fixture
def table(user):
    campaign = engine.create(user, "Town", "standard", "1")
    engine.run(campaign.pk, {"do": "add_character", "name": "Bram", "max_health": 20, "own_dice": True})
    return campaign


@pytest.fixture
def plays(monkeypatch):
    """Whether each command was played with the lock. `meanwhile` holds what others do during each that had none."""

    class Plays(list):
        meanwhile = ()

    def play(game, command):
        seen.append(connection.in_atomic_block)
        if not seen[-1] and (other := next(iter(seen.meanwhile), None)):
            with monkeypatch.context() as quiet, heavy.Meter().running():
                quiet.setattr(commands, "play", real)
                token = locking._ahead.set(None)
                other()
                locking._ahead.reset(token)
        real(game, command)

    seen, real = Plays(), commands.play
    monkeypatch.setattr(commands, "play", play)
    return seen


def damage(campaign):
    campaign.refresh_from_db()
    return engine.load(campaign).cast.named("Bram").wound_damage


def test_a_worker_plays_without_the_lock(table, plays):
    with InWorker().running():
        engine.run(table.pk, WOUND, "once")
        engine.run(table.pk, WOUND, "once")
        with pytest.raises(Refusal, match="no character called"):
            engine.run(table.pk, WOUND | {"patient": "Nobody"})
    assert (plays, damage(table)) == ([False, False], 1)


def test_so_it_does_when_real_dice_come(table, plays):
    engine.run(table.pk, {"do": "infect", "patient": "Bram", "ailment": "Bubonic Plague"})
    plays.clear()
    with InWorker().running():
        engine.run_or_wait(table.pk, {"do": "advance", "by": "1 day"}, insist=True)
        (need,) = real_dice.pending(table.pk).needs
        outcome = real_dice.supply(table.pk, [(need, [6] * need.count)])
    assert (plays, outcome.game.time, real_dice.pending(table.pk)) == ([False, False], 86400, None)


@pytest.mark.parametrize(("others", "locked"), [(1, [False, False]), (3, [False, False, False, True])])
def test_a_command_that_gets_in_first_is_not_lost(table, plays, others, locked):
    plays.meanwhile = iter([lambda: engine.run(table.pk, WOUND | {"amount": 2})] * others)
    with InWorker().running():
        engine.run(table.pk, WOUND)
    assert (plays, damage(table), table.head) == (locked, 1 + 2 * others, 2 + others)


def test_a_heavy_command_is_given_up_whole_unless_its_request_has_saved(table):
    crowd = {"do": "add_crowd", "name": "Folk", "count": heavy.LIGHT_STEPS + 1, "max_health": 5}
    with heavy.Meter().running():
        with pytest.raises(heavy.TooHeavy):
            engine.run(table.pk, crowd)
        assert Campaign.objects.get().head == 1
        engine.run(table.pk, WOUND)
        assert engine.run(table.pk, crowd).campaign.head == 3


def test_a_crowds_events_are_packed_and_read_as_if_they_were_not(user, monkeypatch):
    def play():
        campaign = engine.create(user, "Town", "standard", "1")
        for fields in (
            {"do": "add_crowd", "name": "Folk", "count": 100, "max_health": 10},
            {"do": "infect", "group": "Folk", "ailment": "Bubonic Plague"},
            {"do": "damage", "patient": "Folk 40", "amount": 1},
            {"do": "advance", "by": "3 days"},
        ):
            outcome = engine.run(campaign.pk, fields)
        number = outcome.game.cast.named("Folk 40").number
        history = reading.entries_about(campaign.pk, number, 4, 10)
        assert [entry.number for entry in history] == [4, 3, 2]
        cases = sorted(records.about(campaign.pk, [number, number + 1, number + 50], 4, kind="case_began"))
        assert len(cases) == 3
        events = [reading.all_events(campaign.pk, 4, who) for who in (None, number)]
        rows = Record.objects.filter(entry__campaign=campaign).count()
        return rows, history, cases, events, real_dice.last_rolls(outcome.campaign)

    few, *packed = play()
    monkeypatch.setattr(records, "MOST_UNPACKED", 1000)
    many, *plain = play()
    assert packed == plain
    assert few < 20 and many > 200


def test_a_long_history_is_read_whole_and_in_order(table):
    engine.run(table.pk, {"do": "add_character", "name": "Oda", "max_health": 20})
    for turn in range(60):
        outcome = engine.run(table.pk, {"do": ("damage", "heal")[turn % 2], "patients": ["Bram", "Oda"], "amount": 1})
    found = records.about(table.pk, list(outcome.game.cast.at_hand), 62)
    assert [number for number, _ in found] == [*sorted([*range(3, 63)] * 2, reverse=True), 2, 1]
