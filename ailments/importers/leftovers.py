"""What a parser doesn't use. It takes the parts that it understands, and everything else is shown to the GM."""

import re
from collections.abc import Iterable

from .reading import MAX_PROSE, Entry
from .text import WORD, one_line, shorten

TAKEN = "\0"  # no decoded text holds it
MAX_ASIDE = 400
MAX_REMINDER = 10_000
MOST_LISTED = 30
NOT_KEPT = "Left over, and not kept"
SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bft\.) (?=[A-Z])")
# Words that a rule has, and a description of the looks or the taste has not.
RULE_WORDS = re.compile(
    r"(?i)\b(?:DC|saves?|saving throws?|checks?|damage|hit points?|HP|penalty|bonus|conditions?|stages?|immune|immunity"
    r"|can't|cannot|until|unless|reduced?s?|(?:dis)?advantage|exhaustion|counteract\w*|dies|wakes?|\d*d\d+"
    r"|\d+ (?:round|minute|hour|day|week)s?)\b"
)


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
        end = len(self.text)
        found = ends.search(self.text, start)
        if found:
            end = found.start()
        return one_line(self.text[start:end].replace(TAKEN, "")).strip(" ,."), end

    def rest(self, start: int = 0, end: int | None = None) -> list[str]:
        return worded(self.text[start:end].split(TAKEN))


def worded(parts: Iterable[str]) -> list[str]:
    """The parts that have words. Punctuation alone says nothing."""
    return [one_line(part).strip(" :;,.|") for part in parts if WORD.search(part)]


def sounds_like_a_rule(sentence: str) -> bool:
    return bool(RULE_WORDS.search(sentence))


def keep(entry: Entry, parts: Iterable[str]) -> None:
    """Words about the ailment become its description, and those of its sentences that state a rule its reminder."""
    text = describe(entry, parts)
    remind(entry, filter(sounds_like_a_rule, SENTENCE_END.split(text)))


def describe(entry: Entry, parts: Iterable[str]) -> str:
    text = _as_sentences(parts)
    if text:
        entry.fields["description"] = shorten(text, MAX_PROSE)
        entry.notes.append(f"Left over, and kept as its description: {_cited(text)}")
    return text


def remind(entry: Entry, rules: Iterable[str]) -> None:
    """Rules that Leechbook doesn't run. The GM is shown them in play."""
    text = _as_sentences([entry.fields.get("reminder", ""), *rules])
    if text:
        entry.fields["reminder"] = shorten(text, MAX_REMINDER)


def set_aside(entry: Entry, parts: Iterable[str]) -> None:
    """Words that may be about something else, such as the creature that a venom belongs to."""
    entry.notes += not_kept(parts)


def not_kept(parts: Iterable[str]) -> list[str]:
    """The note that quotes these parts, if they say anything."""
    cited = [_cited(part, MAX_ASIDE) for part in worded(parts)]
    if not cited:
        return []
    return [f"{NOT_KEPT}: {some_of(cited)}"]


def note(entry: Entry, lead: str, things: Iterable[str]) -> None:
    """Things by name, if there are any."""
    names = list(dict.fromkeys(shorten(thing, 120) for thing in things))
    if names:
        entry.notes.append(f"{lead}: {some_of(names)}.")


def some_of(things: list[str]) -> str:
    text = ", ".join(things[:MOST_LISTED])
    if len(things) > MOST_LISTED:
        text += f", and {len(things) - MOST_LISTED:,} more"
    return text


def _as_sentences(parts: Iterable[str]) -> str:
    sentences = []
    for part in worded(parts):
        if not part.endswith(("!", "?", '."')):
            part += "."
        sentences.append(part)
    return " ".join(sentences)


def _cited(text: str, most: int = MAX_PROSE) -> str:
    if len(text) <= most:
        return f"“{text}”"
    return f"“{text[:most]}…” and {len(text) - most:,} more characters"
