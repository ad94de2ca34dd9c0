"""Writing the journal, and walking it for undo and redo."""

from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db.models import F

from campaigns.models import Campaign, Member
from campaigns.rows import row_id
from patients.engine import documents, records, sql
from patients.engine.changes import AFTER, BEFORE, Changes
from patients.engine.documents import Placed
from patients.models import Entry, Note, Record, Searchable, SeenCommand
from rules.events import Event
from rules.game import Game
from rules.past.summary import summarize
from rules.refusal import Refusal

PREVIEWED = 40
ENTRIES, RECORDS = sql.table(Entry), sql.table(Record)


def end_redo(campaign: Campaign) -> int:
    """Deletes the undone entries, as a new command must. Gives about how many bytes that frees."""
    undone = _undone(campaign)
    texts = "LENGTH(label) + LENGTH(command) + LENGTH(summary) + LENGTH(preview) + LENGTH(changes)"
    freed = sql.rows(f"SELECT {texts} FROM {ENTRIES} WHERE id > %s AND id < %s", *undone)
    if freed:
        theirs = f"FROM {RECORDS} WHERE entry_id > %s AND entry_id < %s"
        freed += sql.rows(f"SELECT LENGTH(events) + COALESCE(LENGTH(packed), 0) {theirs}", *undone)
        sql.execute(f"DELETE {theirs}", *undone)
        sql.execute(f"DELETE FROM {ENTRIES} WHERE id > %s AND id < %s", *undone)
        Searchable.objects.filter(entry_id__gt=undone[0], entry_id__lt=undone[1]).delete()
        Note.objects.filter(campaign=campaign, after__gt=campaign.head).update(after=campaign.head)
    return sum(sql.ROW_BYTES + size for (size,) in freed)


def make_room(campaign: Campaign, changes: Changes) -> None:
    """Moves the undone entries up by one, and rewrites them as if these changes had come before them."""
    first, beyond = _undone(campaign)
    Searchable.objects.filter(entry_id__gt=first, entry_id__lt=beyond).delete()
    Note.objects.filter(campaign=campaign, after__gt=campaign.head).update(after=F("after") + 1)
    query = f"SELECT id, changes FROM {ENTRIES} WHERE id > %s AND id < %s ORDER BY id DESC"
    move = f"UPDATE {ENTRIES} SET id = id + 1, number = number + 1, changes = %s WHERE id = %s"
    for entry_id, packed in sql.rows(query, *_undone(campaign)):
        later = Changes.unpack(packed)
        later.take_in(changes)
        sql.execute(move, later.pack(), entry_id)
    sql.execute(
        f"UPDATE {RECORDS} SET entry_id = entry_id + 1 WHERE entry_id > %s AND entry_id < %s", *_undone(campaign)
    )


def append(campaign: Campaign, game: Game, changes: Changes, **fields: Any) -> None:
    """Adds an entry after the head, where `end_redo` or `make_room` has left a place."""
    campaign.head += 1
    placed_by_character = records.by_character(game.events)
    fields |= {
        "id": row_id(campaign.pk, campaign.head),
        "campaign_id": campaign.pk,
        "number": campaign.head,
        "began": changes.campaign[BEFORE].get("time", game.time),
        "ended": game.time,
        "halt": game.halt or "",
        "remaining": game.remaining,
        "summary": documents.text(summarize(game)),
        "preview": documents.events_text(_preview(game, placed_by_character)),
        "event_count": len(game.events),
        "changes": changes.pack(),
    }
    sql.insert(Entry, tuple(fields), [list(fields.values())])
    rows = records.rows(placed_by_character)
    sql.insert(Record, records.COLUMNS, [(fields["id"], row_id(campaign.pk, who), *held) for who, *held in rows])


def has_run(campaign: Campaign, command_id: str) -> bool:
    """Whether a command with this id has run in the campaign, even if it was undone since."""
    if not command_id:
        return False
    query = f"SELECT 1 FROM {sql.table(SeenCommand)} WHERE campaign_id = %s AND command_id = %s"
    return bool(sql.rows(query, campaign.pk, command_id))


def remember_id(campaign: Campaign, command_id: str) -> None:
    if command_id:
        sql.insert(SeenCommand, ("campaign_id", "command_id"), [(campaign.pk, command_id)])


def made_by(owner: User, command_id: str) -> Campaign | None:
    """The campaign that a request with this id has already made or restored for the owner."""
    if not command_id:
        return None
    owned = Member.objects.filter(user=owner, owner=True).values("campaign")
    seen = SeenCommand.objects.filter(campaign__in=owned, command_id=command_id).first()
    if seen:
        return seen.campaign
    return None


def undo(campaign: Campaign, game: Game) -> str:
    """Takes back the command at the head, with all its parts, and gives its label."""
    while True:
        step = _step(campaign, campaign.head)
        if not step:
            raise Refusal("not_applicable", "There is nothing to undo.")
        Changes.unpack(step.changes).apply(game, BEFORE)
        campaign.head -= 1
        if not step.continues:
            return step.label


def redo(campaign: Campaign, game: Game) -> str:
    """Repeats the first undone command, with all its parts, and gives its label."""
    step = _step(campaign, campaign.head + 1)
    if not step:
        raise Refusal("not_applicable", "There is nothing to redo.")
    label = step.label
    while True:
        Changes.unpack(step.changes).apply(game, AFTER)
        campaign.head += 1
        step = _step(campaign, campaign.head + 1)
        if not (step and step.continues):
            return label


def label_of(campaign: Campaign, number: int) -> str:
    return sql.rows(f"SELECT label FROM {ENTRIES} WHERE id = %s", row_id(campaign.pk, number))[0][0]


def can_redo(campaign: Campaign) -> bool:
    return bool(_step(campaign, campaign.head + 1))


def _undone(campaign: Campaign) -> tuple[int, int]:
    """The ids between which the undone entries lie."""
    return row_id(campaign.pk, campaign.head), row_id(campaign.pk + 1, 0)


class _Step(NamedTuple):
    """What undo and redo need of an entry."""

    label: str
    continues: bool
    changes: bytes


def _step(campaign: Campaign, number: int) -> _Step | None:
    found = sql.rows(f"SELECT label, continues, changes FROM {ENTRIES} WHERE id = %s", row_id(campaign.pk, number))
    if not found:
        return None
    return _Step(*found[0])


def _preview(game: Game, about: dict[int, list[Placed]]) -> list[Placed]:
    """Where there are too many events, those of crowds give way."""
    if len(game.events) <= PREVIEWED:
        return list(enumerate(game.events))
    crowds = {number for number, character in game.cast.at_hand.items() if character.crowd}
    events_by_place: dict[int, Event] = {}
    for number in about.keys() - crowds:
        events_by_place.update(about[number])
    preview: list[Placed] = []
    for place in sorted(events_by_place):
        event = events_by_place[place]
        if crowds.isdisjoint(tag.number for tag in event.people()):
            preview.append((place, event))
        if len(preview) == PREVIEWED:
            break
    return preview
