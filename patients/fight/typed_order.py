"""Reading a fight's order as a GM types it: "Mira 18, goblins 15, Bram 9"."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from rules.refusal import invalid
from rules.values.names import name_key

LONGEST = 8_000
_TOKENS = re.compile(
    r"""(?P<rank>(?<!\S)\d{1,3}[.)](?=\s+[^\W\d]))
      | ["“](?P<quoted>[^"“”]+)["”]
      | (?P<gap>[,;\n|/>→，、]|->|\.(?=\s|$)|\bthen\b)
      | (?P<number>(?:(?<!\w)[-−])?\d+(?:\.\d+|(?:\s?\+\s?\d+)+)?(?![^\W\d]))
      | (?P<word>(?![.\-–—])[^\s\d,;|/>→，、:=()\[\]@"“”]+(?<![.\-–—])|\d+[^\W\d]+)""",
    re.VERBOSE | re.IGNORECASE,
)
_AND = ("and", "&", "+")


@dataclass(slots=True)
class Typed:
    name: str
    initiative: float | None = None  # a fraction breaks a tie


class _Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


def read(line: str, known: Iterable[str]) -> list[Typed]:
    """In the order typed. A known name stays whole, even with a number or a comma in it."""
    if len(line) > LONGEST:
        raise invalid(f"The order can be at most {LONGEST:,} characters long.", "order")
    names = {name_key(name) for name in known}
    tokens = _runs(line, _tokens(line, names))
    parts = [list(part) for is_gap, part in groupby(tokens, lambda one: one.kind == "gap") if not is_gap]
    numbers_lead = bool(parts) and all(part[0].kind == "number" for part in parts) and parts[0][-1].kind != "number"
    found: list[Typed] = []
    for part in parts:
        is_known = len(part) == 2 and name_key(part[1].text) in names
        leads = part[0].kind == "number" and (numbers_lead or is_known)
        for name, number in _numbers_first(part) if leads else _names_first(part, names):
            if name:
                found += [Typed(one, _value(number)) for one in _several(name, names)]
            elif found and found[-1].initiative is None:
                found[-1].initiative = _value(number)
            else:
                raise invalid(f"Whose initiative is {number}? Put a name beside it.", "order")
    return found


def written(name: str, initiative: float | None) -> str:
    """What `read` takes back as the same."""
    is_plain = re.fullmatch(r"[^\W\d]+(?:[ '’-][^\W\d]+)*", name) and not re.search(r"(?i)\b(then|and)\b", name)
    shown = name if is_plain or re.search('["“”]', name) else f'"{name}"'
    return shown if initiative is None else f"{shown} {initiative:g}"


def _tokens(line: str, names: set[str]) -> Iterator[_Token]:
    found = _scan(line)
    awkward = {spelt for name in names if len(spelt := _spelt(_scan(name))) > 1 and not name.replace(" ", "").isalpha()}
    sizes, at = sorted({len(spelt) for spelt in awkward}, reverse=True), 0
    while at < len(found):
        size = next((size for size in sizes if _spelt(found[at : at + size]) in awkward), 0)
        start, end = found[at].start, found[at : at + (size or 1)][-1].end
        # A name may close with a bracket or a full stop, which no token holds.
        end = next((to for to in (end, end + 1) if name_key(line[start:to]) in names), 0) if size else 0
        yield _Token("word", line[start:end], start, end) if end else found[at]
        at += size if end else 1


def _scan(line: str) -> list[_Token]:
    found = [_Token(it.lastgroup or "", it[it.lastgroup or 0], *it.span()) for it in _TOKENS.finditer(line)]
    if found and found[0].kind == "rank" and found[0].text[:-1] == "1":  # 1. Mira 2. Bram
        return [one._replace(kind="gap") if one.kind == "rank" else one for one in found]
    return [one._replace(kind="number", text=one.text[:-1]) if one.kind == "rank" else one for one in found]


def _spelt(tokens: list[_Token]) -> tuple[str, ...]:
    return tuple(name_key(one.text) for one in tokens)


def _runs(line: str, tokens: Iterable[_Token]) -> Iterator[_Token]:
    """Words in a row are one name."""
    for kind, same in groupby(tokens, lambda one: one.kind):
        run = list(same)
        if kind == "word":
            text = line[run[0].start : run[-1].end]
            yield run[0]._replace(text=text + ")" * (text.count("(") - text.count(")")))
        else:
            yield from run


def _names_first(part: list[_Token], names: set[str]) -> Iterator[tuple[str, str]]:
    """Of the numbers after a bare name the last is its initiative, as in "goblin 2 15"."""
    held: list[str] = []
    is_named = False
    for token, following in zip(part, [*part[1:], None], strict=True):
        is_last = not following or following.kind != "number"
        if token.kind != "number":
            held.append(token.text)
            is_named = True
        elif (is_named and (is_last or name_key(" ".join(held)) in names)) or not following:
            yield " ".join(held), token.text
            held, is_named = [], False
        else:
            held.append(token.text)
    if held:
        yield " ".join(held), ""


def _numbers_first(part: list[_Token]) -> Iterator[tuple[str, str]]:
    number, held = part[0].text, list[str]()
    for token, following in zip(part[1:], [*part[2:], None], strict=False):
        if token.kind == "number" and held and following and following.kind != "number":
            yield " ".join(held), number
            number, held = token.text, []
        else:
            held.append(token.text)
    yield " ".join(held), number


def _several(name: str, names: set[str]) -> list[str]:
    """Characters named together share a number: "Mira and Bram 12". A bare name is never cut up without an "and"."""
    words = name.split()
    if len(words) > 1 and words[0].casefold() in _AND:
        words = words[1:]
    if name_key(whole := " ".join(words)) in names:
        return [whole]
    joined = [" ".join(part) for is_and, part in groupby(words, lambda word: word.casefold() in _AND) if not is_and]
    if any(name_key(one) in names for one in joined):
        return joined
    found, held = [], []
    for word in words:
        held.append(word)
        if name_key(" ".join(held)) in names:
            found.append(" ".join(held))
            held = []
    return [whole] if held else found


def _value(number: str) -> float | None:
    if not number:
        return None
    value = sum(float(term) for term in number.replace("−", "-").split("+"))
    if abs(value) > 999:
        raise invalid(f"{number[:20]} is too much for an initiative: the most is 999.", "order")
    return value
