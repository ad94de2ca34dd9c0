"""Names that look the same, which old releases told apart: D'Arcy and D’Arcy, or a name with an invisible mark."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import Any

from rules.values.names import name_key, plain_case
from rules.values.unseen import without_marks

LONGEST_NAME = 120
# Text that the GM wrote to be read, and that may happen to be a name.
_PROSE = ("notes", "note", "description", "text", "cause", "what")
_CONDITION_LISTS = ("lifted",)
_CONDITION_TABLES = ("conditions", "eased")

Bearer = tuple[int, str]  # a thing's number, and a name that it has or once had


class Respelling:
    """Gives the later of two twins a name of its own, such as "D’Arcy (2)", wherever it stands."""

    def __init__(self) -> None:
        self._new_names: dict[str, str] = {}  # by the old name in plain case

    def part_twins(self, present: Iterable[Bearer], past: Iterable[Bearer]) -> None:
        """Takes the names of one sort of thing, such as characters. One that is there now keeps its name."""
        lookalikes: dict[str, list[Bearer]] = defaultdict(list)
        for bearer in (*sorted(present), *sorted(past)):
            lookalikes[name_key(bearer[1])].append(bearer)
        taken = set(lookalikes)
        for bearers in lookalikes.values():
            first_number, first_name = bearers[0]
            for number, name in bearers:
                if plain_case(name) in self._new_names:
                    continue
                visible = without_marks(name).strip()
                is_twin = number != first_number and plain_case(name) != plain_case(first_name)
                if is_twin or not visible:
                    self._new_names[plain_case(name)] = _free_name(visible or "Nameless", taken)
                elif visible != name:
                    self._new_names[plain_case(name)] = visible

    def applied(self, value: Any, field: str = "") -> Any:
        """A copy of stored JSON, with the new names, and with straight quotation marks in conditions."""
        if isinstance(value, list):
            return [self.applied(item, field) for item in value]
        if isinstance(value, dict):
            if field in _CONDITION_TABLES:
                return {name_key(condition): level for condition, level in value.items()}
            return {name: self.applied(item, name) for name, item in value.items()}
        if not isinstance(value, str) or field in _PROSE:
            return value
        if field in _CONDITION_LISTS:
            return name_key(value)
        if field == "condition" and value == plain_case(value):
            return name_key(value)
        if not self._new_names:
            return value
        return self._new_names.get(plain_case(value), value)


def _free_name(name: str, taken: set[str]) -> str:
    for nth in count(2):
        suffix = f" ({nth})"
        free = name[: LONGEST_NAME - len(suffix)] + suffix
        if name_key(free) not in taken:
            break
    taken.add(name_key(free))
    return free
