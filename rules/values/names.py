"""When two names are the same, and finding what bears a name."""

import unicodedata
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from rules.values.unseen import as_it_looks

T = TypeVar("T")

_STRAIGHT = str.maketrans("\u2018\u2019\u02bc\u2032\u00b4\u201c\u201d\u201e", "'''''\"\"\"")


def name_key(name: str) -> str:
    """What two names must share to be the same name.

    Letter case, spacing and invisible marks don't count. Nor do curly quotation marks, which phones put in unasked.
    """
    if not name.isascii():
        name = as_it_looks(name).translate(_STRAIGHT)
    return plain_case(name)


def plain_case(text: str) -> str:
    """In lower case, with single spaces."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


class ByName(Generic[T]):
    """Finds a thing by any spelling of its name."""

    def __init__(self, named: Iterable[tuple[str, T]] = ()) -> None:
        self._things = {name_key(name): thing for name, thing in named}

    def add(self, name: str, thing: T) -> None:
        self._things[name_key(name)] = thing

    def remove(self, name: str) -> None:
        del self._things[name_key(name)]

    def get(self, name: str) -> T | None:
        return self._things.get(name_key(name))

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name_key(name) in self._things

    def __iter__(self) -> Iterator[str]:
        """The name keys."""
        return iter(self._things)
