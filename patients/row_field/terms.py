"""The shape of a typed line, whatever its words mean.

line   = {word} {amount {word}} ["from" cause]
amount = ["+" | "-" | "="] (dice | number {("+" | "-") number} | number ("/2" | "*2")) ["a"] ["!"]
"""

import re
from dataclasses import dataclass, field

from patients.row_field.vocabulary import DAMAGE_TYPES
from rules.dice.expressions import Expression
from rules.refusal import Refusal, invalid

LONGEST = 400

_PLAIN = str.maketrans("−–—×÷＋", "---*/+")
_PART = r"(?:[0-9]{0,9}d[0-9]{1,9}|[0-9]{1,9})"
_TOKEN = re.compile(
    rf"""(?P<sign>[-+=]?)\ ?(?P<sum>{_PART}(?:\ ?[-+]\ ?{_PART})*)(?P<scale>\ ?[/*x]\ ?[0-9]+)?
        (?![0-9]|[.,][0-9]|\ [0-9])(?P<glued>[^\W\d_]*)
    | (?P<word>!|[^-+=*/!,;:\ 0-9][^+=*/!,;:\ ]*?(?=$|[+=*/!,;:\ ]|-[0-9]))
    | [,;:\ ]""",
    re.IGNORECASE | re.VERBOSE,
)
_FROM = re.compile(r"\bfrom\b", re.IGNORECASE)
_ANOTHER_CHANGE = re.compile(r"[,;] ?[-+=]?[0-9]|\b[0-9]*d[0-9]| [-=] ?[0-9]| \+[0-9]+$", re.IGNORECASE)


@dataclass(slots=True)
class Term:
    """An amount and the words after it. `sign` is "+", "-", "=" or nothing."""

    sign: str
    amount: Expression
    words: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Line:
    opening: list[str]  # the words before any amount
    terms: list[Term]
    cause: str  # whatever follows "from"


def unclear(text: str) -> Refusal:
    return invalid(f"“{text[:40]}” is not understood. Type -7 for damage, or +5 for healing.")


def one_at_a_time() -> Refusal:
    return invalid("Type one change at a time. Two hits add up as -14-5, or -8 slashing -3 fire.")


def tidied(text: str) -> str:
    if len(text) > LONGEST:
        raise invalid(f"This field takes at most {LONGEST} characters.")
    return " ".join(text.split())


def plain(text: str) -> str:
    """With the signs of a keyboard."""
    return text.translate(_PLAIN)


def split(text: str) -> Line:
    head, *cause = (part.strip() for part in _FROM.split(text, maxsplit=1))
    if cause and _ANOTHER_CHANGE.search(cause[0].translate(_PLAIN)):
        raise one_at_a_time()
    line, rest = Line([], [], "".join(cause)), head.translate(_PLAIN)
    words = line.opening
    while rest:
        if not (token := _TOKEN.match(rest)):
            raise unclear(text)
        rest = rest[token.end() :]
        if token["word"]:
            words.append(token["word"])
        elif words and token[0].strip().isdecimal() and _is_a_word(line, words, rest):
            words.append(token[0].strip())  # as in "-7 goblin 2" and "prone for 1 round"
        elif token["sum"]:
            line.terms.append(Term(token["sign"], _amount(token["sign"], token["sum"], token["scale"])))
            words = line.terms[-1].words
            if glued := token["glued"]:
                words.append("ailment" if glued.lower() == "a" else glued)
    if not (line.opening or line.terms):
        raise unclear(text)
    return line


def _is_a_word(line: Line, words: list[str], rest: str) -> bool:
    """Whether a bare number belongs to the words before it. In "8 slashing 3 fire" it starts another part."""
    if words[-1].lower() in ("for", "dc"):
        return True
    following = rest.split()[:1]
    return bool(line.terms) and not (following and following[0].lower().rstrip(",!") in DAMAGE_TYPES)


def _amount(sign: str, written: str, scale: str | None) -> Expression:
    written = written.replace(" ", "").lower()
    if scale:
        return _scaled(written, scale.replace(" ", "").lower())
    if sign == "-" and "d" not in written:
        if "+" in written:
            raise invalid(f"-{written} could be a sum or a difference. Type the total, or add two hits as -14-5.")
        written = written.replace("-", "+")
    try:
        amount = Expression.parse(written)
    except ValueError as error:
        raise invalid(str(error)) from None
    if amount.most < 0:
        raise invalid(f"{written} comes to less than nothing.")
    return amount


def _scaled(written: str, scale: str) -> Expression:
    if not written.isdecimal() or scale[1:] != "2":
        raise invalid("Only a single number can be halved or doubled, as in -22/2 or -7*2.")
    return Expression(plus=int(written) // 2 if scale == "/2" else int(written) * 2)
