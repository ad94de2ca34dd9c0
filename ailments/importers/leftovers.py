"""What a parser doesn't use. It takes the parts that it understands, and everything else is shown to the GM."""

import re
from collections.abc import Iterable

from .reading import MAX_PROSE, Entry
from .text import one_line, shorten

TAKEN = "\0"  # no decoded text holds it
MAX_ASIDE = 400
MOST_LISTED = 30


class Source:
    """Text whose parts keep their places as others are taken."""

    def __init__(self, text: str) -> None:
        self.text = text

    def take(self, start: int, end: int) -> str:
        taken = self.text[start:end]
        self.text = self.text[:start] + TAKEN * len(taken) + self.text[end:]
        return taken.replace(TAKEN, "")

    def field(self, start: int, ends: re.Pattern[str]) -> tuple[str, int]:
        """What is still there of the field that begins at `start`, and where it ends."""
        end = found.start() if (found := ends.search(self.text, start)) else len(self.text)
        return one_line(self.text[start:end].replace(TAKEN, "")).strip(" ,."), end

    def rest(self, start: int = 0, end: int | None = None) -> list[str]:
        return worded(self.text[start:end].split(TAKEN))


def worded(parts: Iterable[str]) -> list[str]:
    """Punctuation alone says nothing."""
    return [one_line(part).strip(" :;,.|") for part in parts if re.search(r"[^\W_]", part)]


def keep(entry: Entry, parts: Iterable[str]) -> None:
    """Words about the ailment. They may hold a rule, which only the GM can tell."""
    if text := " ".join(part if part.endswith(("!", "?", '."')) else f"{part}." for part in worded(parts)):
        entry.fields["description"] = shorten(text, MAX_PROSE)
        entry.notes.append(f"Left over, and kept as its description. Any rule in it is yours to apply: {_cited(text)}")


def set_aside(entry: Entry, parts: Iterable[str]) -> None:
    """Words that may be about something else, such as the creature that a venom belongs to."""
    if cited := [_cited(part, MAX_ASIDE) for part in worded(parts)]:
        entry.notes.append(f"Left over, and not kept: {', '.join(cited)}")


def note(entry: Entry, lead: str, things: Iterable[str]) -> None:
    """Things by name, if there are any."""
    if listed := list(dict.fromkeys(shorten(thing, 120) for thing in things)):
        more = f", and {len(listed) - MOST_LISTED:,} more" if len(listed) > MOST_LISTED else ""
        entry.notes.append(f"{lead}: {', '.join(listed[:MOST_LISTED])}{more}.")


def _cited(text: str, most: int = MAX_PROSE) -> str:
    if len(text) <= most:
        return f"“{text}”"
    return f"“{text[:most]}…” and {len(text) - most:,} more characters"
