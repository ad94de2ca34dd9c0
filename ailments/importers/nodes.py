"""Reading JSON of an uncertain shape: what is absent reads as empty, and a needed value is refused by its path."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rules.refusal import invalid

from .reading import MAX_CHARACTERS, MAX_NAME, check_count
from .text import one_line, shorten, visible

BETWEEN = re.compile(r"\s*")
WHOLE = re.compile(r"([+-]?\d{1,20})(?:\.0)?")  # an id may take 64 bits


@dataclass(frozen=True, slots=True)
class Node:
    value: Any
    path: str = ""

    def __getitem__(self, path: str) -> "Node":
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value, f"{self.path}.{path}" if self.path else path)

    def __iter__(self) -> Iterator["Node"]:
        """A list's items, or an object's values."""
        return (node for _, node in self.pairs())

    def __bool__(self) -> bool:
        return bool(self.value)

    def pairs(self) -> Iterator[tuple[str, "Node"]]:
        items = (
            self.value.items()
            if isinstance(self.value, dict)
            else enumerate(self.value)
            if isinstance(self.value, list)
            else ()
        )
        return ((str(key), Node(value, f"{self.path}.{str(key)[:40]}")) for key, value in items)

    @property
    def text(self) -> str:
        return visible(self.value) if isinstance(self.value, str) else ""

    @property
    def texts(self) -> list[str]:
        return [node.text for node in self if node.text]

    @property
    def name(self) -> str:
        return shorten(one_line(self.text), MAX_NAME)

    @property
    def whole(self) -> int | None:
        """Its whole number, even if that is written as text. None if it holds anything else."""
        if not isinstance(self.value, int | float | str):
            return None
        found = WHOLE.fullmatch(str(self.value).strip())
        return int(found[1]) if found else None

    def number(self, default: int | None = None) -> int:
        """A whole number. Only an absent or blank one takes the default: one that is there must be readable."""
        if self.value in (None, "") and default is not None:
            return default
        if (whole := self.whole) is None:
            raise invalid(f"The field {self.path} is {'missing' if self.value is None else 'not a whole number'}.")
        return whole


def documents(text: str) -> Iterator[Node]:
    """The objects in a JSON file: one, a list of them, or one to a line as in a Foundry pack."""
    position = count = 0
    decoder = json.JSONDecoder(strict=False)
    while (position := _skip_space(text, position)) < len(text):
        try:
            value, position = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            raise invalid(f"The JSON is damaged or cut short at {place}. Export the file again.") from error
        except (RecursionError, ValueError) as error:
            raise invalid("The JSON is nested too deeply, or holds a number that is too long.") from error
        values = value if isinstance(value, list) else [value]
        count += len(values) or 1
        check_count(count, MAX_CHARACTERS, "JSON documents")
        yield from map(Node, values)


def _skip_space(text: str, position: int) -> int:
    match = BETWEEN.match(text, position)
    return match.end() if match else position
