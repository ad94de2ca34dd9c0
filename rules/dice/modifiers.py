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
    dice: str = ""  # such as "-1d4": a bonus that is rolled when the roll is made

    @property
    def size(self) -> int:
        return self.bonus + self.advantage


def stacked(modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
    """Those that count: of each type the best help and the worst harm, and all that have no type."""
    counted: dict[object, Modifier] = {}
    for place, modifier in enumerate(modifiers):
        if not (modifier.size or modifier.dice):
            continue
        # Modifiers compete for a slot. One with no type has a slot to itself.
        slot: object = place
        if modifier.type:
            slot = (modifier.type, bool(modifier.advantage), modifier.size > 0)
        if slot not in counted or abs(modifier.size) > abs(counted[slot].size):
            counted[slot] = modifier
    return tuple(counted.values())


def total(modifiers: Iterable[Modifier]) -> int:
    """What they add to a pool or a healing, where a level of Advantage is one more (D2)."""
    return sum(modifier.size for modifier in stacked(modifiers))
