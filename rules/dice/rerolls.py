"""The dice with which a command is run again: with one roll changed (D4), or with one more typed in (D5)."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from rules.dice.expressions import Expression
from rules.dice.source import Need, Roll, Thrown, Whole
from rules.refusal import invalid

Entries = list[Any]  # every face, or one whole roll as a command's `dice` would give it


def groups(roll: Roll) -> list[tuple[int, int]]:
    """Each group's count and sides. A pool may hold more dice than an expression can."""
    found = []
    for group in roll.dice.split("+"):
        count, sides = group.split("d")
        found.append((int(count), int(sides)))
    return found


def fresh_faces(roll: Roll, below: Callable[[int], int]) -> list[int]:
    """New faces for the same dice. `below(n)` draws from 0 to n - 1."""
    return [below(sides) + 1 for sides in _sides_of_each_die(roll)]


def can_reroll(roll: Roll) -> bool:
    try:
        return bool(Expression.parse(roll.dice).dice)
    except ValueError:
        return False


def answer(need: Need, entries: Entries) -> Thrown:
    """What was typed for a roll that a command waits for."""
    roll = Roll(0, need.key, need.kind, [], f"{need.count}d{need.sides}", 0, need.bonus)
    (thrown,) = _as_thrown(_retyped(roll, entries))
    return replace(thrown, asked=True)


def with_roll_replaced(rolls: list[Roll], changed: Roll | None, entries: Entries) -> list[Thrown]:
    """Keeps the other rolls as they fell, since a new result may add or drop rolls and so shift the seed's."""
    thrown: list[Thrown] = []
    for roll in rolls:
        if roll is changed:
            roll = _retyped(roll, entries)
        thrown += _as_thrown(roll)
    return thrown


def _sides_of_each_die(roll: Roll) -> list[int]:
    each = []
    for count, sides in groups(roll):
        each += [sides] * count
    return each


def _retyped(roll: Roll, entries: Entries) -> Roll:
    if isinstance(entries[0], dict):
        whole = entries[0]
        total = whole["hits" if roll.kind == "pool" else "total"]
        return replace(roll, faces=[], total=total, natural=whole.get("natural"))
    dice = _sides_of_each_die(roll)
    if len(entries) != len(dice) or not all(1 <= face <= sides for face, sides in zip(entries, dice, strict=True)):
        raise invalid(f"{roll.dice} can't show {' '.join(map(str, entries))[:40]}.", "dice")
    return replace(roll, faces=entries)


def _as_thrown(roll: Roll) -> Iterator[Thrown]:
    if roll.faces:
        faces = iter(roll.faces)
        for count, sides in groups(roll):
            yield Thrown(roll.key, f"{count}d{sides}", tuple(islice(faces, count)))
    elif roll.kind == "pool":
        yield Thrown(roll.key, roll.dice, whole=Whole(hits=roll.total))
    elif roll.kind == "amount":
        yield Thrown(roll.key, roll.dice, whole=Whole(roll.total - roll.bonus))
    else:  # a check's total is given with its d20s
        yield Thrown(roll.key, roll.dice.partition("+")[0], whole=Whole(roll.total, roll.natural))
