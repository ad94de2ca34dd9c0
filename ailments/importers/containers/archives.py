"""The files in a zip, such as a vault of notes."""

import io
import zipfile
import zlib
from pathlib import PurePosixPath

from rules.refusal import Refusal, invalid

SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")  # the second is an empty one's
MAX_FILES = 2_000
MAX_UNPACKED = 20 * 1024 * 1024
READABLE = {".md", ".markdown", ".txt", ".json", ".db", ".yaml", ".yml", ".csv", ".tsv", ".xlsx", ".rtf", ".html"}
# What `zipfile` raises for a damaged or unusual archive.
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)
DAMAGED = "This zip is damaged or cut short. Make it again, or choose the files themselves."


class Allowance:
    """How much one import may still unpack. The workbooks in a zip draw on the zip's."""

    def __init__(self) -> None:
        self.left = MAX_UNPACKED

    def spend(self, members: list[zipfile.ZipInfo]) -> None:
        """`zipfile` never gives more than the size that a member declares."""
        self.left -= sum(member.file_size for member in members)
        if self.left < 0:
            raise Refusal("too_large", f"Unpacked, an import can be {MAX_UNPACKED // 2**20} MB at most. Split it up.")


def open_zip(data: bytes) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except ZIP_ERRORS as error:
        raise invalid(DAMAGED) from error
    for member in archive.infolist():
        if member.flag_bits & 1:
            raise invalid("This zip has a password. Unpack it, and choose the files themselves.")
        # With the other methods, `zipfile` unpacks a whole chunk before it looks at the size.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise invalid("This zip is packed in an unusual way. Make an ordinary one, or choose the files themselves.")
    return archive


def unpack(archive: zipfile.ZipFile, allowance: Allowance) -> tuple[list[tuple[str, bytes]], list[str]]:
    """The files that may hold something to import, with their contents, and the names of the others."""
    members = [member for member in archive.infolist() if not member.is_dir() and not _is_hidden(member.filename)]
    if len(members) > MAX_FILES:
        raise invalid(f"A zip can hold {MAX_FILES:,} files at most, and this has {len(members):,}. Split it up.")
    readable, others = [], []
    for member in members:
        if PurePosixPath(member.filename).suffix.lower() in READABLE:
            readable.append(member)
        else:
            others.append(member.filename)
    allowance.spend(readable)
    try:
        return [(member.filename, _contents(archive, member)) for member in readable], others
    except ZIP_ERRORS as error:
        raise invalid(DAMAGED) from error


def _contents(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    with archive.open(member) as file:
        return file.read(member.file_size)


def _is_hidden(path: str) -> bool:
    """What macOS and Obsidian keep for themselves."""
    return any(part.startswith(".") or part == "__MACOSX" for part in PurePosixPath(path).parts)
