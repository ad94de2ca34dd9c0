"""The one way through: lock, load, play, save, record, announce."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple

from django.db import transaction

from campaigns import live, quotas
from campaigns.models import Campaign
from patients.engine import documents, entries, locking, sql
from patients.engine.changes import Changes
from patients.engine.signals import played
from patients.engine.store import Store
from patients.models import Waiting
from rules import commands
from rules.commands.base import Natural
from rules.dice.source import NeedsRoll, Thrown
from rules.game import Game
from rules.refusal import Refusal, foremost
from rules.values.fields import Schema
from rules.values.unseen import with_each_text, without_marks
from rules.values.validation import validate

READ_TRIES = 3
Guard = Callable[[Game, commands.Command], None]


class Rewind(Schema):
    """Takes back, or repeats, one whole command, dice included."""

    do: Literal["undo", "redo"]
    revision: Natural | None = None
    dice: dict[str, Any] = {}
    roll_the_rest: bool = False


@dataclass(frozen=True, slots=True)
class Outcome:
    """`game` is the state afterwards, with the command's events, rolls and remaining time."""

    campaign: Campaign
    game: Game
    label: str = ""


class _Played(NamedTuple):
    """A command that is worked out, and not yet written. One that has run before has no changes."""

    outcome: Outcome
    changes: Changes | None
    writes: sql.Writes
    size: int


class Interrupted(NeedsRoll):
    """A roll is needed. This adds the game as far as it got."""

    def __init__(self, waiting: NeedsRoll, store: Store, label: str) -> None:
        super().__init__(waiting.needs, waiting.settled)
        self.game, self.revision, self.label = store.game, store.campaign.revision, label


class StillWaiting(Refusal):
    """Another command waits for real dice, and this one would end that."""

    def __init__(self, label: str) -> None:
        super().__init__("busy", f"“{label}” still waits for real dice. Enter them or cancel it first.")
        self.label = label


def run(
    campaign_id: int,
    fields: Any,
    command_id: str = "",
    *,
    continues: int | None = None,
    everyone: bool = False,
    guard: Guard | None = None,
    thrown: Sequence[Thrown] = (),
    keeps_redo: bool = False,
    spare_dice: bool = False,
) -> Outcome:
    """Runs one command, or raises a Refusal and changes nothing.

    A repeated `command_id` acts once. `continues` names the entry at the head, of which this is a later part.
    With `everyone`, the outcome's game holds all of every crowd. `guard` sees the game first, and may refuse.
    `thrown` are dice kept from an earlier run. `keeps_redo` is for a command that only adds to what someone knows.
    With `spare_dice`, it is refused if it would end another command's wait for real dice.
    """
    fields = with_each_text(fields, without_marks)
    command: commands.Command | Rewind
    if isinstance(fields, dict) and fields.get("do") in ("undo", "redo"):
        command = validate(Rewind, fields)
    else:
        command = commands.parse(fields)

    request = _Request(fields, command, command_id, continues, everyone, guard, thrown, keeps_redo, spare_dice)
    return _write(campaign_id, request)


@dataclass(frozen=True, slots=True)
class _Request:
    """What `run` was asked. `fields` are the command as it was sent."""

    fields: Any
    command: commands.Command | Rewind
    command_id: str
    continues: int | None
    everyone: bool
    guard: Guard | None
    thrown: Sequence[Thrown]
    keeps_redo: bool
    spare_dice: bool

    @property
    def rewinds(self) -> bool:
        return isinstance(self.command, Rewind)


def _work_out(request: _Request, campaign: Campaign) -> _Played:
    """Plays the command, and prepares its writes without making them."""
    store = Store(campaign, for_writing=True)
    game, command = store.game, request.command
    if request.everyone:
        game.cast.everyone()
    if entries.has_run(campaign, request.command_id):
        return _Played(Outcome(campaign, game), None, [], 0)
    if request.guard and not isinstance(command, Rewind):
        request.guard(game, command)
    game.dice.keep(request.thrown)
    stale = command.revision not in (None, campaign.revision) or request.continues not in (None, campaign.head)
    label = _play(store, command, stale)
    with sql.held_back() as writes:
        changes = store.save()
        if request.rewinds:
            return _Played(Outcome(campaign, game, label), changes, writes, 0)
        if request.continues is not None:
            label = entries.label_of(campaign, request.continues)
        entries.append(
            campaign,
            game,
            changes,
            label=label,
            command=documents.text(request.fields),
            continues=request.continues is not None,
        )
    return _Played(Outcome(campaign, game, label), changes, writes, sql.size_of(writes))


@locking.atomic
def _write(campaign_id: int, request: _Request) -> Outcome:
    before = lock(campaign_id)
    question = request.fields, request.command_id, request.continues, request.thrown
    outcome, changes, writes, size = locking.worked_out(copy(before), question, partial(_work_out, request))
    if not changes:
        return outcome
    campaign = outcome.campaign
    entries.remember_id(campaign, request.command_id)
    if request.keeps_redo:
        entries.make_room(before, changes)
    elif not request.rewinds:
        before.size = max(0, before.size - entries.end_redo(before))
    quotas.check_growth(before, size)
    campaign.size = before.size + size
    sql.write(writes)
    if request.rewinds or campaign.time != before.time:
        _end_the_wait(campaign_id, request.spare_dice)
    played.send(None, campaign=campaign, game=outcome.game)
    commit(campaign)
    return outcome


def load(campaign: Campaign, *, everyone: bool = False) -> Game:
    """The game as it stands, to look at or to play on without saving. `campaign` is brought up to date with it.

    Readers take no lock: they check that no command came in between their queries.
    """
    for _ in range(READ_TRIES):
        game = _read(campaign, everyone)
        query = f"SELECT revision FROM {sql.table(Campaign)} WHERE id = %s"
        if sql.rows(query, campaign.pk) in ([(campaign.revision,)], []):
            return game
        campaign.refresh_from_db()
    with transaction.atomic():
        campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update())
        return _read(campaign, everyone)


def lock(campaign_id: int) -> Campaign:
    """Makes other commands on this campaign wait until the transaction ends."""
    # SQLite has no row locks: there, the transaction holds the whole database.
    try:
        return Campaign.objects.select_for_update().get(pk=campaign_id)
    except Campaign.DoesNotExist:
        raise Refusal("not_applicable", "This campaign has been deleted.") from None


def commit(campaign: Campaign) -> None:
    """Raises the revision, saves the campaign's own row, and tells open pages once the transaction commits."""
    campaign.revision += 1
    columns = ("time", "dice_position", "next_number", "revision", "head", "size")
    sql.execute(
        f"UPDATE {sql.table(Campaign)} SET {' = %s, '.join(columns)} = %s, settings = %s, underway = %s WHERE id = %s",
        *(getattr(campaign, column) for column in columns),
        documents.text(campaign.settings),
        documents.text(campaign.underway),
        campaign.pk,
    )
    live.announce(campaign.pk, campaign.revision)


def _end_the_wait(campaign_id: int, spare_dice: bool) -> None:
    """Dice that were asked for at another moment no longer mean anything."""
    for (label,) in sql.rows(f"SELECT label FROM {sql.table(Waiting)} WHERE campaign_id = %s", campaign_id):
        if spare_dice:
            raise StillWaiting(label)
        sql.delete(Waiting, "campaign_id", [campaign_id])


def _read(campaign: Campaign, everyone: bool) -> Game:
    game = Store(campaign).game
    if everyone:
        game.cast.everyone()
    return game


def _play(store: Store, command: commands.Command | Rewind, stale: bool) -> str:
    """Gives the command's label. A stale one is played too, since being invalid comes first."""
    if stale:
        refusals = [Refusal("stale", "The table has changed since then. Look again, and repeat it.")]
    else:
        refusals = []
    label = ""
    try:
        if not isinstance(command, Rewind):
            label = command.label
            commands.play(store.game, command)
        elif command.do == "undo":
            label = entries.undo(store.campaign, store.game)
        else:
            label = entries.redo(store.campaign, store.game)
    except NeedsRoll as waiting:
        refusals.append(Interrupted(waiting, store, label))
    except Refusal as refusal:
        refusals.append(refusal)
    first = foremost(refusals)
    if first:
        raise first
    return label
