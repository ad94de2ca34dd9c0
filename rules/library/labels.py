"""What a field of a library entry says about itself.

The editors, the Import page's corrections and Copy as text are all built from these, so a new field needs no change
to any page. Its control follows from its type: a box to tick, a choice, a number, a list, conditions or text.
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from pydantic.fields import FieldInfo

# What a rule set must have for a field to be of any use in it.
Feature = Literal["d20", "no_d20", "pools", "advantage", "two_kinds_of_damage"]

# Ways of typing a value that its type alone doesn't tell. `ailments/library/notations.py` reads them.
TypedAs = Literal[
    "damage",  # "2d6 fire", which also fills `damage_type` and, if there is such a field, `parts`
    "persistent",  # "bleed 1d6, 2d4 fire"
    "lengths",  # "blinded 1 minute"
    "lowers",  # "frightened 1, blinded"
    "counts",  # "3 marsh lily, 1 spirits"
    "equipment",  # "healer's tools, a relic"
    "successes",  # a number, or "never"
    "ailment",  # the name of an ailment in the library, or a list of them
    "paragraph",  # text that wants a wide box
]


@dataclass(frozen=True, eq=False)
class Label:
    """Goes last in a field's `Annotated`. In `title` and `help`, "{rank}" is the game's word for a spell's rank."""

    title: str
    help: str = ""
    _: KW_ONLY
    example: str = ""  # shown in the empty box, after "e.g."
    blank: str = ""  # what leaving it empty means, such as "no limit"; the words may be typed as well
    takes_none: bool = False  # typing "none" differs from leaving it empty, as where a blank means "the same"
    choices: Mapping[object, str] = field(default_factory=dict)  # words for values that aren't plain by themselves
    typed_as: TypedAs | None = None
    only_with: Feature | None = None


def label_of(name: str, declared: FieldInfo) -> Label:
    """A field's own label or, if it has none, one made from its title or its name."""
    for note in reversed(declared.metadata):
        if isinstance(note, Label):
            return note
    title = declared.title or name.replace("_", " ").capitalize()
    return Label(title, declared.description or "")
