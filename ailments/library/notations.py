"""How each kind of value in a library entry is written on one line, and read back as people type it.

A notation only finds the shape of what was typed. The entry's schema judges the values.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from django.core.exceptions import ValidationError

from patients.page_parts.list_fields import ValuesField
from rules.library.remedies import ALL_OF_IT
from rules.values.condition_names import OTHER_SPELLINGS, VALUED
from rules.values.fields import KITS
from rules.values.names import name_key

NOTHING = frozenset({"none", "no", "nothing", "n/a", "-", "\u2013", "—"})

_LONGEST_PART = 200  # the patterns below see no more of an item, which keeps them quick on any input
_ITEM = re.compile(r'\s*"([^"]*)"\s*(?=[,;\n]|$)|([^,;\n]+)')
_AND = re.compile(r"\b(?:and|plus)\b|&", re.IGNORECASE)
_WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")
_DICE = re.compile(r"(?<![^\s:])(?:[0-9]*d)?[0-9]+(?:\s*[+-]\s*(?:[0-9]*d)?[0-9]+)*(?![^\s:])")
_BETWEEN_DAMAGES = re.compile(r"[,;&]|\b(?:and|plus)\b|(?<=[a-z]{2}) ?\+")
_DAMAGE_TYPE = re.compile(r"(?:[^\W\d]{2}(?:[^\W\d]|[ -])*)?")
_NAME_AND_LENGTH = re.compile(r"(?P<name>\D+?):? (?:for )?(?P<length>(?:d?[0-9]|an? |one ).*)", re.IGNORECASE)
_COUNT_FIRST = re.compile(r"(?P<count>[0-9]{1,9}) ?[x×]? (?P<name>.+)")
_COUNT_LAST = re.compile(r"(?P<name>.+?):? [x×]? ?(?P<count>[0-9]{1,9})")


class Notation:
    """Plain text, which is kept as it is. `read` is never given a blank, and raises ValidationError."""

    def write(self, value: Any) -> str:
        return str(value)

    def read(self, text: str) -> Any:
        return text


class Number(Notation):
    def read(self, text: str) -> Any:
        if _WHOLE_NUMBER.fullmatch(text):
            return int(text)
        return text


class Successes(Number):
    """How many saves end a case. None, for no number at all, is "never"."""

    def write(self, value: Any) -> str:
        if value is None:
            return "never"
        return str(value)

    def read(self, text: str) -> Any:
        if name_key(text) in {"never", *NOTHING}:
            return None
        return super().read(text)


class Choice(Notation):
    """One of some fixed values. It is read from the value itself, or from the words for it."""

    def __init__(self, words: Mapping[Any, str]) -> None:
        self.words = words

    def read(self, text: str) -> Any:
        typed = name_key(text)
        for value, words in self.words.items():
            if typed in (name_key(str(value)), name_key(words)):
                return value
        return text


class Items(Notation):
    """A list, between commas or semicolons. An item that has a comma of its own stands in quotes."""

    def write(self, value: Any) -> str:
        return ", ".join(_quoted(str(item)) for item in value)

    def read(self, text: str) -> Any:
        return _items(text)


class Words(Items):
    """A list of single terms, which may also be joined by "and": "fire, cold and poison"."""

    def read(self, text: str) -> Any:
        return _items(_AND.sub(",", text))


class Kinds(Items):
    """Kinds of ailment: "poisons and diseases"."""

    def read(self, text: str) -> Any:
        kinds = _items(re.sub(r"\b(?:and|or)\b|/", ",", text.lower()))
        return [kind.removesuffix("s") for kind in kinds]


class Equipment(Items):
    """Things, with the kits that the rules know under their everyday names."""

    def write(self, value: Any) -> str:
        return super().write([KITS.get(thing, thing) for thing in map(str, value)])

    def read(self, text: str) -> Any:
        kits_by_words = {words: kit for kit, words in KITS.items()}
        return [kits_by_words.get(thing, thing) for thing in _items(text)]


class Conditions(Notation):
    """Conditions, with a value where they have one: "sickened 2, prone"."""

    def write(self, value: Any) -> str:
        written = []
        for name, level in value.items():
            if level is None or (level == 1 and name not in VALUED):
                written.append(name)
            else:
                written.append(f"{name} {level}")
        return ", ".join(written)

    def read(self, text: str) -> Any:
        levels = _named_numbers(text, alone=1)
        return {_condition(name): level for name, level in levels.items()}


class Lowers(Notation):
    """Conditions with the levels that they lose. A name alone loses them all."""

    def write(self, value: Any) -> str:
        written = []
        for name, levels in value.items():
            words = name.replace("_", " ")
            if levels != ALL_OF_IT:
                words += f" {levels}"
            written.append(words)
        return ", ".join(written)

    def read(self, text: str) -> Any:
        levels = _named_numbers(text, alone=ALL_OF_IT)
        return {_condition(name).replace("wound penalties", "wound_penalties"): by for name, by in levels.items()}


class NamedNumbers(Notation):
    """Names with numbers, such as "fire 5, cold" or "con 4, wis -1". A name alone has 0."""

    def write(self, value: Any) -> str:
        if isinstance(value, list):
            return ", ".join(map(str, value))
        return ", ".join(f"{name} {number or ''}".strip() for name, number in value.items())

    def read(self, text: str) -> Any:
        return _named_numbers(text, alone=0)


class Counts(Notation):
    """So many of each thing, whose letter case is kept: "3 Marsh Lily, spirits 2, salt"."""

    def write(self, value: Any) -> str:
        return ", ".join(_quoted(f"{count} {name}") for name, count in value.items())

    def read(self, text: str) -> Any:
        counts: dict[str, int] = {}
        for item in _items(text):
            name, count = item, 1
            found = _COUNT_FIRST.fullmatch(item[:_LONGEST_PART]) or _COUNT_LAST.fullmatch(item[:_LONGEST_PART])
            if found:
                name, count = found["name"], int(found["count"])
            if name in counts:
                raise ValidationError(f"“{name[:40]}” is there twice.")
            counts[name] = count
        return counts


class Lengths(Notation):
    """Conditions with how long each lasts: "blinded 1 minute, deafened for 1d4 rounds"."""

    def write(self, value: Any) -> str:
        return ", ".join(f"{name} {length}" for name, length in value.items())

    def read(self, text: str) -> Any:
        lengths = {}
        for item in _items(text):
            found = _NAME_AND_LENGTH.fullmatch(item[:_LONGEST_PART])
            if not found:
                raise ValidationError(f"Write “{item[:40]}” like blinded 1 minute.")
            lengths[_condition(found["name"])] = found["length"]
        return lengths


class Persistent(Notation):
    """Types of damage with their dice, in either order: "bleed 1d6, 2d4 fire". Dice alone are a bleed."""

    def write(self, value: Any) -> str:
        return ", ".join(f"{damage_type} {dice}" for damage_type, dice in value.items())

    def read(self, text: str) -> Any:
        dice_by_type = {}
        for item in _items(_AND.sub(",", text.lower())):
            dice, damage_type = _dice_and_rest(item)
            if not dice:
                raise ValidationError(f"“{item[:40]}” has no dice. Write it like bleed 1d6.")
            damage_type = damage_type.replace("persistent", "").strip()
            dice_by_type[damage_type or "bleed"] = dice
        return dice_by_type


class Damage(Notation):
    """Dice and their type, "2d6 fire", or several such parts. Its value holds `damage`, `damage_type` and `parts`."""

    def __init__(self, takes_parts: bool) -> None:
        self.takes_parts = takes_parts

    def write(self, value: Any) -> str:
        parts = value.get("parts")
        if parts:
            return ", ".join(f"{dice} {damage_type}" for damage_type, dice in parts.items())
        return f"{value.get('damage', '')} {value.get('damage_type', '')}".strip()

    def read(self, text: str) -> Any:
        parts = self._parts(text.lower())
        if len(parts) > 1:
            return self._of_several_types(parts)
        fields = {}
        for damage_type, dice in parts.items():
            fields["damage"] = dice
            if damage_type:
                fields["damage_type"] = damage_type
        return fields

    def _parts(self, text: str) -> dict[str, str]:
        """The dice by their type, which is "" where none is named."""
        if "persistent" in text:
            raise ValidationError("This is damage dealt once, so it can't be persistent.")
        parts: dict[str, str] = {}
        for part in _stripped(_BETWEEN_DAMAGES.split(text)):
            dice, damage_type = _dice_and_rest(part)
            if not dice or not _DAMAGE_TYPE.fullmatch(damage_type):
                # Left whole, for the rules to refuse in their own words.
                dice, damage_type = part, ""
            if damage_type in parts:
                dice = f"{parts[damage_type]}+{dice}"
            parts[damage_type] = dice
        return parts

    def _of_several_types(self, parts: dict[str, str]) -> dict[str, Any]:
        if not self.takes_parts:
            raise ValidationError("This can have one type of damage.")
        if "" in parts:
            raise ValidationError("Give each part its type, like 2d6 poison, 1d4 acid.")
        return {"damage": "+".join(parts.values()), "parts": parts}


def _items(text: str) -> list[str]:
    return _stripped(quoted or plain for quoted, plain in _ITEM.findall(text))


def _stripped(parts: Iterable[str]) -> list[str]:
    return [part.strip() for part in parts if part.strip()]


def _quoted(item: str) -> str:
    if "," in item or ";" in item:
        return f'"{item}"'
    return item


def _named_numbers(text: str, alone: int) -> dict[str, int]:
    """Read as a character's sheet reads them. `alone` is the number of a name that has none."""
    reader = ValuesField(required=False)
    reader.alone = alone
    return reader.clean(_AND.sub(",", text))


def _condition(name: str) -> str:
    """The rules' own spelling of "flat footed" or "blind"."""
    run_together = re.sub("[- ]", "", name.lower())
    return OTHER_SPELLINGS.get(run_together, name)


def _dice_and_rest(text: str) -> tuple[str, str]:
    """The first dice in the text, or "", and the words around them less the word "damage"."""
    found = _DICE.search(text[:_LONGEST_PART])
    if not found:
        return "", text
    rest = f"{text[: found.start()]} {text[found.end() :]}"
    rest = re.sub(r"\bdamage\b|:", " ", rest)
    return found[0], " ".join(rest.split())
