"""Characters and events as JSON, which is how rows, the journal and exports hold them."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypedDict, get_type_hints

import msgspec
from pydantic import TypeAdapter

from rules.events import KINDS, Event
from rules.state import Character
from rules.underway import Underway

BYTES_A_STEP = 1000  # of JSON that is read, as `rules.values.effort` counts

Document = dict[str, Any]
Placed = tuple[int, Event]  # an event with its place among those of its command

_CharacterFields = TypedDict("_CharacterFields", get_type_hints(Character), total=False)  # type: ignore[misc]


def dump(value: Any) -> bytes:
    return msgspec.json.encode(value)


def text(value: Any) -> str:
    return dump(value).decode()


def snapshot(character: Character) -> bytes:
    return msgspec.json.encode(character)


def document(character: Character) -> Document:
    return msgspec.json.decode(snapshot(character))


def character(document: Document) -> Character:
    """A row leaves out most fields. The class fills those in several times faster than msgspec would."""
    fields: Document = msgspec.convert(document, _CharacterFields, strict=False, str_keys=True)
    return Character(**fields)


def underway(document: Document) -> Underway:
    return msgspec.convert(document, Underway, strict=False, str_keys=True)


def events_text(events: Iterable[Placed]) -> str:
    return text(with_kinds(events))


def with_kinds(events: Iterable[Placed]) -> list[tuple[int, str, Event]]:
    return [(place, event.kind, event) for place, event in events]


def events(stored: str) -> list[Placed]:
    return placed(msgspec.json.decode(stored))


def placed(values: Iterable[Any]) -> list[Placed]:
    return [(place, adapter(KINDS[kind]).validate_python(fields)) for place, kind, fields in values]


adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)
