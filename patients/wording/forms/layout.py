"""Where an entry's fields stand in its editor, and what a new one starts from.

A field is named by its path: one with a dot, as "ward.bonus", is inside one of the entry's parts. A field that its
layout doesn't place still shows, in the last fold.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from pydantic import BaseModel

from rules.library.catalogue import LibraryEntry
from rules.library.clues import MOST_CLUES, Clue


@dataclass(frozen=True)
class Rows:
    """A list inside an entry, such as its stages. The fields of a row that are not `first` are folded away."""

    name: str
    schema: type[BaseModel]
    noun: str
    rule: str
    most: int
    first: tuple[str, ...]
    is_nothing_without: str = ""  # a row that leaves this field blank is left out


@dataclass(frozen=True)
class Fold:
    """Fields that are seldom wanted. It stays shut until one of them is set."""

    title: str
    paths: tuple[str, ...]
    rows: Rows | None = None


@dataclass(frozen=True)
class Layout:
    name: str
    label: str
    offer: str  # how the New button describes it, in a GM's words
    schema: type[LibraryEntry]
    rule: str  # the anchor of its rules on the Rules page
    first: tuple[str, ...]
    rows: Rows | None = None
    folds: tuple[Fold, ...] = ()
    start: dict[str, Any] = field(default_factory=dict)
    telling_parts: tuple[str, ...] = ()  # a file has these even when they are empty, since they tell its form
    give_verb: str = "Give"  # on the button that puts it into play
    noun: str = "ailment"  # as in `add_ailment`
    shelf: str = "ailments"

    @cached_property
    def all_rows(self) -> list[Rows]:
        lists = [self.rows, *(fold.rows for fold in self.folds)]
        return [rows for rows in lists if rows]

    @cached_property
    def placed(self) -> list[str]:
        """The paths that it names, in its order."""
        paths = list(self.first)
        for fold in self.folds:
            paths += fold.paths
        return paths

    @property
    def is_ailment(self) -> bool:
        return self.noun == "ailment"

    @property
    def plural(self) -> str:
        if self.is_ailment:
            return f"{self.label.lower()}s"
        return self.shelf


# The folds that several forms of ailment have.

CLUES = Rows("clues", Clue, noun="clue", rule="m1", most=MOST_CLUES, first=("depth", "text"), is_nothing_without="text")
MYSTERY = Fold("Clues and false leads", ("mistaken_for",), rows=CLUES)
MORE_OF_A_SAVE = Fold(
    "Magic and more", ("difficulty", "diagnosed_by", "damage_kind", "blocks_healing", "needs", "traits", "reminder")
)
