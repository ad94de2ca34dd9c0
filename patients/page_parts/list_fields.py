"""Lists and named numbers, typed as people say them."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from patients.page_parts.command_forms import ListField
from rules.values.names import name_key

_NOTHING = ("none", "-", "—")
_DIE = re.compile(r"d[0-9]+")
_DICE = re.compile(r"([0-9]{0,9}) ?(d[0-9]{1,4})")
_NAME_FIRST = re.compile(r"([^0-9]+?)[\s:=(]*([-+]?[0-9]{1,9})\)?")
_NUMBER_FIRST = re.compile(r"([-+]?[0-9]{1,9}) ([^0-9]+)")
_NEXT_PAIR = re.compile(r"(?<=[0-9]) (?:and )?(?=[^\W\d][^0-9,;]*[0-9])| ?\+ ?(?=[0-9]*d[0-9])")


class TypesField(ListField):
    """Types of damage with no numbers, such as "fire, cold and poison"."""

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, dict):
            value = list(value)
        return super().prepare_value(value)

    def clean(self, value: Any) -> list[str]:
        types = _split_at_and(super().clean(value))
        for name in types:
            if re.search(r"[0-9]", name):
                raise forms.ValidationError(f"Leave the number out of “{name[:40]}”: this takes only types.")
        return types


class ValuesField(ListField):
    """Names with numbers, such as "airborne 2, vermin", or dice, such as "3d8, 2d10"."""

    alone = 1  # what a name with no number counts

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        return ", ".join(_written(name, count) for name, count in value.items())

    def clean(self, value: Any) -> dict[str, int]:  # type: ignore[override]
        found: dict[str, int] = {}
        for part in self.parts(super().clean(value)):
            name, number = self._pair(part)
            if name in found and not _DIE.fullmatch(name):
                raise forms.ValidationError(f"“{name[:40]}” is there twice.")
            found[name] = found.get(name, 0) + number
        return found

    def parts(self, typed: list[str]) -> list[str]:
        """Each pair by itself, though the comma between two was left out."""
        pairs = []
        for part in typed:
            pairs += _NEXT_PAIR.split(name_key(part[:200]).replace("−", "-"))
        return pairs

    def _pair(self, part: str) -> tuple[str, int]:
        dice = _DICE.fullmatch(part)
        if dice:
            return dice[2], int(dice[1] or 1)
        pair = _NAME_FIRST.fullmatch(part)
        if pair:
            return pair[1], int(pair[2])
        pair = _NUMBER_FIRST.fullmatch(part)
        if pair:
            return pair[2], int(pair[1])
        if re.search(r"[0-9]", part):
            raise forms.ValidationError(f"“{part[:40]}” is not understood. Put a comma after each entry.")
        return part, self.alone


class DefencesField(ValuesField):
    """Such as "fire 5, physical 3". The rules ask for a number that is missing."""

    alone = 0

    def parts(self, typed: list[str]) -> list[str]:
        return super().parts(_split_at_and(typed))


class NumbersInput(forms.Widget):
    """A small box for each of some fixed names. Its value is the line that a ValuesField reads."""

    def __init__(self, names: Iterable[str]) -> None:
        super().__init__()
        self.names = list(names)
        self.blanks_are_zero = True  # or else they are left out

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> str:
        pairs = []
        for box in self.names:
            number = data.get(f"{name}.{box}")
            if number or self.blanks_are_zero:
                pairs.append(f"{box} {number or 0}")
        return ", ".join(pairs)

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        numbers = dict.fromkeys(self.names, "0" if self.blanks_are_zero else "")
        for pair in (value or "").split(", "):
            box, _, number = pair.partition(" ")
            numbers[box] = number
        boxes = format_html_join(
            "",
            '<label>{}<input type="number" name="{}.{}" value="{}"></label>',
            [(box.capitalize(), name, box, numbers[box]) for box in self.names],
        )
        return format_html('<div id="{}" class="numbers">{}</div>', (attrs or {}).get("id", ""), boxes)


def _written(name: str, count: int) -> str:
    if _DIE.fullmatch(name):
        return f"{count}{name}"
    return f"{name} {count}"


def _split_at_and(parts: list[str]) -> list[str]:
    names = []
    for part in parts:
        names += name_key(part).removeprefix("and ").split(" and ")
    return [name for name in names if name not in _NOTHING]
