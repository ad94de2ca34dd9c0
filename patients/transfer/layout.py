"""What an export holds. Characters, events and undo data have the shapes in which they are stored."""

from dataclasses import dataclass, field

from patients.engine.changes import Changes
from patients.engine.documents import Document
from rules.events import Halt
from rules.past.summary import Summary
from rules.settings import Settings
from rules.underway import Underway
from rules.values.limits import Number, Tally, Time

FORMAT = "leechbook-campaign"
VERSION = 3  # raise it in a release whose stored shapes gain a field, so that an older one can say why it refuses


Shelves = dict[str, dict[Number, Document]]  # an older export lacks the newer shelves


@dataclass(slots=True, kw_only=True)
class Moment:
    """The campaign's own fields that a command can change.

    Each has the same name on `Campaign` and, but for the dice's position, on `Game`. A new one needs a default.
    """

    time: Time
    dice_position: Tally
    settings: Settings
    underway: Underway = field(default_factory=Underway)


@dataclass(slots=True, kw_only=True)
class About(Moment):
    name: str
    rules: str
    seed: str
    next_number: Number
    revision: Tally
    head: Number


@dataclass(slots=True)
class Step:
    """One entry of the journal."""

    label: str
    continues: bool
    began: Time
    ended: Time
    halt: Halt | None
    remaining: Time
    command: Document
    summary: Summary
    events: list[Document]
    preview: list[Tally]  # the places among `events` of those that a list shows
    changes: Changes


@dataclass(slots=True)
class ExportedNote:
    """One of the GM's notes, or the title of a chapter."""

    after: Tally
    starts_chapter: bool
    text: str


@dataclass(slots=True)
class ExportedPortrait:
    character: Number
    picture: str  # in base 64
