"""What the readers of creatures share, in either game."""

from itertools import pairwise
from uuid import uuid4

from rules.values.fields import listed

from .reading import MAX_AILMENTS, Entry, check_count


def give_venom(creature: Entry, ailments: list[Entry]) -> None:
    """Every blow of a foe carries its venom, so only an ailment that its attacks give will do, and only one."""
    carried = [entry for entry in ailments if entry.by_a_blow and not entry.extra]
    if not carried:
        return
    venom, *others = carried
    creature.fields["venom"] = venom.name
    creature.family = venom.family = uuid4().hex
    if others:
        names = listed(entry.name for entry in others)
        creature.notes.append(f"Its blows carry {venom.name}. Give {names} yourself, when such an attack hits.")


def split_at(text: str, starts: list[int]) -> list[str]:
    """The stat blocks that begin at these places, and any text before the first."""
    check_count(len(starts), MAX_AILMENTS, "creatures")
    parts = [text[start:end].strip() for start, end in pairwise([0, *starts, len(text)])]
    return [part for part in parts if part]
