"""What an advance or a busy command came to, for each character and crowd. Words are made from these elsewhere.

Summaries are stored in the journal: a new field needs a default, and none may be renamed. They hold secrets.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from rules import events as e
from rules.game import Game
from rules.state import Ending, Status, Tag

FEW_EVENTS = 12  # so few are told one by one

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
        _count(self.tries, later.tries)
        _count(self.botches, later.botches)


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
                _count(self.succumbed, {event.ailment: 1})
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
                _count(self.spent, {event.stock: -event.by})
            case e.StockChanged(why="brewed"):
                _count(self.brewed, {event.stock: event.by})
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
                _count(self.resisted, {event.ailment: 1})
            case e.Spared(why="immune" | "resists"):
                _count(self.spared, {event.ailment: 1})

    def add(self, later: "Story") -> None:
        """Takes in the next part of a long advance."""
        for course in later.courses.values():
            self._ran(course)
        for action, work in later.work.items():
            self._worked(action, work)
        for remedy, work in later.used.items():
            self._used(remedy, work)
        _count(self.spent, later.spent)
        _count(self.brewed, later.brewed)
        _count(self.succumbed, later.succumbed)
        _count(self.resisted, later.resisted)
        _count(self.spared, later.spared)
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


@dataclass(slots=True)
class Toll:
    """What became of one crowd."""

    fell_ill: int = 0
    diagnosed: int = 0
    recovered: int = 0
    died: int = 0
    cured: int = 0
    resisted: int = 0
    succumbed: int = 0
    spared: int = 0  # exposed, with no roll to make
    transmission: int | None = None  # the most hits that any of them resisted
    lost: int = 0  # health, between them
    healed: int = 0

    def note(self, event: e.Personal) -> None:
        match event:
            case e.CaseBegan():
                self.fell_ill += 1
            case e.Diagnosed(told_by=None, mistaken_for=""):
                self.diagnosed += 1
            case e.Exposed(caught=False):
                self.resisted += 1
                if event.transmission:
                    self.transmission = max(self.transmission or 0, event.transmission.total)
            case e.Exposed():
                self.succumbed += 1
            case e.Spared():
                self.spared += 1
            case e.CaseEnded(how="cured"):
                self.cured += 1
            case e.CaseEnded() if event.how != "died":
                self.recovered += 1
            case e.StatusChanged(status="dead"):
                self.died += 1
            case e.Hurt():
                self.lost += event.lost
            case e.Healed():
                self.healed += event.amount

    def add(self, later: "Toll") -> None:
        self.fell_ill += later.fell_ill
        self.diagnosed += later.diagnosed
        self.recovered += later.recovered
        self.died += later.died
        self.cured += later.cured
        self.resisted += later.resisted
        self.spared += later.spared
        self.succumbed += later.succumbed
        self.lost += later.lost
        self.healed += later.healed
        if later.transmission is not None:
            self.transmission = max(self.transmission or 0, later.transmission)


@dataclass(slots=True)
class Summary:
    """What became of everyone."""

    people: dict[int, Story] = field(default_factory=dict)  # by the character's number
    crowds: dict[str, Toll] = field(default_factory=dict)
    scheduled: dict[str, e.ScheduleCame] = field(default_factory=dict)  # the last note or refusal of each name
    obeyed: dict[str, int] = field(default_factory=dict)  # how often each other item of the schedule was played
    patch_up: e.PatchUpEnded | None = None
    told: list[tuple[str, str]] = field(default_factory=list)  # a name and a finished line, where no facts were kept


def summarize(game: Game) -> Summary:
    """Of the command just played. It is empty if no time passed and there are few events."""
    summary = Summary()
    if len(game.events) <= FEW_EVENTS and not _ends_a_stretch_of_time(game.events):
        return summary
    scheduled_at = None  # the schedule plays last in its instant, so what follows in that instant is its doing
    for event in game.events:
        if isinstance(event, e.Personal):
            _note_personal(summary, game, event, is_scheduled=event.time == scheduled_at)
        elif isinstance(event, e.ScheduleCame):
            scheduled_at = event.time
            _note_scheduled(summary, event)
        elif isinstance(event, e.PatchUpEnded):
            summary.patch_up = event
    return summary


def _ends_a_stretch_of_time(events: list[e.Event]) -> bool:
    if events and isinstance(events[-1], e.TimePassed):
        return True
    return any(isinstance(event, e.PatchUpEnded) for event in events)


def _note_personal(summary: Summary, game: Game, event: e.Personal, is_scheduled: bool) -> None:
    """A member of a crowd only adds to its counts. Anyone else has a story."""
    character = game.cast.at_hand.get(event.who.number)
    if not character:
        return
    if character.crowd:
        if character.crowd not in summary.crowds:
            summary.crowds[character.crowd] = Toll()
        summary.crowds[character.crowd].note(event)
    else:
        if character.number not in summary.people:
            summary.people[character.number] = Story(character.tag)
        summary.people[character.number].note(event)
        if is_scheduled:
            summary.people[character.number].note_escape(event)


def _note_scheduled(summary: Summary, event: e.ScheduleCame) -> None:
    if event.note or event.refusal:
        summary.scheduled[event.name] = event
    else:
        _count(summary.obeyed, {event.name: 1})


def total(parts: Iterable[Summary]) -> Summary:
    """The parts of a long advance, in order, as if it had been one."""
    whole = Summary()
    for part in parts:
        whole.told += part.told
        if part.patch_up:
            whole.patch_up = _with_earlier_costs(part.patch_up, whole.patch_up)
        whole.scheduled |= part.scheduled
        _count(whole.obeyed, part.obeyed)
        for number, story in part.people.items():
            whole.people.setdefault(number, Story(story.who)).add(story)
        for crowd, toll in part.crowds.items():
            whole.crowds.setdefault(crowd, Toll()).add(toll)
    return whole


def _with_earlier_costs(ending: e.PatchUpEnded, earlier: e.PatchUpEnded | None) -> e.PatchUpEnded:
    if not earlier:
        return ending
    stocks = dict(earlier.stocks)
    _count(stocks, ending.stocks)
    return replace(ending, sup=earlier.sup + ending.sup, stocks=stocks)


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


def _count(counts: dict[str, int], more: dict[str, int]) -> None:
    for key, number in more.items():
        counts[key] = counts.get(key, 0) + number
