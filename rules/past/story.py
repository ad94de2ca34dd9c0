"""What a stretch of play came to for one character, gathered from their events.

It is stored in the journal as part of a summary: a new field needs a default, and none may be renamed.
"""

from dataclasses import dataclass, field
from typing import Literal

from rules import events as e
from rules.state import Ending, Status, Tag

InjuryNews = Literal["suffered", "festered", "dressed", "mended"]


@dataclass(slots=True)
class Showing:
    """The symptoms that a case last had, and since when."""

    symptoms: list[str]
    since: int
    hidden: bool = False


@dataclass(slots=True)
class Course:
    """What became of one case."""

    case: Tag
    caught: bool = False
    stage: int = 0  # the last that it entered
    worst_stage: int = 0
    showing: Showing | None = None
    found_by: list[str] = field(default_factory=list)
    ended: Ending | None = None
    taken_for: str = ""  # the last wrong diagnosis
    reminder: str = ""  # a rule that the GM must apply (Z6)

    def add(self, later: "Course") -> None:
        self.caught |= later.caught
        self.stage = later.stage or self.stage
        self.worst_stage = max(self.worst_stage, later.worst_stage)
        self.showing = later.showing or self.showing
        self.found_by = list(dict.fromkeys(self.found_by + later.found_by))
        self.ended = later.ended or self.ended
        self.taken_for = later.taken_for or self.taken_for
        self.reminder = later.reminder or self.reminder


@dataclass(slots=True)
class Work:
    """How often a healer did one action, by the patient's name."""

    tries: dict[str, int] = field(default_factory=dict)
    botches: dict[str, int] = field(default_factory=dict)

    def add(self, later: "Work") -> None:
        add_counts(self.tries, later.tries)
        add_counts(self.botches, later.botches)


@dataclass(slots=True)
class Fate:
    """The last change of status."""

    status: Status
    time: int
    dying: int = 0
    seconds_to_live: int | None = None


@dataclass(slots=True)
class Story:
    """What became of one character."""

    who: Tag
    courses: dict[int, Course] = field(default_factory=dict)  # by the case's number
    work: dict[str, Work] = field(default_factory=dict)  # by the action's name
    lost: int = 0
    healed: int = 0
    penalties_gained: int = 0
    penalties_healed: int = 0
    bleeds: dict[str, str | None] = field(default_factory=dict)  # the damage of each type, or None if it ended
    conditions: dict[str, int] = field(default_factory=dict)
    have_values: bool = True  # whether this game counts its conditions
    rested: bool = False
    fell: bool = False
    fate: Fate | None = None
    arrived: e.Travelled | None = None
    used: dict[str, Work] = field(default_factory=dict)  # by the name of the remedy or power
    spent: dict[str, int] = field(default_factory=dict)  # by the stock's name
    succumbed: dict[str, int] = field(default_factory=dict)  # failed saves, by the ailment's name
    hungry_days: int = 0
    patched_up: e.PatchedUp | None = None
    scars: list[str] = field(default_factory=list)
    injuries: dict[str, InjuryNews] = field(default_factory=dict)  # the last news of each, by its name
    resisted: dict[str, int] = field(default_factory=dict)  # scheduled exposures saved against, by the ailment's name
    spared: dict[str, int] = field(default_factory=dict)  # and those that needed no roll, because they are immune
    brewed: dict[str, int] = field(default_factory=dict)  # doses, by the remedy's name

    def note(self, event: e.Personal) -> None:
        """Takes in one more event. Those that a summary has no use for are passed over."""
        match event:
            case e.Hurt():
                self.lost += event.lost
            case e.Healed():
                self.healed += event.amount
            case e.PenaltyRolled(gained=True):
                self.penalties_gained += 1
            case e.PenaltiesHealed():
                self.penalties_healed += event.amount
            case e.BleedChanged():
                self.bleeds[event.type] = event.damage
            case e.ConditionChanged():
                self.conditions[event.condition] = event.value
                self.have_values &= event.has_value
            case e.RestChanged(how="finished"):
                self.rested = True
            case e.Exposed(caught=True):
                add_counts(self.succumbed, {event.ailment: 1})
            case e.Injured(grave=True):
                self.injuries[event.injury] = "suffered"
            case e.InjuryFestered():
                self.injuries[event.injury] = "festered"
            case e.InjuryMending():
                self.injuries[event.injury] = "dressed"
            case e.InjuryEnded(how="mended" | "remedy"):
                self.injuries[event.injury] = "mended"
                if event.scar:
                    self.scars.append(event.scar)
            case e.PatchedUp():
                self.patched_up = event
            case e.WentHungry():
                self.hungry_days += 1
            case e.Travelled():
                self.arrived = event
            case e.StatusChanged():
                self.fell |= event.dying > 0
                self.fate = Fate(event.status, event.time, event.dying, event.seconds_to_live)
            case e.StockChanged(why="spent"):
                add_counts(self.spent, {event.stock: -event.by})
            case e.StockChanged(why="brewed"):
                add_counts(self.brewed, {event.stock: event.by})
            case e.Treated(action="use_remedy" | "use_power", patients=[_, *_], by_the_gm=False):
                self._used(event.subject, _one_try(event))
            case e.Treated(patients=[_, *_], by_the_gm=False):
                self._worked(event.action, _one_try(event))
            case e.OfCase():
                course = _course(event)
                if course:
                    self._ran(course)

    def note_escape(self, event: e.Personal) -> None:
        """Takes in an event of a scheduled command. The GM planned it, and wants to hear even that it did nothing."""
        match event:
            case e.Exposed(caught=False):
                add_counts(self.resisted, {event.ailment: 1})
            case e.Spared(why="immune" | "resists"):
                add_counts(self.spared, {event.ailment: 1})

    def add(self, later: "Story") -> None:
        """Takes in the next part of a long advance."""
        for course in later.courses.values():
            self._ran(course)
        for action, work in later.work.items():
            self._worked(action, work)
        for remedy, work in later.used.items():
            self._used(remedy, work)
        add_counts(self.spent, later.spent)
        add_counts(self.brewed, later.brewed)
        add_counts(self.succumbed, later.succumbed)
        add_counts(self.resisted, later.resisted)
        add_counts(self.spared, later.spared)
        self.hungry_days += later.hungry_days
        self.lost += later.lost
        self.healed += later.healed
        self.penalties_gained += later.penalties_gained
        self.penalties_healed += later.penalties_healed
        self.bleeds |= later.bleeds
        self.injuries |= later.injuries
        self.scars += later.scars
        self.conditions |= later.conditions
        self.have_values &= later.have_values
        self.rested |= later.rested
        self.fell |= later.fell
        self.fate = later.fate or self.fate
        self.arrived = later.arrived or self.arrived
        self.patched_up = later.patched_up or self.patched_up

    def _ran(self, course: Course) -> None:
        self.courses.setdefault(course.case.number, Course(course.case)).add(course)

    def _worked(self, action: str, work: Work) -> None:
        self.work.setdefault(action, Work()).add(work)

    def _used(self, remedy: str, work: Work) -> None:
        self.used.setdefault(remedy, Work()).add(work)


def is_botch(event: e.Event) -> bool:
    return isinstance(event, e.Treated) and event.roll is not None and event.roll.result == "critical_failure"


def _one_try(event: e.Treated) -> Work:
    once = {tag.name: 1 for tag in event.patients}
    if is_botch(event):
        return Work(tries=once, botches=once)
    return Work(tries=once)


def _course(event: e.OfCase) -> Course | None:
    """What this one event tells of its case, if a summary has a use for it."""
    match event:
        case e.CaseBegan():
            return Course(event.case, caught=True)
        case e.StageEntered():
            return Course(event.case, stage=event.stage, worst_stage=event.stage)
        case e.SymptomsChanged():
            return Course(event.case, showing=Showing(event.symptoms, event.time, event.hidden))
        case e.Diagnosed(told_by=None, mistaken_for=""):
            return Course(event.case, found_by=[event.healer.name])
        case e.Diagnosed(told_by=None):
            return Course(event.case, taken_for=event.mistaken_for)
        case e.Reminded():
            return Course(event.case, reminder=event.text)
        case e.CaseEnded():
            return Course(event.case, ended=event.how)
    return None


def add_counts(counts: dict[str, int], more: dict[str, int]) -> None:
    for key, number in more.items():
        counts[key] = counts.get(key, 0) + number
