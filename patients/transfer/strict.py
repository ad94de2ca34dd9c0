"""Reads stored shapes from a file that can't be trusted: exact types, no unknown field, and every number in range."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

import msgspec
from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import SchemaValidator, core_schema

from patients.engine import documents
from rules.events import KINDS, Event
from rules.refusal import Refusal
from rules.values.limits import ANY

T = TypeVar("T")


class _Kinded(msgspec.Struct):
    kind: str


_KIND = msgspec.json.Decoder(_Kinded)


class Damage(Exception):
    """What is wrong with an export."""


def need(holds: object, fault: str) -> None:
    if not holds:
        raise Damage(f"{fault}.")


@contextmanager
def within(place: str) -> Iterator[None]:
    """Says where in the export a fault lies."""
    try:
        yield
    except (Damage, Refusal) as fault:
        raise Damage(f"{place}: {fault}") from None


def read(shape: type[T], text: bytes) -> T:
    return _read(_validator(shape), text)  # type: ignore[arg-type]


def read_event(text: bytes) -> Event:
    try:
        validator = _event_validator(_KIND.decode(text).kind)
    except (ValueError, KeyError):
        raise Damage("There is no such kind of event.") from None
    event = _read(validator, text)
    del event.kind  # its class has it, and it would be stored twice
    return event


def read_document(shape: type[T], document: Any) -> T:
    return read(shape, documents.dump(document))


def _read(validator: Any, text: bytes) -> Any:
    try:
        return validator.validate_json(text, strict=True, extra="forbid")
    except ValidationError as error:
        found = error.errors()[0]
        path = ".".join(str(step)[:60] for step in found["loc"])
        if found["type"] == "string_pattern_mismatch":
            fault = "Text can't hold a null character"
        else:
            fault = found["msg"]
        fault = f"{fault.removeprefix('Value error, ').rstrip('.')}."
        raise Damage(f"{path}: {fault}" if path else fault) from None


@cache
def _event_validator(kind: str) -> Any:
    """In an export, an event's kind is among its fields."""
    schema: Any = _bounded(TypeAdapter(KINDS[kind]).core_schema)
    if schema["type"] == "definitions":
        own = schema["schema"]
    else:
        own = schema
    own["schema"]["fields"].append(core_schema.dataclass_field("kind", core_schema.str_schema()))
    return SchemaValidator(schema)


@cache
def _validator(shape: Any) -> Any:
    adapter = TypeAdapter(shape)
    is_model = isinstance(shape, type) and issubclass(shape, BaseModel)
    if is_model:
        return adapter
    return SchemaValidator(_bounded(adapter.core_schema))


def _bounded(schema: Any) -> Any:
    """A copy of pydantic's schema that enforces what `rules.values.limits` only notes. A model enforces its own."""
    if isinstance(schema, list):
        return [_bounded(part) for part in schema]
    if not isinstance(schema, dict) or (kind := schema.get("type")) == "model":
        return schema
    if kind == "int":
        between = schema.get("metadata", {}).get("between", ANY)
        return {"ge": between.least, "le": between.most} | schema
    if kind == "str":
        return {"pattern": r"^[^\x00]*$"} | schema
    return {key: part if key == "default" else _bounded(part) for key, part in schema.items()}
