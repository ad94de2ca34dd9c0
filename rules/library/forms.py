"""The three forms of ailment, and telling which an entry is."""

from typing import Any

from rules.library.pool import PoolAilment
from rules.library.simple import SimpleAilment
from rules.library.staged import StagedAilment
from rules.values.validation import validate

Ailment = PoolAilment | StagedAilment | SimpleAilment


def form_of(fields: dict[str, Any]) -> type[Ailment] | None:
    """Tells by the fields that only one form has. None if there are none of those."""
    if "stages" in fields:
        return StagedAilment
    if "effect" in fields or "repeat" in fields:
        return SimpleAilment
    if "mortality" in fields:
        return PoolAilment
    return None


def read_ailment(fields: dict[str, Any]) -> Ailment:
    """The entry that these fields make. Any fault in them is refused as invalid."""
    schema: type[Any] = form_of(fields) or PoolAilment
    ailment: Ailment = validate(schema, fields)
    return ailment
