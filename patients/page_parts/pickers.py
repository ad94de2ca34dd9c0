"""Choosing from many. A long shelf is searched, and never listed whole. A long list of people is sifted."""

from collections.abc import Callable, Iterable
from heapq import nsmallest
from typing import Any

from django import forms

from patients.wording.forms import presenter_of
from rules.game import Game
from rules.odds import danger
from rules.values.names import name_key

MOST_LISTED = 40
SHELVES = ("ailments", "remedies")

Choices = list[tuple[str, Any]]


class Picker(forms.ChoiceField):
    """Lists the first entries and the chosen one, and takes any. `character/field.html` adds the search box.

    They are in the order of their names, and ailments stand under their kinds, unless `order` gives a key to sort by.
    """

    def __init__(
        self,
        game: Game,
        shelf: str,
        chosen: str | None,
        blank: str = "Choose…",
        likeliest_kinds: tuple[str, ...] = (),
        order: Callable[[Any], Any] | None = None,
        **options: Any,
    ) -> None:
        self.shelf = shelf
        self.entries = {entry.name: entry for entry in _entries(game, shelf)}
        self.is_cut_short = len(self.entries) > MOST_LISTED
        if order:
            listed = nsmallest(MOST_LISTED, self.entries.values(), key=order)
        else:
            listed = _first(self.entries.values(), kinds=likeliest_kinds)
        if chosen in self.entries and self.entries[chosen] not in listed:
            listed.insert(0, self.entries[chosen])
        if self.is_cut_short:
            blank += f" (the first {MOST_LISTED})"
        choices: Choices = _labelled(game, shelf, listed)
        if shelf == "ailments" and not order:
            choices = _under_their_kinds(listed, choices, likeliest_kinds)
        super().__init__(choices=[("", blank), *choices], **options)

    def valid_value(self, value: Any) -> bool:
        return value in self.entries


class PeopleBoxes(forms.CheckboxSelectMultiple):
    """A box to tick for each person. For a long list, `parts/field.html` adds a search box that sifts it."""

    @property
    def is_long(self) -> bool:
        return len(list(self.choices)) > MOST_LISTED


def found(game: Game, shelf: str, typed: str) -> list[tuple[str, str]]:
    """The names and labels of the first entries that hold every typed word. Those that start so come first."""
    wanted = name_key(typed[:100])
    matching = []
    for entry in _entries(game, shelf):
        searched = f"{name_key(entry.name)} {getattr(entry, 'kind', '')}"
        if all(word in searched for word in wanted.split()):
            matching.append(entry)
    return _labelled(game, shelf, _first(matching, wanted))


def _entries(game: Game, shelf: str) -> list[Any]:
    entries: Iterable[Any] = game.library.ailments.values()
    if shelf == "remedies":
        entries = game.remedies.values()
    return [entry for entry in entries if not entry.retired]


def _first(entries: Iterable[Any], start: str = "", kinds: tuple[str, ...] = ()) -> list[Any]:
    def place(entry: Any) -> tuple[bool, int, str]:
        key = entry.name.casefold()
        return not key.startswith(start), _rank(getattr(entry, "kind", ""), kinds), key

    return nsmallest(MOST_LISTED, entries, key=place)


def _rank(kind: str, likeliest: tuple[str, ...]) -> int:
    if kind in likeliest:
        return likeliest.index(kind)
    return len(likeliest)


def _under_their_kinds(ailments: list[Any], choices: Choices, likeliest: tuple[str, ...]) -> Choices:
    by_kind: dict[str, Choices] = {}
    for ailment, choice in zip(ailments, choices, strict=True):
        by_kind.setdefault(ailment.kind.capitalize(), []).append(choice)
    return sorted(by_kind.items(), key=lambda group: (_rank(group[0].lower(), likeliest), group[0]))


def _labelled(game: Game, shelf: str, entries: list[Any]) -> list[tuple[str, str]]:
    """Each entry's name, and its label. An ailment is called deadly just where the Library calls it so."""
    if shelf != "ailments":
        return [(entry.name, entry.name) for entry in entries]
    health = danger.usual_health(game)
    labelled = []
    for ailment in entries:
        is_deadly = danger.level_of(ailment, game, health) == "deadly"
        labelled.append((ailment.name, presenter_of(ailment).in_short(is_deadly)))
    return labelled
