"""The ways that a pool ailment travels (X3), however they are written."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

SYNONYMS = {
    "airborne": ("air", "aerial", "aerosol", "droplet", "respiratory", "breath", "cough", "coughing", "sneezing"),
    "waterborne": ("water", "drinking water", "bad water", "dirty water", "foul water", "contaminated water"),
    "body fluids": ("bodily fluids", "fluids", "blood", "saliva"),
    "vermin": ("pests",),
    "rotten food": ("food", "bad food", "rotting food", "spoiled food", "spoilt food", "contaminated food"),
}
USUAL = tuple(SYNONYMS)
CATCHING = ("airborne", "body fluids")
MOST, LONGEST = 20, 120

_BETWEEN = re.compile(r"(?:[,;/&+]|(?<![\w-])(?:and|or)(?![\w-]))(?![^()]*\))")
_LEAD = re.compile(r"^(?:(?:spreads? )?(?:by|via|through) )?(?:the )?")
_REMARK = re.compile(r"\([^()]*\)")


def _stem(text: str) -> str:
    """What “air-borne”, “airbourne” and “air” share."""
    return re.sub(r"(?:bou?rne?|s)$", "", re.sub(r"[\W_]", "", text))


_USUAL_FOR: dict[str, str] = {}  # by the stem of each way to write it
for _usual, _others in SYNONYMS.items():
    _USUAL_FOR |= dict.fromkeys(map(_stem, (_usual, *_others)), _usual)


def _parts(text: str) -> list[tuple[str, str]]:
    """Each vector, with any remark in brackets. Words of the GM's own are kept."""
    text = " ".join(unicodedata.normalize("NFC", text).casefold().split())
    found = []
    for part in filter(None, (written.strip(" .") for written in _BETWEEN.split(text))):
        usual = _USUAL_FOR.get(_stem(_LEAD.sub("", _REMARK.sub("", part))))
        if usual:
            found.append((usual, " ".join(_REMARK.findall(part))))
        else:
            found.append((part, ""))
    return found or [(text, "")]


@lru_cache(maxsize=1024)
def named_in(text: str) -> tuple[str, ...]:
    """“Air/bodily fluids” names airborne and body fluids."""
    return tuple(dict.fromkeys(vector for vector, _ in _parts(text)))


def spelled(text: str) -> str:
    return "/".join(named_in(text))


def each_of(written: Iterable[str]) -> list[str]:
    """Every vector that these texts name, once each."""
    vectors: list[str] = []
    for text in written:
        vectors += named_in(text)
    return list(dict.fromkeys(vectors))


def for_an_entry(written: list[str]) -> list[str]:
    """An entry is checked again whenever it is read, so splitting must not take it past its limit."""
    split: list[str] = []
    for text in written:
        split += [f"{vector} {remark}".strip() for vector, remark in _parts(text)]
    split = list(dict.fromkeys(split))
    if len(split) <= MOST and all(len(vector) <= LONGEST for vector in split):
        return split
    return written


def dice_by_vector(precautions: Mapping[str, int]) -> dict[str, int]:
    """Of two precautions against one vector, the better counts."""
    dice: dict[str, int] = {}
    for text, count in precautions.items():
        for vector in named_in(text):
            dice[vector] = max(count, dice.get(vector, count))
    return dice


def guard(precautions: Mapping[str, int], vector: str) -> int:
    """The dice that precautions add against an exposure."""
    if not precautions:
        return 0
    dice = dice_by_vector(precautions)
    return min(dice.get(way, 0) for way in named_in(vector))


def overlap(first: str, other: str) -> bool:
    return not set(named_in(first)).isdisjoint(named_in(other))


def usable(asked: str | None, own: list[str]) -> list[str]:
    """Those of an exposure's vectors that an ailment travels by. With none of its own, it travels by any."""
    own = each_of(own)
    if not asked:
        return own[:1] or [""]
    return [vector for vector in named_in(asked) if not own or vector in own]


def catching(written: Iterable[str]) -> str | None:
    """The first vector by which carriers pass an ailment on (X5)."""
    return next((vector for vector in each_of(written) if vector in CATCHING), None)


def spread_in_words(written: Iterable[str], spreads: bool | None = None) -> str:
    if spreads is not None:
        if spreads:
            return "Spreads between people."
        return "Doesn't spread between people."
    vector = catching(written)
    if vector:
        return f"Spreads between people ({vector})."
    return "Doesn't spread between people: only airborne and body fluids do."
