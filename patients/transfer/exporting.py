"""Writes a campaign as JSON, with one character or journal entry a line."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import fields
from tempfile import SpooledTemporaryFile
from typing import IO

import msgspec
from django.conf import settings
from django.shortcuts import get_object_or_404

from campaigns.models import Campaign
from patients import engine
from patients.engine import documents, locking
from patients.engine.documents import Document
from patients.engine.library_rows import SHELVES
from patients.journal.chapters import notes_of
from patients.models import Portrait
from patients.transfer.layout import FORMAT, VERSION, About, ExportedNote
from patients.transfer.reading import journal
from rules.library import as_fields

_PLAIN = ("label", "continues", "began", "ended", "remaining")


def export(campaign: Campaign, *, compressed: bool = False) -> IO[bytes]:
    """A temporary file of the campaign at one moment. Play goes on meanwhile."""
    file = SpooledTemporaryFile(settings.MEGABYTE)  # noqa: SIM115 (the response closes it)
    with locking.one_moment():
        campaign = get_object_or_404(Campaign, pk=campaign.pk)
        if compressed:
            with gzip.open(file, "wb", compresslevel=6) as zipped:
                _write(campaign, zipped)
        else:
            _write(campaign, file)
    file.seek(0)
    return file


def _write(campaign: Campaign, file: IO[bytes] | gzip.GzipFile) -> None:
    game = engine.load(campaign, everyone=True)
    about = {field.name: getattr(campaign, field.name) for field in fields(About)}
    library = {
        shelf: {number: as_fields(entry) for number, entry in getattr(game.library, shelf).items()} for shelf in SHELVES
    }
    file.write(b'{"format":"%b","version":%d' % (FORMAT.encode(), VERSION))
    file.write(b',\n"campaign":%b,\n"library":%b' % (documents.dump(about), documents.dump(library)))
    _write_list(file, b"characters", game.cast.everyone())
    del game  # a crowd and its journal need not be in memory together
    _write_list(file, b"notes", notes_of(campaign).values(*(field.name for field in fields(ExportedNote))))
    portraits = Portrait.objects.filter(campaign=campaign).order_by("character").values("character", "picture")
    _write_list(file, b"portraits", portraits.iterator())
    _write_list(file, b"journal", _steps(campaign))
    file.write(b"}\n")


def _write_list(file: IO[bytes] | gzip.GzipFile, name: bytes, items: Iterable[object]) -> None:
    file.write(b',\n"%b":[' % name)
    separator = b"\n"
    for item in items:
        file.write(separator)
        file.write(documents.dump(item))
        separator = b",\n"
    file.write(b"\n]")


def _steps(campaign: Campaign) -> Iterator[Document]:
    for entry, events in journal(campaign, *_PLAIN, "halt", "command", "summary", "preview", "changes"):
        yield {name: entry[name] for name in _PLAIN} | {
            "halt": entry["halt"] or None,
            "command": msgspec.Raw(entry["command"]),
            "summary": msgspec.Raw(entry["summary"]),
            "events": [
                msgspec.Raw(b'{"kind":"%b",%b' % (kind.encode(), bytes(event)[1:])) for _, kind, event in events
            ],
            "preview": [place for place, _, _ in msgspec.json.decode(entry["preview"])],
            "changes": msgspec.Raw(zlib.decompress(entry["changes"])),
        }
