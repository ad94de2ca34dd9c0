"""Cutting a fight's line into names, numbers, and the details of foes."""

import re
from collections.abc import Collection
from typing import NamedTuple

from patients.row_field import names

_DICE = r"\d{0,3}d\d{1,4}(?:[ ]?[-+][ ]?\d{1,4})?"
_AMOUNT = rf"(?:{_DICE}|\d{{1,9}})"
_HP = r"(?:hp|health|hit[ ]points)"
_SAVES = (
    "str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?"
    "|fort(?:itude)?|ref(?:lex)?|will"
)
# At each place in the line, the first of these that fits is the token.
_TOKEN = re.compile(
    rf"""(?P<rank>(?<!\S)\d{{1,3}}[.)](?=\s+[^\W\d]))
      | ["“](?P<quoted>[^"“”]+)["”]
      | (?P<either_health>\b(?:3[1-9]|[4-9]\d|\d{{3,9}})[ ]{_HP}[ ]\d{{1,2}}\b)
      | (?P<health>\b{_HP}[:= ]{{0,2}}{_AMOUNT}\b(?:[ ]?\({_DICE}\))?
          | \b{_AMOUNT}{_HP}\b | \b{_AMOUNT}[ ]{_HP}\b(?![:= ]{{1,2}}\d)
          | \b(?=\d){_DICE}\b)
      | (?P<times>(?:\bx|[×*])[ ]?\d{{1,9}}\b)
      | (?P<times_first>\b\d{{1,9}}(?:x\b|×|[ ][x×](?=[ ][^\W\d])))
      | (?P<save>\b(?:{_SAVES})(?:[ ]save)?:?[ ]?[-+−–][ ]?\d{{1,3}}\b)
      | (?P<hidden>\(hidden\)|\bhidden(?=\s*(?:$|[,;)\d])))
      | (?P<skipped>\b(?:init|initiative|each)\b)
      | (?P<armour>\bac[: ]{{0,2}}\d+)
      | (?P<gap>[,;\n|/>→，、]|->|\.(?=\s|$)|\bthen\b)
      | (?P<range>\b\d+[-–]\d+\b)
      | (?P<bonus>(?<![\w+])\+\d+\b|(?<=\d[ ]\()[-−–]\d+(?=\)))
      | (?P<number>(?:(?<![\w–—])[-−–—])?\d+(?:\.\d+|(?:\s?\+\s?\d+)+)?(?![^\W\d]))
      | (?P<word>(?![.\-–—])[^\s\d,;|/>→，、:=()\[\]@"“”×*]+(?<![.\-–—])|\d+[^\W\d]+)""",
    re.VERBOSE | re.IGNORECASE,
)
_COUNTS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_FIRST_AMOUNT = re.compile(_AMOUNT, re.IGNORECASE)


class Token(NamedTuple):
    kind: str  # a group of the pattern above, or "name" for words in a row
    text: str
    start: int
    end: int


def of_line(line: str, known: Collection[str]) -> list[Token]:
    """A known name stays whole, even with a number or a comma in it."""
    tokens = _with_names_whole(line, _scan(line), known)
    return _with_counts_spelt_out(_with_words_joined(line, tokens), known)


def _with_counts_spelt_out(tokens: list[Token], known: Collection[str]) -> list[Token]:
    """Reads "four ghouls" as "4x ghouls". "Three Fingers", with its capital, is somebody's name.

    "A spider" is just "spider".
    """
    read = []
    for token in tokens:
        first, _, rest = token.text.partition(" ")
        is_a_count = token.kind == "name" and first.lower() in ("a", "an", *_COUNTS) and rest.islower()
        if is_a_count and not names.same(token.text, list(known)):
            middle = token.start + len(first)
            if first.lower() in _COUNTS:
                read.append(Token("times_first", f"{_COUNTS.index(first.lower()) + 2}x", token.start, middle))
            token = Token("name", rest, middle + 1, token.end)
        read.append(token)
    return read


def amount_in(token: Token) -> str:
    """The number or dice of a detail: "20" in "hp20"."""
    found = _FIRST_AMOUNT.search(token.text)
    assert found
    return found[0].replace(" ", "").lower()


def _scan(line: str) -> list[Token]:
    tokens = []
    is_a_numbered_list = re.match(r"\s*1[.)]\s", line)  # 1. Mira 2. Bram
    for found in _TOKEN.finditer(line):
        kind = found.lastgroup or ""
        text = found[kind]
        if kind == "rank" and is_a_numbered_list:
            kind = "gap"
        elif kind == "rank":
            kind, text = "number", text[:-1]
        tokens.append(Token(kind, text, *found.span()))
    return tokens


def _spelling(tokens: list[Token]) -> tuple[str, ...]:
    return tuple(names.key(token.text) for token in tokens)


def _with_names_whole(line: str, tokens: list[Token], known: Collection[str]) -> list[Token]:
    # Only a name that isn't plain words could be cut apart.
    awkward = {}
    for name in known:
        pieces = _scan(name)
        if any(piece.kind != "word" for piece in pieces) or not name.replace(" ", "").isalpha():
            awkward[_spelling(pieces)] = name
    sizes = sorted({len(spelling) for spelling in awkward if spelling}, reverse=True)

    joined = []
    place = 0
    while place < len(tokens):
        token, size = tokens[place], 1
        for length in sizes:
            run = tokens[place : place + length]
            if _spelling(run) not in awkward:
                continue
            end = _end_of(awkward[_spelling(run)], line, run)
            if end:
                token, size = Token("word", line[token.start : end], token.start, end), length
                break
        joined.append(token)
        place += size
    return joined


def _end_of(name: str, line: str, run: list[Token]) -> int | None:
    """Where the name ends, if the run spells it with its own marks. "Guard: 1" is not Guard 1."""
    marks = re.sub(r"[\w\s'’]", "", name)
    # It may close with a bracket or a full stop, which no token holds.
    for end in (run[-1].end, run[-1].end + 1):
        if re.sub(r"[\w\s'’]", "", line[run[0].start : end]) == marks:
            return end
    return None


def _with_words_joined(line: str, tokens: list[Token]) -> list[Token]:
    joined: list[Token] = []
    for token in tokens:
        if token.kind == "word" and joined and joined[-1].kind == "name":
            start = joined.pop().start
            text = line[start : token.end]
            unclosed = text.count("(") - text.count(")")
            joined.append(Token("name", text + ")" * unclosed, start, token.end))
        elif token.kind == "word":
            joined.append(token._replace(kind="name"))
        else:
            joined.append(token)
    return [token for token in joined if token.kind != "skipped"]
