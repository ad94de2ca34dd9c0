"""Commands that wait for real dice, and running the last command again with other dice (D4, D5)."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import msgspec
from django.db import transaction

from campaigns import live
from campaigns.models import Campaign
from campaigns.rows import row_id
from patients.engine import documents, entries, locking, records, sql
from patients.engine.running import Guard, Interrupted, Outcome, StillWaiting, load, lock, run
from patients.models import Entry, Waiting
from rules.commands import COMMANDS
from rules.dice import rerolls
from rules.dice.rerolls import Entries
from rules.dice.source import Need, Roll, Thrown, roll_key
from rules.events import Event
from rules.refusal import Refusal

EVENTS_SHOWN = 8
MOST_NEEDS = 50


@dataclass(frozen=True, slots=True)
class Progress:
    """What a command carries from one run to the next. It is stored in the waiting command, under "progress"."""

    thrown: list[Thrown] = field(default_factory=list)
    changes_a_roll: bool = False  # its first run has been undone, and cancelling brings that back


@dataclass(frozen=True, slots=True)
class Pending:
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
    if not insist:
        return attempt()
    # Undo and Redo act on what their buttons named, so a changed roll's first run stays undone for them.
    return _instead(campaign_id, attempt, restore=fields.get("do") not in ("undo", "redo"))


@locking.atomic
def _instead(campaign_id: int, attempt: Callable[[], Outcome], *, restore: bool) -> Outcome:
    give_up(campaign_id, restore=restore)
    return attempt()


def _attempt(
    campaign_id: int,
    fields: Any,
    command_id: str,
    progress: Progress,
    continues: int | None = None,
    guard: Guard | None = None,
) -> Outcome:
    try:
        return run(
            campaign_id, fields, command_id, continues=continues, guard=guard, thrown=progress.thrown, spare_dice=True
        )
    except Interrupted as interrupted:
        with transaction.atomic():
            campaign = lock(campaign_id)
            if campaign.revision != interrupted.revision:  # another command got in while the lock was free
                return _attempt(campaign_id, fields, command_id, progress, continues, guard)
            _keep(campaign, interrupted, fields | {"progress": progress}, command_id, continues)
    return Outcome(campaign, load(campaign))


def _keep(campaign: Campaign, interrupted: Interrupted, fields: Any, command_id: str, continues: int | None) -> None:
    """It never takes the place of another, whose dice may be half entered."""
    so_far = interrupted.game.events[: interrupted.settled]
    kept = {
        "label": interrupted.label,
        "command": documents.text(fields),
        "command_id": command_id,
        "continues": continues,
        "revision": campaign.revision,
        "needs": documents.text(interrupted.needs[:MOST_NEEDS]),
        "events": documents.events_text(enumerate(so_far[-EVENTS_SHOWN:])),
    }
    waiting, is_new = Waiting.objects.get_or_create(kept, campaign=campaign)
    if not (is_new or (command_id and command_id == waiting.command_id)):
        raise StillWaiting(waiting.label)
    live.announce(campaign.pk, campaign.revision)


def pending(campaign_id: int) -> Pending | None:
    query = f"SELECT label, needs, events, command, revision FROM {sql.table(Waiting)} WHERE campaign_id = %s"
    for label, needs, events, command, revision in sql.rows(query, campaign_id):
        fields = msgspec.json.decode(command)
        return Pending(
            label,
            documents.adapter(list[Need]).validate_json(needs),
            [event for _, event in documents.events(events)],
            "stop_at" in COMMANDS[fields["do"]].model_fields,
            revision,
            documents.adapter(Progress).validate_python(fields.get("progress", {})),
        )
    return None


@locking.atomic
def supply(campaign_id: int, answers: list[tuple[Need, Entries]], **more: Any) -> Outcome:
    """Runs the waiting command again, with faces or a whole roll for each of these needs.

    An answer to a roll that someone else has made meanwhile is left out. `more` sets `roll_the_rest` or `stop_at`.
    """
    campaign = lock(campaign_id)
    if not ((waiting := Waiting.objects.filter(pk=campaign_id).first()) and (asked := pending(campaign_id))):
        raise Refusal("not_applicable", "No roll is being waited for.")
    fields = msgspec.json.decode(waiting.command) | more
    for name in ("revision", "progress"):
        fields.pop(name, None)
    thrown = [rerolls.answer(need, given) for need, given in answers if need in asked.needs]
    progress = replace(asked.progress, thrown=asked.progress.thrown + thrown)
    # After another command, the rest of a long advance is a command of its own.
    command_id, continues = waiting.command_id, waiting.continues if waiting.continues == campaign.head else None
    waiting.delete()
    return _attempt(campaign_id, fields, command_id, progress, continues)


@locking.atomic
def give_up(campaign_id: int, *, restore: bool = True) -> Outcome:
    """Cancels the waiting command. If it was changing a roll, the command as it first fell comes back."""
    campaign, asked = lock(campaign_id), pending(campaign_id)
    Waiting.objects.filter(pk=campaign_id).delete()
    if restore and asked and asked.progress.changes_a_roll and entries.can_redo(campaign):
        return run(campaign_id, {"do": "redo"})
    live.announce(campaign_id, campaign.revision)
    return Outcome(campaign, load(campaign))


def throw(need: Need) -> list[int]:
    """Has the app make one roll that was asked of a player."""
    return [secrets.randbelow(need.sides) + 1 for _ in range(need.count)]


def last_rolls(campaign: Campaign) -> list[Roll]:
    found = records.between(campaign.pk, campaign.head, campaign.head)
    rolls = {roll.number: roll for _, one in found for _, event in documents.events(one) for roll in event.rolls()}
    return [rolls[number] for number in sorted(rolls) if number >= 0]


@transaction.atomic
def reroll(
    campaign_id: int, revision: int, number: int, given: Entries | None, command_id: str = "", *, insist: bool = False
) -> Outcome:
    """Undoes the last command and runs it again, with its roll of this number typed as `given`, or thrown anew."""
    campaign = lock(campaign_id)
    if revision != campaign.revision:
        raise Refusal("stale", "Only a roll of the last command can be changed, and the table has moved on.")
    rolls = last_rolls(campaign)
    entry = Entry.objects.filter(pk=row_id(campaign_id, campaign.head), continues=False).first()
    if not entry or not (roll := next((roll for roll in rolls if roll.number == number), None)):
        raise Refusal("not_applicable", "That roll can't be changed. Undo the command instead.")
    fields = msgspec.json.decode(entry.command)
    fields.pop("revision", None)
    made = {roll_key(one.key) for one in rolls}
    fields["dice"] = {key: typed for key, typed in fields.get("dice", {}).items() if roll_key(key) not in made}
    thrown = rerolls.with_roll_replaced(rolls, roll, given or rerolls.fresh_faces(roll, secrets.randbelow))
    run(campaign_id, {"do": "undo"}, spare_dice=not insist)
    return _attempt(campaign_id, fields, command_id, Progress(thrown, changes_a_roll=True))
