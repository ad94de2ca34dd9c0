"""The latest entries of a phone's journal: which it still lacks, and which its player has not read."""

import zlib
from typing import TypedDict

from campaigns.models import Campaign
from patients.player import journal
from patients.player.journal import Told
from patients.player.knowledge import Knowledge
from rules.body import illness

LATEST = 6
READ_COOKIE = "leechbook_read"  # the marks of what was read; player.js writes it whenever the page is put away


class News(TypedDict):
    entries: list[Told]  # newest first
    is_whole: bool  # or else they go on top of those that the phone has
    bookmark: str  # for the phone to send next time


def since(campaign: Campaign, known: Knowledge, bookmark: str = "") -> News:
    """Only what is newer than the bookmark, unless an undo or something learned has changed what the phone has."""
    wording = _wording_mark(known)
    number, _, _ = bookmark.partition("-")
    if number.isascii() and number.isdigit() and len(number) < 10:
        entries = journal.page(campaign, known, LATEST, down_to=int(number))["entries"]
        if entries and _bookmark(entries[-1], wording) == bookmark:
            return News(entries=entries[:-1], is_whole=False, bookmark=_bookmark(entries[0], wording))
    entries = journal.page(campaign, known, LATEST)["entries"]
    if not entries:
        return none()
    return News(entries=entries, is_whole=True, bookmark=_bookmark(entries[0], wording))


def none() -> News:
    return News(entries=[], is_whole=True, bookmark="none")


def _bookmark(entry: Told, wording: str) -> str:
    return f"{entry['number']}-{journal.mark_of(entry)}-{wording}"


def _wording_mark(known: Knowledge) -> str:
    """Stands for what old lines are worded by. It is made only of what the player sees, so it tells nothing."""
    names = [person.name for person in known.people.values() if not person.foe]
    names += known.towns.details
    symptoms = illness.all_symptoms(known.game, known.noticed_cases(known.me))
    seen = repr((names, sorted(known.case_names.values()), sorted(known.ailment_names), symptoms))
    return f"{zlib.crc32(seen.encode()):x}"


def count_unread(entries: list[Told], cookie: str | None) -> int:
    """How many come before the newest that was read. A phone that was never put away has none."""
    if cookie is None:
        return 0
    read = cookie.split(".")
    for place, entry in enumerate(entries):
        if journal.mark_of(entry) in read:
            return place
    return len(entries)
