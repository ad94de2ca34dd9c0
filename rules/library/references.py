"""The fields in which one entry of the library names an ailment."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from rules.values.fields import Schema

E = TypeVar("E", bound=Schema)

# Each leads to an ailment's name. A dot leads into a part of the entry, and any step may be a list.
PATHS = ("mistaken_for", "cures", "ward.ailments", "festers", "venom", "foes.venom")


def by_field(entry: Schema) -> dict[str, list[str]]:
    """The ailments that an entry names, by the path of the field that names them."""
    found = {}
    for path in _paths_in(type(entry)):
        names = _names_at(entry, path)
        if names:
            found[path] = names
    return found


def named_by(entry: Schema) -> list[str]:
    """The ailments that an entry names, each once."""
    names: list[str] = []
    for in_one_field in by_field(entry).values():
        names += in_one_field
    return list(dict.fromkeys(names))


def renamed(entry: E, rename: Callable[[str], str]) -> E:
    """The entry with each ailment's name put through `rename`. It is the same object if that changes nothing."""
    for path, names in by_field(entry).items():
        if any(rename(name) != name for name in names):
            entry = _renamed_at(entry, path, rename)
    return entry


@cache
def _paths_in(schema: type[Schema]) -> list[str]:
    """Those that start at a field which this kind of entry has. Most kinds have one or none."""
    return [path for path in PATHS if path.partition(".")[0] in schema.model_fields]


def _names_at(value: Any, path: str) -> list[str]:
    if value is None:
        return []
    if isinstance(value, list):
        names = []
        for item in value:
            names += _names_at(item, path)
        return names
    if not path:
        return [value]
    field, _, rest = path.partition(".")
    return _names_at(getattr(value, field), rest)


def _renamed_at(value: Any, path: str, rename: Callable[[str], str]) -> Any:
    if isinstance(value, list):
        return [_renamed_at(item, path, rename) for item in value]
    if not path:
        return rename(value)
    field, _, rest = path.partition(".")
    if getattr(value, field) is None:
        return value
    return value.model_copy(update={field: _renamed_at(getattr(value, field), rest, rename)})
