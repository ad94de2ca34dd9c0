"""A list of entries to tick, which searches and never lists more than a screenful or two."""

from dataclasses import dataclass
from typing import Any

from django.http import QueryDict

from ailments.library import search
from rules.commands.carrying import Carrier
from rules.library.catalogue import Entries, LibraryEntry, key_of
from rules.rule_set import RuleSet

MOST_LISTED = 50


@dataclass(frozen=True)
class PickerLine:
    number: int
    entry: LibraryEntry
    is_ticked: bool
    replaces: bool = False  # the library that it would go to has one of its name
    why_not: str = ""  # why that library's rules would refuse it


@dataclass(frozen=True)
class Picker:
    """`own` are the entries that its button takes if none is ticked. With a `carrier`, they go to another library."""

    entries: Entries
    own: Entries
    rules: RuleSet
    carrier: Carrier | None = None
    listed_unasked: Entries | None = None  # if given, the other entries show only in a search

    def context(self, asked: QueryDict) -> dict[str, Any]:
        """What is ticked stays in sight whatever is searched for, and the GM's own come before the rest."""
        query = asked.get("q", "")
        ticked = ticked_in(asked, self.entries)
        searched = self.entries
        if self.listed_unasked is not None and not query.strip():
            searched = self.listed_unasked
        found = [number for number in search.matching(searched, query, self.rules) if number not in ticked]
        found.sort(key=lambda number: number not in self.own)

        lines = [self._line(number, is_ticked=True) for number in ticked]
        for number in found[:MOST_LISTED]:
            line = self._line(number, is_ticked=False)
            # Nobody needs telling that another game's starting entries don't fit this one.
            if number in self.own or not line.why_not:
                lines.append(line)
        has_more = len(found) > MOST_LISTED or len(searched) < len(self.entries)
        return {"query": query, "lines": lines, "has_more": has_more, "own_count": len(self.own)}

    def _line(self, number: int, is_ticked: bool) -> PickerLine:
        entry = self.entries[number]
        if not self.carrier:
            return PickerLine(number, entry, is_ticked)
        replaces = key_of(entry) in self.carrier.in_target
        return PickerLine(number, entry, is_ticked, replaces, self.carrier.why_not(entry))


def ticked_in(asked: QueryDict, entries: Entries) -> Entries:
    numbers = set(asked.getlist("entry"))
    return {number: entry for number, entry in entries.items() if str(number) in numbers}
