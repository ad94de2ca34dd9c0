"""Something that the GM has prepared for a later time: a note, a command, or both (J2)."""

import textwrap
from typing import Annotated, Any

from pydantic import Field

from rules.time.durations import Length
from rules.values.fields import Amount, Bonus, Name, Schema, Text

Moment = Annotated[int, Field(ge=0, le=10**15)]

_GIST = 40  # characters


class Scheduled(Schema):
    name: Name
    next: Moment
    note: Text = ""
    command: dict[str, Any] | None = None
    every: Length | None = None
    times: Amount | None = None  # in all; with `every` and none, until it is ended
    done: Moment = 0  # how many times it has come
    dc_step: Bonus = 0  # what each repeat of an exposure adds to its DC
    skips_resting: bool = False  # an exposure passes over those who are resting

    @property
    def gist(self) -> str:
        """Its name, and how its note begins."""
        if not self.note:
            return self.name
        return f"{self.name}: {textwrap.shorten(self.note, _GIST, placeholder='…')}"
