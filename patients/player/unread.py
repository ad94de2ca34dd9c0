"""Which entries of a phone's journal are new since it was put away.

Undo frees an entry's number for the next command, so the phone keeps a mark of each entry's content instead.
"""

import zlib

from patients.player.projection import Fields

COOKIE = "leechbook_read"  # player.js writes it whenever the page is put away


def marks(entries: list[Fields]) -> str:
    return ".".join(_mark(entry) for entry in entries)


def count(entries: list[Fields], cookie: str | None) -> int:
    """How many come before the newest that was read. A phone that was never put away has none."""
    if cookie is None:
        return 0
    read = cookie.split(".")
    return next((place for place, entry in enumerate(entries) if _mark(entry) in read), len(entries))


def _mark(entry: Fields) -> str:
    return f"{zlib.crc32(repr((entry['number'], entry['time'], entry['lines'])).encode()):x}"
