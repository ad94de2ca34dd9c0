"""An ailment's clues, and how high a roll must be to reach one (M1)."""

from typing import Annotated

from pydantic import Field

from rules.library.labels import Label
from rules.values.fields import Schema, Sentence, Whole

MOST_CLUES = 20
DEEPEST_CLUE = 4

_DEPTHS: dict[object, str] = {1: "1: plain to see", 2: "2: a careful look", 3: "3: real skill", 4: "4: a master"}


class Clue(Schema):
    """Words for players, which a diagnosis or a Lore check turns up if it rolls high enough (M1)."""

    depth: Annotated[int, Field(ge=1, le=DEEPEST_CLUE), Whole, Label("Depth", choices=_DEPTHS)]
    text: Annotated[Sentence, Label("Clue", example="The sick all drew water at the mill", typed_as="paragraph")]


def total_to_reach(depth: int) -> int:
    """What a d20 check must come to for a clue of this depth. A pool needs as many hits as the depth."""
    return 5 + 5 * depth
