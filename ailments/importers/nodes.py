"""Reading JSON of an uncertain shape: what is absent reads as empty, and a needed value is refused by its path."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from rules.refusal import invalid

from .reading import MAX_CHARACTERS, MAX_NAME, check_count
from .text import one_line, shorten, visible

NOT_SPACE = re.compile(r"\S")
WHOLE = re.compile(r"([+-]?\d{1,20})(?:\.0)?")  # an id may take 64 bits


@dataclass(frozen=True, slots=True)
class Node:
    """A value in a document. `node["a.b"]` never fails: it is an empty node if there is no such value."""

    value: Any
    path: str = ""

    def __getitem__(self, path: str) -> "Node":
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        if self.path:
            path = f"{self.path}.{path}"
        return Node(value, path)

    def __iter__(self) -> Iterator["Node"]:
        """A list's items, or an object's values."""
        for _, node in self.pairs():
            yield node

    def __bool__(self) -> bool:
        return bool(self.value)

    def pairs(self) -> Iterator[tuple[str, "Node"]]:
        """An object's keys with their values, or a list's places with its items."""
        items: Iterable[tuple[Any, Any]] = ()
        if isinstance(self.value, dict):
            items = self.value.items()
        elif isinstance(self.value, list):
            items = enumerate(self.value)
        for key, value in items:
            yield str(key), Node(value, f"{self.path}.{str(key)[:40]}")

    def at(self, place: int) -> "Node":
        """A list's item, counted from 0."""
        if isinstance(self.value, list) and place < len(self.value):
            return Node(self.value[place], f"{self.path}.{place}")
        return NOTHING

    @property
    def text(self) -> str:
        if isinstance(self.value, str):
            return visible(self.value)
        return ""

    @property
    def texts(self) -> list[str]:
        return [node.text for node in self if node.text]

    @property
    def name(self) -> str:
        """Its text, on one line that is short enough for a name."""
        return shorten(one_line(self.text), MAX_NAME)

    @property
    def whole(self) -> int | None:
        """Its whole number, even if that is written as text. None if it holds anything else."""
        if not isinstance(self.value, int | float | str):
            return None
        found = WHOLE.fullmatch(str(self.value).strip())
        if not found:
            return None
        return int(found[1])

    def number(self, default: int | None = None) -> int:
        """A whole number. Only an absent or blank one takes the default: one that is there must be readable."""
        if self.value in (None, "") and default is not None:
            return default
        if self.value is None:
            raise invalid(f"The field {self.path} is missing.")
        whole = self.whole
        if whole is None:
            raise invalid(f"The field {self.path} is not a whole number.")
        return whole


NOTHING = Node(None)


def foundry_data(document: Node) -> Node:
    """What a Foundry document holds for its game: `system`, which was called `data` before version 10."""
    if document["data"] and not document["system"]:
        return document["data"]
    return document["system"]


def documents(text: str) -> Iterator[Node]:
    """The objects in a JSON file: one, a list of them, or one to a line as in a Foundry pack."""
    decoder = json.JSONDecoder(strict=False)
    count = 0
    start = NOT_SPACE.search(text)
    while start:
        try:
            value, end = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            raise invalid(f"The JSON is damaged or cut short at {place}. Export the file again.") from error
        except (RecursionError, ValueError) as error:
            raise invalid("The JSON is nested too deeply, or holds a number that is too long.") from error
        values = value if isinstance(value, list) else [value]
        count += len(values) or 1
        check_count(count, MAX_CHARACTERS, "JSON documents")
        yield from map(Node, values)
        start = NOT_SPACE.search(text, end)
