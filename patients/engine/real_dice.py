"""Commands that wait for real dice, and running the last command again with other dice (D4, D5).

Nothing of a waiting command is on the table. Each answer runs it again from the start, with all the dice so far.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import msgspec
from django.db import transaction

from campaigns import live
from campaigns.models import Campaign
from patients.engine import documents, locking, past_commands, renames, sql
from patients.engine.running import Guard, Interrupted, Outcome, StillWaiting, load, lock, run
from patients.models import Waiting
from rules.commands import COMMANDS
from rules.dice import rerolls
from rules.dice.rerolls import Entries
from rules.dice.source import Need, Roll, Thrown
from rules.events import Event
from rules.refusal import Refusal

EVENTS_SHOWN = 8
MOST_NEEDS = 50


@dataclass(frozen=True, slots=True)
class Progress:
    """What a command carries from one run to the next. It is stored in the waiting command, under "progress"."""

    thrown: list[Thrown] = field(default_factory=list)
    replaces: int | None = None  # for a changed roll, the entry that stands until the last die is in
    names: dict[int, str] = field(default_factory=dict)  # of what it names, so that it can follow a rename


@dataclass(frozen=True, slots=True)
class Pending:
    """The waiting command, as the tray and the phones show it."""

    label: str
    needs: list[Need]
    events: list[Event]  # the results so far, which may hold secrets
    moves_the_clock: bool
    revision: int | None
    progress: Progress


def run_or_wait(
    campaign_id: int,
    fields: Any,
    command_id: str = "",
    *,
    continues: int | None = None,
    guard: Guard | None = None,
    insist: bool = False,
) -> Outcome:
    """Like `run`, but a command that lacks a roll is kept until `supply` brings it. Its outcome has no label.

    Where it would end another command's wait it raises StillWaiting, or with `insist` cancels that command.
    """
    attempt = partial(_attempt, campaign_id, fields, command_id, Progress(), continues, guard)
    if insist:
        return _in_place_of_the_wait(campaign_id, attempt)
    return attempt()


def pending(campaign_id: int) -> Pending | None:
    if not sql.has_any(Waiting, campaign_id):
        return None
    waiting = Waiting.objects.filter(pk=campaign_id).first()
    if not waiting:
        return None
    return _read(waiting)


@locking.atomic
def supply(campaign_id: int, answers: list[tuple[Need, Entries]], **more: Any) -> Outcome:
    """Runs the waiting command again, with faces or a whole roll for each of these needs.

    An answer to a roll that someone else has made meanwhile is left out. `more` sets `roll_the_rest` or `stop_at`.
    """
    campaign = lock(campaign_id)
    waiting = Waiting.objects.filter(pk=campaign_id).first()
    if not waiting:
        raise Refusal("not_applicable", "No roll is being waited for.")
    asked = _read(waiting)
    waiting.delete()

    fields = msgspec.json.decode(waiting.command) | more
    fields.pop("revision", None)
    fields.pop("progress", None)
    thrown = list(asked.progress.thrown)
    for need, entries in answers:
        if need in asked.needs:
            thrown.append(rerolls.answer(need, entries))
    progress = replace(asked.progress, thrown=thrown)

    if progress.replaces is not None:
        return _attempt_change(campaign, fields, waiting.command_id, progress, progress.replaces)
    if waiting.revision != campaign.revision:
        fields, progress = _following_renames(campaign, fields, progress)
    # After another command, the rest of a long advance is a command of its own.
    continues = waiting.continues if waiting.continues == campaign.head else None
    return _attempt(campaign_id, fields, waiting.command_id, progress, continues)


@locking.atomic
def give_up(campaign_id: int) -> Outcome:
    """Cancels the waiting command, which leaves the table as it is."""
    campaign = lock(campaign_id)
    Waiting.objects.filter(pk=campaign_id).delete()
    live.announce(campaign_id, campaign.revision)
    return Outcome(campaign, load(campaign))


def throw(need: Need) -> list[int]:
    """Has the app make one roll that was asked of a player."""
    return [secrets.randbelow(need.sides) + 1 for _ in range(need.count)]


def last_rolls(campaign: Campaign) -> list[Roll]:
    return past_commands.rolls_of(campaign.pk, campaign.head)


@transaction.atomic
def reroll(
    campaign_id: int, revision: int, number: int, given: Entries | None, command_id: str = "", *, insist: bool = False
) -> Outcome:
    """Runs the last command again in its own place, with its roll of this number typed as `given`, or thrown anew."""
    campaign = lock(campaign_id)
    if revision != campaign.revision:
        raise Refusal("stale", "Only a roll of the last command can be changed, and the table has moved on.")
    last = past_commands.numbered(campaign_id, campaign.head)
    by_number = {roll.number: roll for roll in last.rolls} if last else {}
    if not last or number not in by_number:
        raise Refusal("not_applicable", "That roll can't be changed. Undo the command instead.")
    if insist:
        give_up(campaign_id)

    roll = by_number[number]
    thrown = rerolls.with_roll_replaced(last.rolls, roll, given or rerolls.fresh_faces(roll, secrets.randbelow))
    return _attempt_change(campaign, last.fields, command_id, Progress(thrown, campaign.head), campaign.head)


@locking.atomic
def _in_place_of_the_wait(campaign_id: int, attempt: Callable[[], Outcome]) -> Outcome:
    give_up(campaign_id)
    return attempt()


def _attempt(
    campaign_id: int,
    fields: Any,
    command_id: str,
    progress: Progress,
    continues: int | None = None,
    guard: Guard | None = None,
) -> Outcome:
    """Runs the command with the dice that it has, and keeps it waiting if it needs more."""
    try:
        return run(
            campaign_id, fields, command_id, continues=continues, guard=guard, thrown=progress.thrown, spare_dice=True
        )
    except Interrupted as interrupted:
        with transaction.atomic():
            campaign = lock(campaign_id)
            if campaign.revision != interrupted.revision:  # another command got in while the lock was free
                return _attempt(campaign_id, fields, command_id, progress, continues, guard)
            _keep(campaign, interrupted, fields, progress, command_id, continues)
    return Outcome(campaign, load(campaign))


def _attempt_change(locked: Campaign, fields: Any, command_id: str, progress: Progress, replaces: int) -> Outcome:
    """Puts the command in the place of the entry numbered `replaces`, or keeps it waiting and changes nothing.

    What the table did while it waited is taken back too, and done again after it with the same dice.
    """
    meanwhile = [past_commands.numbered(locked.pk, number) for number in range(replaces + 1, locked.head + 1)]
    try:
        with transaction.atomic():
            for _ in range(len(meanwhile) + 1):
                run(locked.pk, {"do": "undo"}, spare_dice=True)
            outcome = run(locked.pk, fields, command_id, thrown=progress.thrown)
            for command in filter(None, meanwhile):
                outcome = _run_again(locked.pk, command)
            return outcome
    except Interrupted as interrupted:
        _keep(locked, interrupted, fields, progress, command_id, None)
    return Outcome(locked, load(locked))


def _run_again(campaign_id: int, command: past_commands.PastCommand) -> Outcome:
    thrown = rerolls.with_roll_replaced(command.rolls, None, [])
    try:
        return run(campaign_id, command.fields | {"roll_the_rest": True}, thrown=thrown)
    except Refusal as refusal:
        message = f"With that roll, what was done since can't stand: {refusal.message} Cancel keeps the first roll."
        raise Refusal("not_applicable", message) from None


def _following_renames(campaign: Campaign, fields: Any, progress: Progress) -> tuple[Any, Progress]:
    renamed = renames.since(load(campaign), progress.names)
    thrown = [replace(dice, key=renames.in_roll_key(dice.key, renamed)) for dice in progress.thrown]
    return renames.in_command(fields, renamed), replace(progress, thrown=thrown)


def _keep(
    campaign: Campaign,
    interrupted: Interrupted,
    fields: Any,
    progress: Progress,
    command_id: str,
    continues: int | None,
) -> None:
    """Stores the command as the one that waits. It never takes the place of another, whose dice may be half entered."""
    needs = interrupted.needs[:MOST_NEEDS]
    roll_keys = [need.key for need in needs] + [dice.key for dice in progress.thrown]
    progress = replace(progress, names=renames.names_in(interrupted.game, fields, roll_keys))
    so_far = interrupted.game.events[: interrupted.settled]
    kept = {
        "label": interrupted.label,
        "command": documents.text(fields | {"progress": progress}),
        "command_id": command_id,
        "continues": continues,
        "revision": campaign.revision,
        "needs": documents.text(needs),
        "events": documents.events_text(enumerate(so_far[-EVENTS_SHOWN:])),
    }
    waiting, is_new = Waiting.objects.get_or_create(kept, campaign=campaign)
    is_a_retry = bool(command_id) and command_id == waiting.command_id
    if not (is_new or is_a_retry):
        raise StillWaiting(waiting.label)
    live.announce(campaign.pk, campaign.revision)


def _read(waiting: Waiting) -> Pending:
    fields = msgspec.json.decode(waiting.command)
    return Pending(
        label=waiting.label,
        needs=documents.adapter(list[Need]).validate_json(waiting.needs),
        events=[event for _, event in documents.events(waiting.events)],
        moves_the_clock="stop_at" in COMMANDS[fields["do"]].model_fields,
        revision=waiting.revision,
        progress=documents.adapter(Progress).validate_python(fields.get("progress", {})),
    )
