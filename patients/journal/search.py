"""Finding entries by their words. Sentences are made as they are read, so their words are kept apart for this.

Among an entry's words is a mark for each character that it is about, by which their present name finds what
happened to them under an earlier one.
"""

import unicodedata
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Max, Q, QuerySet

from campaigns.models import Campaign
from campaigns.rows import number_in, row_id
from patients.engine import documents, running
from patients.engine.store import settings_of
from patients.journal import reading
from patients.models import Searchable
from patients.wording.sentences import sentence
from patients.wording.summary import of_entries
from rules.events import Event
from rules.state import Character
from rules.values import effort
from rules.values.names import name_key

AT_ONCE = 100
MOST_EVENTS_IN_PLAY = 2000  # more would slow a click, and are left to the next search
LONGEST_QUERY = 200
MOST_TERMS = 12
MOST_NAMESAKES = 20
_AROUND_A_WORD = ".,:;!?\"'()[]"
# A mark is a character's number in brackets, written in Unicode's private letters, which no query holds.
_MARK_LETTERS = str.maketrans("0123456789[]", "".join(chr(0xE000 + place) for place in range(12)))


class Term(NamedTuple):
    """One word of a query, with the characters whose present name holds it."""

    word: str
    characters: tuple[int, ...] = ()


def folded(text: str) -> str:
    """Without the case, accents and curly quotation marks that nobody types into a search."""
    key = name_key(text)
    if key.isascii():
        return key
    letters = unicodedata.normalize("NFKD", key)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def terms_of(query: str, characters: Iterable[Character]) -> list[Term]:
    names = {character.number: folded(character.name) for character in characters}
    terms = []
    for word in _words_of(query[:LONGEST_QUERY])[:MOST_TERMS]:
        namesakes = [number for number, name in names.items() if word in name]
        terms.append(Term(word, tuple(namesakes[:MOST_NAMESAKES])))
    return terms


def has_all(text: str, terms: list[Term], about: Iterable[int] = ()) -> bool:
    """Whether a text about these characters answers the whole query."""
    words, numbers = folded(text), set(about)
    return all(term.word in words or numbers.intersection(term.characters) for term in terms)


def is_a_hit(event: Event, terms: list[Term]) -> bool:
    return has_all(sentence(event), terms, (tag.number for tag in event.people()))


def find(campaign: Campaign, terms: list[Term], character: int | None, last: int, most: int) -> list[int]:
    """The numbers of the entries that hold every term, and are about `character` if one is given, newest first."""
    _bring_up_to_date(campaign)
    found = _up_to(campaign, last)
    if character:
        found = found.filter(words__contains=_mark(character))
    for term in terms:
        holds_it = Q(words__contains=term.word)
        for number in term.characters:
            holds_it |= Q(words__contains=_mark(number))
        found = found.filter(holds_it)
    keys = found.order_by("-entry_id").values_list("entry_id", flat=True)[:most]
    return [number_in(key) for key in keys]


def after_a_command(campaign: Campaign, **_: Any) -> None:
    """Little and often, so that neither a click nor a search has much to do."""
    if campaign.head % AT_ONCE:
        return
    entries = _next_unread(campaign)
    if sum(entry.event_count for entry in entries) <= MOST_EVENTS_IN_PLAY:
        Searchable.objects.bulk_create(_rows(campaign, entries))


def _bring_up_to_date(campaign: Campaign) -> None:
    """A restored or upgraded campaign has its whole journal to read."""
    while True:
        entries = _next_unread(campaign)
        if not entries:
            return
        still_to_read = campaign.head - entries[0].number
        effort.spend(min(still_to_read, 100 * AT_ONCE) + sum(entry.event_count for entry in entries))
        rows = _rows(campaign, entries)
        with transaction.atomic():
            # After an undo, these numbers may stand for other entries.
            if running.lock(campaign.pk).revision == campaign.revision:
                Searchable.objects.bulk_create(rows, ignore_conflicts=True)
            else:
                campaign.refresh_from_db()


def _up_to(campaign: Campaign, last: int) -> QuerySet[Searchable]:
    return Searchable.objects.filter(entry_id__gt=row_id(campaign.pk, 0), entry_id__lte=row_id(campaign.pk, last))


def _next_unread(campaign: Campaign) -> list[reading.Stored]:
    """The oldest entries whose words are not kept yet."""
    last_read = _up_to(campaign, campaign.head).aggregate(last=Max("entry_id"))["last"]
    done = number_in(last_read or 0)
    count = min(campaign.head - done, AT_ONCE)
    if not count:
        return []
    return reading.entries(campaign.pk, done + count, count)


def _rows(campaign: Campaign, entries: list[reading.Stored]) -> list[Searchable]:
    settings = settings_of(campaign)
    rows = []
    for entry in entries:
        texts = {entry.label}
        numbers: set[int] = set()
        for _, event in documents.placed(reading.every_event(campaign.pk, entry)):
            texts.add(sentence(event))
            numbers.update(tag.number for tag in event.people())
        for line in of_entries([entry.summary], settings, entry.ended):
            texts.update(line)
        words = {*_words_of(" ".join(texts)), *map(_mark, numbers)}
        rows.append(Searchable(entry_id=row_id(campaign.pk, entry.number), words=" ".join(sorted(words))))
    return rows


def _words_of(text: str) -> list[str]:
    words = (word.strip(_AROUND_A_WORD) for word in dict.fromkeys(folded(text).split()))
    return [word for word in words if word]


def _mark(number: int) -> str:
    return f"[{number}]".translate(_MARK_LETTERS)
