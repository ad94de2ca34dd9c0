"""Whatever adds to a roll or a healing, and the one rule by which it all stacks (F10, R4)."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Modifier:
    """A bonus or levels of Advantage, below 0 if it hinders."""

    source: str
    bonus: int = 0
    advantage: int = 0
    type: str = ""


def stacked(modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
    """Those that count: of each type the best help and the worst harm, and all that have no type."""
    counted: dict[object, Modifier] = {}
    for place, one in enumerate(modifiers):
        if size := one.bonus + one.advantage:
            slot = (one.type, bool(one.advantage), size > 0) if one.type else place
            if slot not in counted or abs(size) > abs(counted[slot].bonus + counted[slot].advantage):
                counted[slot] = one
    return tuple(counted.values())


def total(modifiers: Iterable[Modifier]) -> int:
    """What they add to a pool or a healing, where a level of Advantage is one more (D2)."""
    return sum(one.bonus + one.advantage for one in stacked(modifiers))
