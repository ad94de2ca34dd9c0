"""When two names are the same, and finding what bears a name."""

import unicodedata
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from rules.values.unseen import as_it_looks

T = TypeVar("T")

_STRAIGHT = str.maketrans("\u2018\u2019\u02bc\u2032\u00b4\u201c\u201d\u201e", "'''''\"\"\"")


def spelling_key(name: str) -> str:
    """Ignores case and spacing alone. An older campaign may hold both D'Arcy and its curly twin: this tells which."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def name_key(name: str) -> str:
    """What two names must share to be the same name. Phones and word processors curl quotation marks unasked."""
    return _straight(spelling_key(name))


def _straight(spelling: str) -> str:
    return spelling if spelling.isascii() else spelling.translate(_STRAIGHT)


def _twin_key(spelling: str) -> str:
    """What spellings share that a reader can't tell apart."""
    if spelling.isascii():
        return spelling
    return " ".join(as_it_looks(_straight(spelling)).split())


class ByName(Generic[T]):
    """Finds a thing by any spelling of its name. Of twins, it finds the one that is spelt as asked."""

    def __init__(self, named: Iterable[tuple[str, T]] = ()) -> None:
        self._spelt: dict[str, T] = {}
        self._twins: dict[str, list[str]] = {}  # by twin key, the spellings that differ from it
        for name, thing in named:
            self.add(name, thing)

    def add(self, name: str, thing: T) -> None:
        spelling = spelling_key(name)
        if (key := _twin_key(spelling)) != spelling and spelling not in self._spelt:
            self._twins.setdefault(key, []).append(spelling)
        self._spelt[spelling] = thing

    def remove(self, name: str) -> None:
        spelling = spelling_key(name)
        del self._spelt[spelling]
        if (key := _twin_key(spelling)) != spelling:
            self._twins[key].remove(spelling)

    def spelt(self, name: str) -> T | None:
        return self._spelt.get(spelling_key(name))

    def get(self, name: str) -> T | None:
        spelling = spelling_key(name)
        key = _twin_key(spelling)
        for candidate in (spelling, key, *self._twins.get(key, ())):
            if candidate in self._spelt:
                return self._spelt[candidate]
        return None

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self.get(name) is not None

    def __iter__(self) -> Iterator[str]:
        """The name keys."""
        return map(_straight, self._spelt)
