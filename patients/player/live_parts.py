"""A page made of named parts, of which a refresh sends only those that have changed.

The page keeps a mark for each part, and sends them when it asks or connects. A part is drawn from its values alone,
so one whose values have the same mark is not even rendered.
"""

from functools import lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple

import msgspec
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

Values = dict[str, Any]

LONGEST_MARKS = 200


class Marks(NamedTuple):
    """Stands for all that a page shows."""

    parts: str
    bookmark: str  # of its journal

    @classmethod
    def sent_with(cls, request: HttpRequest) -> "Marks":
        return cls(request.GET.get("marks", "")[:LONGEST_MARKS], request.GET.get("bookmark", "")[:LONGEST_MARKS])


class Update(NamedTuple):
    html: str  # pieces that swap themselves in; empty if the page lacks nothing
    marks: Marks  # of the page afterwards


class LiveParts:
    """Each part's template is `folder/NAME.html`. A part with no values is empty."""

    def __init__(self, folder: str, parts: dict[str, Values | None]) -> None:
        self.folder = folder
        self.parts = parts
        self.marks = {name: _mark(name, values) for name, values in parts.items()}

    def for_the_page(self, bookmark: str = "") -> dict[str, SafeString]:
        """The HTML of each part, and under "marks" that of the fields which a refresh includes."""
        html = {}
        for name in self.parts:
            html[name] = format_html('<div id="part-{}" class="part">{}</div>', name, self._content(name))
        html["marks"] = _fields(self._marks_with(bookmark))
        return html

    def update(self, had: Marks, bookmark: str = "", new_entries: str = "") -> Update:
        """The parts that a page with these marks lacks, and the HTML of its journal's new entries."""
        marks = self._marks_with(bookmark)
        shown = had.parts.split(".")
        wrapper = '<div id="part-{}" class="part" hx-swap-oob="morph">{}</div>'
        pieces = []
        for name in self.parts:
            if self.marks[name] not in shown:
                pieces.append(format_html(wrapper, name, self._content(name)))
        if not pieces and not new_entries:
            return Update("", marks)
        return Update("".join([*pieces, new_entries, _fields(marks)]), marks)

    def _marks_with(self, bookmark: str) -> Marks:
        return Marks(".".join(self.marks.values()), bookmark)

    def _content(self, name: str) -> str:
        values = self.parts[name]
        if not values:
            return ""
        return render_to_string(f"{self.folder}/{name}.html", values)


def _fields(marks: Marks) -> SafeString:
    return format_html(
        '<div id="marks" hx-swap-oob="true" hidden>'
        '<input type="hidden" name="marks" value="{}"><input type="hidden" name="bookmark" value="{}"></div>',
        marks.parts,
        marks.bookmark,
    )


def rendered_once(template: str, values: Values) -> SafeString:
    """For what every phone at a table shows alike, such as a companion's row. The values must be plain data."""
    return _rendered(template, msgspec.json.encode(values))


@lru_cache(maxsize=2048)
def _rendered(template: str, values: bytes) -> SafeString:
    return render_to_string(template, msgspec.json.decode(values))


def _mark(name: str, values: Values | None) -> str:
    # The hook takes HTML that is already rendered for the string that it is.
    return blake2b(msgspec.json.encode([name, values], enc_hook=str.__str__), digest_size=5).hexdigest()
