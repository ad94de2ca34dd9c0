"""The journal's events, by entry and by character. An entry about many keeps theirs packed, neighbours together."""

import heapq
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterator
from operator import itemgetter

import msgspec
from django.db.models import QuerySet

from campaigns.rows import number_in, row_id
from patients.engine import documents
from patients.engine.documents import Placed
from patients.models import Record
from rules.events import Event
from rules.values import effort

COLUMNS = ("entry_id", "character", "events", "packed")
MOST_UNPACKED = 64  # characters in one entry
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
    records = Record.objects.filter(entry_id__lte=row_id(campaign_id, last))
    if began_by is not None:
        records = records.filter(entry__began__lte=began_by)
    mark = f'"{kind}"' if kind else ""
    plain = records.filter(character__in=[row_id(campaign_id, number) for number in numbers])
    packs = records.filter(character__in={row_id(campaign_id, _pack_of(number)) for number in numbers})
    sources = (plain.filter(events__contains=mark) if mark else plain, packs)
    merged = heapq.merge(*(_newest_first(one, numbers) for one in sources), key=itemgetter(0), reverse=True)
    return (found for found in merged if mark in found[1])


def between(campaign_id: int, first: int, last: int, character: int | None = None) -> Iterator[Found]:
    """The events of these entries and those between them, in no order."""
    records = Record.objects.filter(entry_id__gte=row_id(campaign_id, first), entry_id__lte=row_id(campaign_id, last))
    if character is not None:
        records = records.filter(character__in=[row_id(campaign_id, one) for one in (character, _pack_of(character))])
    for entry_id, text, packed in records.values_list("entry_id", "events", "packed"):
        yield from _opened(entry_id, text, packed, None if character is None else [character])


def _pack_of(number: int) -> int:
    return FIRST_PACK + number // IN_A_PACK


def _newest_first(records: QuerySet[Record], numbers: Collection[int]) -> Iterator[Found]:
    # An entry may have a row for each of them, so a page is never smaller, and the next starts below its last entry.
    size = len(numbers) + 100
    while True:
        page = list(records.order_by("-entry_id").values_list("entry_id", "events", "packed")[:size])
        cut = page[-1][0] if len(page) == size else None
        for entry_id, text, packed in page:
            if entry_id != cut:
                yield from _opened(entry_id, text, packed, numbers)
        if cut is None:
            return
        records = records.filter(entry_id__lte=cut)


def _opened(
    entry_id: int, text: str, packed: bytes | memoryview | None, numbers: Collection[int] | None
) -> Iterator[Found]:
    texts = [text]
    if packed is not None:
        held = msgspec.json.decode(zlib.decompress(packed), type=dict[int, msgspec.Raw])
        texts = [bytes(events).decode() for number, events in held.items() if numbers is None or number in numbers]
    effort.spend(sum(map(len, texts)) // documents.BYTES_A_STEP)
    return ((number_in(entry_id), one) for one in texts)
