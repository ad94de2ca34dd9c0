"""An amount and its words, as a reading takes them apart."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from patients.row_field import terms
from patients.row_field.vocabulary import Kind, Meaning, Vocabulary, Word
from rules.dice.expressions import Expression
from rules.refusal import invalid

ARTICLES = ("a", "an", "the")


class Reading(NamedTuple):
    fields: dict[str, Any]
    says: str
    is_played: bool = True  # the line under the field tries it, and tells the result


@dataclass(slots=True)
class Phrase:
    """One amount, with the words that no reading has taken yet."""

    sign: str
    amount: Expression
    words: list[Word]
    cause: str

    def take(self, kind: Kind, name: str | None = None) -> Meaning | None:
        """Removes the first word of a kind, and any that means the same."""
        meanings = (word.meaning for word in self.words if word.meaning)
        found = next((one for one in meanings if one.kind == kind and name in (None, one.name)), None)
        if found:
            self.words = [word for word in self.words if word.meaning != found]
        return found

    def take_after(self, keyword: str) -> str:
        """Removes a plain word such as "for", and gives what follows it."""
        plain = [word.typed.lower() for word in self.words]
        if keyword not in plain[:-1]:
            return ""
        at = plain.index(keyword)
        self.words, following = self.words[:at], plain[at + 1 :]
        return " ".join(following)

    def take_cause(self, vocabulary: Vocabulary) -> str:
        """The words that are left. One of the game's can be among them only in a name, such as "cure wounds"."""
        typed = " ".join(word.typed for word in self.words)
        for word in self.words:
            if word.meaning and not self._may_be_a_cause(word.meaning):
                raise invalid(f"{_misplaced(word)} If it is the cause, type “from {typed[:40]}”.")
        first = self.words[0] if self.words else None
        if first and (first.typed.isdecimal() or first.typed.lower() == "and"):
            raise terms.one_at_a_time()
        if first and not first.meaning and first.typed.lower() not in ARTICLES and not self.words[1:]:
            vocabulary.doubt(first.typed)
        cause, self.words, self.cause = " from ".join(filter(None, (typed, self.cause))), [], ""
        return cause

    def _may_be_a_cause(self, meaning: Meaning) -> bool:
        in_a_name = meaning.kind in ("type", "ailment") or meaning == Meaning("mark", "wound")
        return meaning.kind in ("direction", "remedy") or (in_a_name and self.is_a_name)

    @property
    def is_a_name(self) -> bool:
        return any(not word.meaning for word in self.words)

    @property
    def typed(self) -> str:
        return " ".join(word.typed for word in self.words)

    def signed(self, what: str) -> int:
        number = self.number()
        if not self.sign:
            raise invalid(f"Type +{number} to raise {what}, -{number} to lower it, or ={number} to set it.")
        return number if self.sign == "+" else -number

    def number(self) -> int:
        if self.amount.dice:
            raise invalid("This takes a number, not dice.")
        return self.amount.plus

    def points(self) -> dict[str, Any]:
        return {"roll": str(self.amount)} if self.amount.dice else {"amount": self.amount.plus}


def caused(fields: dict[str, Any], says: str, cause: str) -> Reading:
    return Reading(fields | {"cause": cause}, f"{says}, from “{cause}”") if cause else Reading(fields, says)


def _misplaced(word: Word) -> str:
    if word.meaning and word.meaning.kind == "elsewhere":
        return word.meaning.name
    return f"“{word.typed}” has no place in this change."
