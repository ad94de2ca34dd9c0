"""The journal's events, by entry and by character. An entry about many keeps theirs packed, neighbours together."""

import heapq
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterator
from operator import itemgetter
from typing import Any

import msgspec

from campaigns.rows import number_in, row_id
from patients.engine import documents, sql
from patients.engine.documents import Placed
from patients.models import Entry, Record
from rules.events import Event
from rules.values import effort

COLUMNS = ("entry_id", "character", "events", "packed")
MOST_UNPACKED = 64  # characters in one entry
PAGE = 20
IN_A_PACK = 32
FIRST_PACK = 3 * 2**30  # packs are numbered as if they were characters, above any real one

Row = tuple[int, str, bytes | None]  # the number of a character or a pack, and its events as text or packed
Found = tuple[int, str]  # an entry's number, and one character's events in it as JSON


def by_character(events: list[Event]) -> dict[int, list[Placed]]:
    """An event about several characters is with each, and the campaign's own are with number 0."""
    found: dict[int, list[Placed]] = defaultdict(list)
    for placed in enumerate(events):
        people = placed[1].people()
        if len(people) == 1:
            found[people[0].number].append(placed)
            continue
        for number in {tag.number for tag in people} or (0,):
            found[number].append(placed)
    return found


def rows(events: dict[int, list[Placed]]) -> list[Row]:
    if len(events) <= MOST_UNPACKED:
        return [(number, documents.events_text(placed), None) for number, placed in events.items()]
    packs: dict[int, dict[int, object]] = defaultdict(dict)
    for number, placed in events.items():
        packs[_pack_of(number)][number] = documents.with_kinds(placed)
    return [(pack, "", zlib.compress(documents.dump(held), 1)) for pack, held in packs.items()]


def about(
    campaign_id: int, numbers: Collection[int], last: int, *, began_by: int | None = None, kind: str = ""
) -> Iterator[Found]:
    """These characters' events, newest first from entry `last`, read as they are asked for.

    `began_by` leaves out the entries that began later, and `kind` most of those with no event of that kind.
    """
    condition = ""
    values: list[Any] = []
    if began_by is not None:
        condition = f" AND (SELECT began FROM {sql.table(Entry)} WHERE id = entry_id) <= %s"
        values.append(began_by)
    mark = ""
    if kind:
        mark = f'"{kind}"'
    if mark:
        condition += " AND (events LIKE %s OR packed IS NOT NULL)"
        values.append(f"%{mark}%")
    # Apart, each is read in the order of its index, and no further than is asked.
    sources = (
        _newest_first(campaign_id, holders, last, condition, values)
        for holders in (numbers, {_pack_of(number) for number in numbers})
        if holders
    )
    for entry_id, text, packed in heapq.merge(*sources, key=itemgetter(0), reverse=True):
        yield from (found for found in _opened(entry_id, text, packed, numbers) if mark in found[1])


def between(campaign_id: int, first: int, last: int, numbers: Collection[int] | None = None) -> Iterator[Found]:
    """The events of these entries and those between them, in no order: these characters', or else everyone's."""
    records = Record.objects.filter(entry_id__gte=row_id(campaign_id, first), entry_id__lte=row_id(campaign_id, last))
    if numbers is not None:
        holders = {*numbers, *map(_pack_of, numbers)}
        records = records.filter(character__in=[row_id(campaign_id, holder) for holder in holders])
    for entry_id, text, packed in records.values_list("entry_id", "events", "packed"):
        yield from _opened(entry_id, text, packed, numbers)


def _pack_of(number: int) -> int:
    return FIRST_PACK + number // IN_A_PACK


def _newest_first(
    campaign_id: int, holders: Collection[int], last: int, condition: str, values: list[Any]
) -> Iterator[tuple[Any, ...]]:
    """In plain SQL, since every phone asks this after every command."""
    query = f"SELECT entry_id, events, packed FROM {sql.table(Record)} WHERE character IN "
    query += f"({', '.join(['%s'] * len(holders))}) AND entry_id <= %s{condition} ORDER BY entry_id DESC LIMIT %s"
    ids = [row_id(campaign_id, holder) for holder in holders]
    # An entry may have a row for each holder. A page is larger than that, and the next begins with its last entry.
    page_size = len(holders) + PAGE
    newest_id = row_id(campaign_id, last)
    while True:
        page = sql.rows(query, *ids, newest_id, *values, page_size)
        if len(page) < page_size:
            yield from page
            return
        newest_id = page[-1][0]
        yield from (row for row in page if row[0] != newest_id)


def _opened(
    entry_id: int, text: str, packed: bytes | memoryview | None, numbers: Collection[int] | None
) -> Iterator[Found]:
    texts = [text]
    if packed is not None:
        held = msgspec.json.decode(zlib.decompress(packed), type=dict[int, msgspec.Raw])
        texts = [bytes(events).decode() for number, events in held.items() if numbers is None or number in numbers]
    effort.spend(sum(map(len, texts)) // documents.BYTES_A_STEP)
    return ((number_in(entry_id), text) for text in texts)
