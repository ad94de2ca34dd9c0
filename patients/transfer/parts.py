"""Finds the parts of a large JSON file, so that they can be read one at a time."""

import codecs
import re
import zlib
from typing import IO, NamedTuple

import msgspec
from django.conf import settings

from rules.refusal import Refusal, invalid
from rules.values import effort

CHUNK = 256 * 1024
BYTES_A_STEP = 300
SMALLEST_ENTRY = 300  # in bytes; a file of smaller parts is no export, and would take more memory than its size
LONGEST_TOKEN = 16  # a fault this near the end of what has been read may be only a cut
_GZIP = b"\x1f\x8b"
_SPACE = re.compile(rb"[ \t\r\n]*")
_PLACE = re.compile(r"\(byte (\d+)\)")
_VALUE = msgspec.json.Decoder(msgspec.Raw)


class Part(NamedTuple):
    file: IO[bytes]
    start: int
    size: int

    def read(self) -> bytes:
        self.file.seek(self.start)
        return self.file.read(self.size)


def unpack(sent: IO[bytes], plain: IO[bytes]) -> None:
    """Copies a file that may be compressed."""
    chunk = sent.read(CHUNK)
    unzip = None
    if chunk.startswith(_GZIP):
        unzip = zlib.decompressobj(wbits=31)
    while chunk and not (unzip and unzip.eof):
        try:
            if unzip:
                text = unzip.decompress(chunk, CHUNK)
            else:
                text = chunk
        except zlib.error as error:
            raise invalid(f"This compressed file is damaged ({error}), so nothing was restored.") from None
        effort.spend(len(text) // BYTES_A_STEP)
        plain.write(text)
        if plain.tell() > settings.RESTORE_LIMIT:
            most = settings.RESTORE_LIMIT // settings.MEGABYTE
            raise Refusal("too_large", f"That is too large: the limit is {most} MB, once it is unpacked.")
        chunk = (unzip and unzip.unconsumed_tail) or sent.read(CHUNK)
    if unzip:
        plain.write(unzip.flush())
        if not unzip.eof:
            raise invalid("This compressed file is cut short, so nothing was restored.")


def members(file: IO[bytes]) -> dict[str, Part | list[Part]]:
    """Those of the file's object, with each list's items apart. Raises ValueError if it is not JSON."""
    scanner = _Scanner(file)
    found: dict[str, Part | list[Part]] = {}
    if not scanner.takes(b"{"):
        scanner.value()
    elif not scanner.takes(b"}"):
        while not found or scanner.goes_on(b"}"):
            name = msgspec.json.decode(scanner.value().read(), type=str)
            scanner.expect(b":")
            if scanner.takes(b"["):
                found[name] = scanner.items()
            else:
                found[name] = scanner.value()
    scanner.expect(b"")
    return found


class _Scanner:
    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._text, self._start = file, b"", 0  # `_text` is the file from `_start` on
        self._at = 0  # in `_text`
        self._parts_left = settings.RESTORE_LIMIT // SMALLEST_ENTRY
        self._read_on()
        if self._text.startswith(codecs.BOM_UTF8):
            self._at = len(codecs.BOM_UTF8)

    def takes(self, mark: bytes) -> bool:
        """An empty mark is the file's end."""
        while True:
            self._at = _SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]
            if self._at < len(self._text) or not self._read_on():
                break
        found = self._text[self._at : self._at + 1] == mark
        if found:
            self._at += len(mark)
        return found

    def expect(self, mark: bytes) -> None:
        if not self.takes(mark):
            raise ValueError(f"byte {self._start + self._at:,} should be {mark.decode() or 'its end'}")

    def goes_on(self, end: bytes) -> bool:
        if self.takes(b","):
            return True
        self.expect(end)
        return False

    def items(self) -> list[Part]:
        found: list[Part] = []
        if not self.takes(b"]"):
            while not found or self.goes_on(b"]"):
                found.append(self.value())
        return found

    def value(self) -> Part:
        self._parts_left -= 1
        if self._parts_left < 0:
            raise ValueError("it has too many parts")
        while (size := self._size_of_value()) is None:
            if not self._read_on():
                _VALUE.decode(self._text)
                size = len(self._text)
                break
        part = Part(self._file, self._start + self._at, size)
        self._at += size
        effort.spend(size // CHUNK + 1)
        return part

    def _size_of_value(self) -> int | None:
        """None if it may go on past what has been read. msgspec tells where a value ends only in its error."""
        try:
            _VALUE.decode(memoryview(self._text)[self._at :])
        except msgspec.DecodeError as error:
            place = None
            found = _PLACE.search(str(error))
            if found:
                place = int(found[1])
            if place and "trailing characters" in str(error):
                return place - 1
            if place is not None and self._at + place < len(self._text) - LONGEST_TOKEN:
                raise ValueError(f"there is a fault near byte {self._start + self._at + place:,}") from None
        return None

    def _read_on(self) -> bool:
        """Drops what has been scanned, and reads as much again as is left."""
        left, self._start, self._at = len(self._text) - self._at, self._start + self._at, 0
        self._file.seek(self._start)
        self._text = b""  # freed first
        self._text = self._file.read(2 * left + CHUNK)
        return len(self._text) > left
