"""The fields in which one entry of the library names an ailment."""

from collections.abc import Callable
from typing import Any, TypeVar

from rules.values.fields import Schema

E = TypeVar("E", bound=Schema)

# Each holds an ailment's name, or a list of them. A dot leads into a part of the entry.
PATHS = ("mistaken_for", "cures", "ward.ailments", "festers", "venom")


def by_field(entry: Schema) -> dict[str, list[str]]:
    """The ailments that an entry names, by the path of the field that names them."""
    found = {}
    for path in PATHS:
        value: Any = entry
        for step in path.split("."):
            value = getattr(value, step, None)
        if isinstance(value, str):
            found[path] = [value]
        elif value:
            found[path] = list(value)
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
        new_names = [rename(name) for name in names]
        if new_names != names:
            entry = _with_names(entry, path, new_names)
    return entry


def _with_names(holder: E, path: str, names: list[str]) -> E:
    field, _, rest = path.partition(".")
    old = getattr(holder, field)
    new: Any = names
    if rest:
        new = _with_names(old, rest, names)
    elif isinstance(old, str):
        new = names[0]
    return holder.model_copy(update={field: new})
