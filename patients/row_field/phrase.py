"""A typed line as words with meanings, which readers take one by one."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.refusal import Refusal, invalid

# What a word is. Beside each kind is what the word's `name` then holds.
Kind = Literal[
    "amount",  # the number or dice as typed, without the sign
    "duration",  # the length, such as "2 rounds"
    "dc",  # the number
    "mark",  # critical, nonlethal, ailment, wound, bleed, persistent, untyped or no venom
    "direction",  # "-" for damage, "+" for healing
    "healing",  # nothing: it names something that heals, such as Treat Wounds
    "tally",  # the sheet's field
    "condition",  # the condition
    "type",  # the type of damage
    "ailment",  # the library's name for it
    "injury",  # the library's name for it
    "save",  # made, half, none or failed; or nothing, if it doesn't say how the save went
    "everyone",  # nothing
    "not",  # nothing
    "and",  # nothing
    "from",  # nothing
    "filler",  # nothing: it changes no reading, as "hp" doesn't
    "elsewhere",  # what to do instead; after "from" it is only a cause
    "unclear",  # what to do instead, wherever it stands
    "plain",  # it is no word of the game. If it names a foe, their name
]


class Meaning(NamedTuple):
    kind: Kind
    name: str = ""


@dataclass(slots=True, eq=False)
class Word:
    """One word, or several with one meaning, such as "per round". It is `text[start:end]`."""

    typed: str
    start: int
    end: int
    clause: int  # commas and brackets part a line into clauses
    kind: Kind = "plain"
    name: str = ""
    sign: str = ""  # an amount's "+", "-" or "="
    is_cause: bool = False  # it follows "from" or is in quotation marks, so no reader acts on it
    is_used: bool = False

    @property
    def lower(self) -> str:
        return self.typed.lower()


@dataclass(slots=True)
class Phrase:
    text: str
    words: list[Word]

    def unused(self) -> list[Word]:
        return [word for word in self.words if not word.is_used]

    def find(self, kind: Kind, name: str | None = None) -> list[Word]:
        """The words of a kind, and perhaps of one name, that a reader may still take."""
        found = []
        for word in self.unused():
            if word.kind == kind and name in (None, word.name) and not word.is_cause:
                found.append(word)
        return found

    def take(self, kind: Kind, name: str | None = None) -> Word | None:
        """Uses up the first such word and any that says the same, and returns it."""
        found = self.find(kind, name)
        if not found:
            return None
        first = found[0]
        first.is_used = True
        if kind != "amount":
            use(self.find(kind, first.name))
        return first

    def before(self, word: Word) -> Word | None:
        """The word before this one in its clause."""
        return self._beside(word, -1)

    def after(self, word: Word) -> Word | None:
        """The word after this one in its clause."""
        return self._beside(word, +1)

    def _beside(self, word: Word, step: int) -> Word | None:
        place = self.words.index(word) + step
        if 0 <= place < len(self.words) and self.words[place].clause == word.clause:
            return self.words[place]
        return None


def use(words: list[Word]) -> None:
    for word in words:
        word.is_used = True


def is_plain(word: Word | None) -> bool:
    return word is not None and word.kind == "plain" and not word.is_used


class Suggestion(Refusal):
    """A line to confirm or fill in. Enter puts `line` in the field, with `selected` ready to type over."""

    def __init__(self, message: str, line: str, selected: str = "") -> None:
        super().__init__("invalid", message)
        self.line = line
        self.selected = selected


class Slip(Suggestion):
    """A misspelt word. `line` has the word that was `meant` in its place."""

    def __init__(self, message: str, line: str, meant: str) -> None:
        super().__init__(message, line)
        self.meant = meant


def did_you_mean(typed: str, meant: str, line: str, otherwise: str = "") -> Refusal:
    """Queries a near miss and, if it stands in the line in one piece, offers the line put right."""
    refusal = query(typed, f"did you mean “{meant}”? {otherwise}".strip())
    found = re.search(rf"(?<![^\W\d]){re.escape(typed)}(?![^\W\d])", line, re.IGNORECASE)
    if not found:
        return refusal
    return Slip(refusal.message, line[: found.start()] + meant + line[found.end() :], meant)


def query(typed: str, advice: str) -> Refusal:
    """Names what can't be read, and says what to type."""
    return invalid(f"“{typed[:40]}”: {advice}")
