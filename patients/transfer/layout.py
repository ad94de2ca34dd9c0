"""What an export holds. Characters, events and undo data have the shapes in which they are stored."""

from dataclasses import dataclass
from typing import Literal

from patients.engine.changes import Changes
from patients.engine.documents import Document
from rules.events import Halt
from rules.summary import Summary

FORMAT = "leechbook-campaign"
VERSION = 2  # raise it whenever a stored shape gains a field, so that an older release can say why it refuses


@dataclass(slots=True)
class Moment:
    """The campaign's own fields that a command can change."""

    time: int
    dice_position: int
    settings: Document


@dataclass(slots=True)
class About(Moment):
    name: str
    rules: Literal["standard", "pool", "pf2e"]
    seed: str
    next_number: int
    revision: int
    head: int


@dataclass(slots=True)
class Shelves:
    ailments: dict[int, Document]
    powers: dict[int, Document]


@dataclass(slots=True)
class Step:
    """One entry of the journal."""

    label: str
    continues: bool
    began: int
    ended: int
    halt: Halt | None
    remaining: int
    command: Document
    summary: Summary | list[tuple[str, str]]  # version 1 has its lines in words
    events: list[Document]
    preview: list[int]  # the places among `events` of those that a list shows
    changes: Changes
