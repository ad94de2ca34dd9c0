"""Finding entries by their words. Sentences are made as they are read, so their words are kept apart for this."""

import unicodedata
from typing import Any

from django.db import transaction
from django.db.models import Max, QuerySet

from campaigns.models import Campaign
from campaigns.rows import number_in, row_id
from patients.engine import running
from patients.engine.store import settings_of
from patients.journal import reading
from patients.models import Searchable
from patients.wording.summary import of_entries
from rules.settings import Settings
from rules.values import effort
from rules.values.names import name_key

AT_ONCE = 100
LONGEST_QUERY = 200
MOST_TERMS = 12
_AROUND_A_WORD = ".,:;!?\"'()[]"


def folded(text: str) -> str:
    """Without the case, accents and curly quotation marks that nobody types into a search."""
    key = name_key(text)
    return (
        key if key.isascii() else "".join(c for c in unicodedata.normalize("NFKD", key) if not unicodedata.combining(c))
    )


def terms_of(query: str) -> list[str]:
    return [term for word in folded(query[:LONGEST_QUERY]).split() if (term := word.strip(_AROUND_A_WORD))][:MOST_TERMS]


def has_all(text: str, terms: list[str]) -> bool:
    words = folded(text)
    return all(term in words for term in terms)


def find(campaign: Campaign, terms: list[str], last: int, most: int) -> list[int]:
    """The numbers of the entries that hold every term, from `last` backwards."""
    while _keep_up(campaign):
        pass
    found = _up_to(campaign, last)
    for term in terms:
        found = found.filter(words__contains=term)
    return [number_in(key) for key in found.order_by("-entry_id").values_list("entry_id", flat=True)[:most]]


def after_a_command(campaign: Campaign, **_: Any) -> None:
    """Little and often, so that neither a click nor a search has much to do."""
    if campaign.head % AT_ONCE == 0:
        Searchable.objects.bulk_create(_missing(campaign))


def _keep_up(campaign: Campaign) -> bool:
    """Gives whether there was anything to do. A restored or upgraded campaign has all of it to do."""
    if not (rows := _missing(campaign)):
        return False
    with transaction.atomic():
        if running.lock(campaign.pk).revision == campaign.revision:
            Searchable.objects.bulk_create(rows, ignore_conflicts=True)
        else:
            campaign.refresh_from_db()
    return True


def _up_to(campaign: Campaign, last: int) -> QuerySet[Searchable]:
    return Searchable.objects.filter(entry_id__gt=row_id(campaign.pk, 0), entry_id__lte=row_id(campaign.pk, last))


def _missing(campaign: Campaign) -> list[Searchable]:
    done = number_in(_up_to(campaign, campaign.head).aggregate(last=Max("entry_id"))["last"] or 0)
    if not (count := min(campaign.head - done, AT_ONCE)):
        return []
    effort.spend(min(campaign.head - done, 100 * AT_ONCE))
    settings = settings_of(campaign)
    return [
        Searchable(entry_id=row_id(campaign.pk, entry.number), words=_words(campaign.pk, settings, entry))
        for entry in reading.entries(campaign.pk, done + count, count)
    ]


def _words(campaign_id: int, settings: Settings, entry: reading.Stored) -> str:
    said = [entry.label, *(line.text for line in reading.lines_of(reading.highlights(campaign_id, entry)))]
    said += [part for line in of_entries([entry.summary], settings, entry.ended) for part in line]
    return " ".join(dict.fromkeys(word.strip(_AROUND_A_WORD) for word in folded(" ".join(said)).split()))
