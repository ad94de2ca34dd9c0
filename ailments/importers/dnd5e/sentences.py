"""The sentences of a poison's text. Each keeps track of the words that no phrase has explained."""

import re
from collections.abc import Iterator

from ..leftovers import TAKEN
from . import phrases

END = re.compile(
    r"(?i)(?:(?<=[.!?])|(?<=[.!?][\"”)]))(?<!\bft\.)(?<!\bcon\.)(?<!\be\.g\.) (?=[a-z])|(?<=ft\.) (?=Hit:)"
    rf"|(?<!First)(?<!Second)(?<!Third)(?<!Subsequent)(?<!Failure or)(?<!on a) (?={phrases.LABEL})"
)
WORD = re.compile(r"[^\W_]+")


class Sentence:
    def __init__(self, text: str, opens_paragraph: bool) -> None:
        self.text = text
        self.opens_paragraph = opens_paragraph
        self.rest = text  # what is still to be read, with every character in its place
        self.has_more = False  # a part of it was passed over

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return self._blank(pattern.search(self.rest))

    def take_opening(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return self._blank(pattern.match(self.rest))

    def take_all(self, pattern: re.Pattern[str]) -> list[re.Match[str]]:
        found = list(pattern.finditer(self.rest))
        self.rest = pattern.sub(lambda one: TAKEN * len(one[0]), self.rest)
        return found

    def pass_over(self, start: int) -> None:
        """Nothing from here on may be read as an effect."""
        self.has_more |= says_something(self.rest[start:])
        self.rest = self.rest[:start]

    def cut_before(self, end: int) -> str:
        """Parts with its beginning, and gives that."""
        beginning, self.text, self.rest = self.text[:end], self.text[end:], self.rest[end:]
        return beginning

    @property
    def is_left_over(self) -> bool:
        return self.has_more or says_something(self.rest)

    def _blank(self, found: re.Match[str] | None) -> re.Match[str] | None:
        if found:
            self.rest = self.rest[: found.start()] + TAKEN * len(found[0]) + self.rest[found.end() :]
        return found


def sentences(paragraphs: list[str]) -> Iterator[Sentence]:
    for paragraph in paragraphs:
        for place, text in enumerate(END.split(paragraph)):
            yield Sentence(text, opens_paragraph=place == 0)


def says_something(text: str) -> bool:
    return not phrases.PLAIN_WORDS.issuperset(WORD.findall(text.lower()))
