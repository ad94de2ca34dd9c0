"""Events of the clock, the fight, the journey and the cast."""

from dataclasses import dataclass, field
from typing import Literal

from rules.events.base import Event, Personal
from rules.state import Span
from rules.values.limits import Count, Points, Tally, Time

Halt = Literal["dying", "symptoms", "rolls", "asked", "gave_up", "note", "worse"]


@dataclass
class TimePassed(Event):
    seconds: Time
    halt: Halt | None = None


@dataclass
class CampaignChanged(Event):
    """The GM changed the library, the settings or a whole crowd."""

    text: str


@dataclass
class MembersLeft(Event):
    """They left a group or the campaign. This keeps their part in the group's history."""

    group: str
    count: Tally
    standings: list[Span] = field(default_factory=list)
    symptoms: list[Span] = field(default_factory=list)
    disbanded: bool = False  # all were removed, so a later group of this name starts afresh


@dataclass
class FightChanged(Event):
    how: Literal["began", "reordered", "ended"]
    order: list[str]
    moved: str | None = None  # if only one came, went or changed their place


@dataclass
class TurnBegan(Event):
    name: str
    round: Tally


@dataclass
class ScheduleCame(Event):
    """A scheduled item's time came (J2). All of this is the GM's secret."""

    name: str
    note: str = ""
    command: str = ""  # its title
    refusal: str = ""


@dataclass
class Joined(Personal):
    health: Points
    health_is: str = "health"  # what the game calls it


@dataclass
class Corrected(Personal):
    """The GM changed something by hand (C6). `text` may hold secrets."""

    text: str
    health: Points
    subject: str = ""  # the ailment, if it was a case that they changed
    plainly: bool = False  # it is part of the story, and `text` goes on from their name: "gets a trauma kit"


@dataclass
class WentHungry(Personal):
    lacking: list[str]


@dataclass
class Travelled(Personal):
    """One traveller's line at the end of a journey."""

    days: Count
    hungry_days: Count
    health: Points
    max_health: Points
    exhaustion: Count
    left: dict[str, Tally]  # of what the days cost
    dead: bool = False
    health_is: str = "health"  # what the game calls it
