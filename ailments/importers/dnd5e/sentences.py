"""The sentences of a poison's text. Each keeps track of the words that no phrase has explained."""

import re
from collections.abc import Iterator

from ..leftovers import TAKEN
from ..text import WORD
from . import phrases

NOT_INSIDE_A_LABEL = "".join(f"(?<!{word})" for word in phrases.BEFORE_A_RESULT)
# The space after a full stop that is no abbreviation's, or before a label such as "Failure:".
BETWEEN_SENTENCES = re.compile(
    r"(?i)(?:(?<=[.!?])|(?<=[.!?][\"”)]))(?<!\bft\.)(?<!\bcon\.)(?<!\be\.g\.) (?=[a-z])|(?<=ft\.) (?=Hit:)"
    rf"|{NOT_INSIDE_A_LABEL}(?<!Failure or)(?<!on a) (?={phrases.LABEL})"
    r"|(?<=;) (?=on a (?:fail|success)[a-z ]{0,12},)"
)
EFFECTS = (phrases.DAMAGE, phrases.GIVES, phrases.EXHAUSTION)
TIMES = (phrases.LASTS, phrases.NEXT_TURN, phrases.EACH_TURN)
OR = re.compile(r"\bor ")


class Sentence:
    def __init__(self, text: str, opens_paragraph: bool = False) -> None:
        self.text = text
        self.opens_paragraph = opens_paragraph
        self.rest = text  # what is still to be read, with every character in its place
        self.has_more = False  # a part of it was passed over

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return self.blank(pattern.search(self.rest))

    def take_opening(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return self.blank(pattern.match(self.rest))

    def take_all(self, pattern: re.Pattern[str]) -> list[re.Match[str]]:
        found = list(pattern.finditer(self.rest))
        self.rest = pattern.sub(lambda match: TAKEN * len(match[0]), self.rest)
        return found

    def skip_all(self, pattern: re.Pattern[str]) -> None:
        """These words are not to be read as an effect, and are left to the GM."""
        if self.take_all(pattern):
            self.has_more = True

    def pass_over(self, start: int) -> None:
        """Nothing from here on may be read as an effect."""
        self.has_more |= says_something(self.rest[start:])
        self.rest = self.rest[:start]

    def cut_before(self, end: int) -> str:
        """Parts with its beginning, and gives that."""
        beginning = self.text[:end]
        self.text = self.text[end:]
        self.rest = self.rest[end:]
        return beginning

    def stop_at_a_proviso(self) -> bool:
        """Passes over whatever hangs on an "if" or the like. True if that is the whole sentence."""
        self.skip_all(phrases.PROVISO_IN_BRACKETS)
        proviso = phrases.PROVISO.search(self.rest)
        if not proviso:
            return False
        before = self.rest[: proviso.start()]
        start = proviso.start()
        if proviso["governs"] and not phrases.STARTS_A_CLAUSE.search(before):
            # "…is paralyzed if it is Small" hangs on it just as much as "If it is Small, …" does.
            start = max([0, *(found.start() for found in phrases.CLAUSE_BREAK.finditer(before))])
        self.has_more = True
        self.pass_over(start)
        return not WORD.search(before)

    def stop_at_a_success(self) -> None:
        """Passes over a clause that ends in "on a success", since it is not what a failure does."""
        success = phrases.ON_A_SUCCESS.search(self.rest)
        if success:
            breaks = [found.start() for found in phrases.BETWEEN_RESULTS.finditer(self.rest, 0, success.start())]
            self.has_more = True
            self.pass_over(max([0, *breaks]))

    def stop_at_an_unread_lead(self) -> None:
        """Passes over an effect with unknown words before it in its clause: "has a chance to be stunned"."""
        effects: list[re.Match[str]] = []
        unexplained = self.rest
        for pattern in EFFECTS:
            effects += pattern.finditer(self.rest)
        for pattern in (phrases.ABOUT_THE_SAVE, *EFFECTS, *TIMES):
            unexplained = pattern.sub(lambda match: TAKEN * len(match[0]), unexplained)

        earlier = None
        for effect in sorted(effects, key=re.Match.start):
            before = unexplained[: effect.start()]
            if effect[0].lower().startswith("and "):
                before = ""
            lead = WORD.findall(phrases.ANY_CLAUSE_BREAK.split(before)[-1].lower())
            if earlier and OR.search(self.rest, earlier.end(), effect.start() + len("or ")):
                self.pass_over(earlier.start())  # one or the other, and someone must choose
                return
            if not phrases.LEADING_WORDS.issuperset(lead):
                self.has_more = True
                self.pass_over(effect.start())
                return
            earlier = effect

    @property
    def is_about_any_patient(self) -> bool:
        """As "The creature is…" is, and "A target reduced to 0 Hit Points is…" is not."""
        verb = phrases.VERB.search(self.rest)
        subject = self.rest[: verb.start()] if verb else ""
        return not says_something(phrases.LASTS.sub("", subject))

    @property
    def is_left_over(self) -> bool:
        return self.has_more or says_something(self.rest)

    def blank(self, found: re.Match[str] | None) -> re.Match[str] | None:
        if found:
            self.rest = self.rest[: found.start()] + TAKEN * len(found[0]) + self.rest[found.end() :]
        return found


def sentences(paragraphs: list[str]) -> Iterator[Sentence]:
    for paragraph in paragraphs:
        for place, text in enumerate(BETWEEN_SENTENCES.split(paragraph)):
            yield Sentence(text, opens_paragraph=place == 0)


def says_something(text: str) -> bool:
    return not phrases.PLAIN_WORDS.issuperset(WORD.findall(text.lower()))
