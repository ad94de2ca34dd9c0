"""Opens an export: checks that it is one that this release can read, and finds its parts."""

from typing import IO, Any, NamedTuple

import msgspec

from patients.transfer import parts
from patients.transfer.layout import FORMAT, VERSION
from patients.transfer.parts import Part
from patients.transfer.strict import need
from rules.refusal import invalid

_OBJECTS = ("campaign", "library")
_LISTS = ("characters", "journal", "notes", "portraits")


class ExportFile(NamedTuple):
    """Each part stays on the disk until its turn comes."""

    version: int
    campaign: Part
    library: Part
    characters: list[Part]
    journal: list[Part]
    notes: list[Part]
    portraits: list[Part]


def read(plain: IO[bytes]) -> ExportFile:
    try:
        found: dict[str, Any] = parts.members(plain)
        format = _stamp(found.pop("format", None))
        version = _stamp(found.pop("version", None))
    except (ValueError, RecursionError) as error:
        raise invalid(f"This file is cut short, or is not JSON ({error}), so nothing was restored.") from None
    if format != FORMAT:
        raise invalid("This is not a Leechbook export. A campaign's Manage page has one to download.")
    need(type(version) is int and version >= 1, "Its version is not a whole number from 1 up")
    if version > VERSION:
        raise invalid(
            f"This export is from a newer Leechbook: it has version {version}, and this one reads up to "
            f"{VERSION}. Upgrade this server, and restore it again."
        )
    # Older versions lack these.
    found.setdefault("notes", [])
    found.setdefault("portraits", [])
    for name in (*_OBJECTS, *_LISTS):
        need(name in found, f"It is missing required field `{name}`")
    for name, part in found.items():
        if name in _LISTS:
            need(isinstance(part, list), f"`{name}` should be a list")
        else:
            need(name in _OBJECTS, f"It has an unknown field `{name[:60]}`")
            need(isinstance(part, Part), f"`{name}` should be an object")
    return ExportFile(version, **found)


def _stamp(part: Part | list[Part] | None) -> Any:
    """The value of a member that should be a word or a number."""
    if isinstance(part, Part) and part.size < parts.CHUNK:
        return msgspec.json.decode(part.read())
    return None
