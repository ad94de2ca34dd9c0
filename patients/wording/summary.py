"""A summary in words: a line to narrate from for each character or crowd that changed. The lines may hold secrets."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from django.utils.text import Truncator
from pydantic import TypeAdapter

from patients.wording import words
from patients.wording.travel_sentences import on_arrival, what_came
from rules.events import Travelled
from rules.game import Game
from rules.past.summary import Course, Fate, Story, Summary, Toll, Work, summarize, total
from rules.settings import Settings
from rules.time import calendar
from rules.values.fields import listed, name_key

MOST_PEOPLE = 30
FEW_NAMES = 4
LONGEST_NOTE = 120
Lines = list[tuple[str, str]]  # pairs of a name and what became of them, which is also what 1.0.0 stored

_STORED: TypeAdapter[Summary | Lines] = TypeAdapter(Summary | Lines)
_ENDINGS = {"cured": "cured of", "ran_its_course": "recovered from", "recovered": "recovered from", "ended": "rid of"}


def summary(game: Game) -> Lines:
    """Of the command just played."""
    return worded(summarize(game), game.settings, game.time)


def of_entries(stored: list[str], settings: Settings, now: int, with_notes: bool = True) -> Lines:
    """The summary of one entry, or of a long advance's parts in order, which ended at `now`."""
    parts = [_STORED.validate_json(text) for text in stored]
    told: dict[str, list[str]] = defaultdict(list)
    old = [line for part in parts if isinstance(part, list) for line in part]
    facts = total(part for part in parts if isinstance(part, Summary))
    if not with_notes:
        facts.scheduled = {name: came for name, came in facts.scheduled.items() if not came.note}
    new = worded(facts, settings, now)
    for name, text in old + new:
        told[name].append(text)
    return [(name, "; then ".join(texts)) for name, texts in told.items()] if old else new


def worded(facts: Summary, settings: Settings, now: int) -> Lines:
    stories = [story for _, story in sorted(facts.people.items())]
    lines = [(story.who.name, text) for story in stories if (text := ", ".join(_phrases(story, settings, now)))]
    if left_out := lines[MOST_PEOPLE:]:
        lines[MOST_PEOPLE:] = [(words.count(len(left_out), "other"), "see Every roll")]
    caught = [story for story in stories if any(course.caught for course in story.courses.values())]
    if len(caught) > FEW_NAMES:
        lines.insert(0, ("In all", f"{len(caught):,} fell ill"))
    lines += [(f"{crowd} crowd", text) for crowd, toll in facts.crowds.items() if (text := _toll(toll, settings))]
    if facts.obeyed:
        lines.append(("As scheduled", _tally(facts.obeyed, "items")))
    came = [(one.name, Truncator(what_came(one)).chars(LONGEST_NOTE).rstrip(".")) for one in facts.scheduled.values()]
    return lines + came[-MOST_PEOPLE:]


def _toll(toll: Toll, settings: Settings) -> str:
    counts = {
        "fell ill": toll.fell_ill,
        "failed the save": toll.succumbed if not toll.fell_ill else 0,  # a hazard may leave no case
        "diagnosed": toll.diagnosed,
        "cured": toll.cured,
        "recovered": toll.recovered,
        "died": toll.died,
    }
    return ", ".join(f"{count:,} {what}" for what, count in counts.items() if count) or _why_none(toll, settings)


def _why_none(toll: Toll, settings: Settings) -> str:
    reasons = [f"{words.count(toll.resisted, 'roll')} to resist succeeded"] if toll.resisted else []
    if toll.transmission is not None and settings.transmission != "each":
        reasons.append(f"Transmission is one roll for all, and had {words.count(toll.transmission, 'hit')}")
    if toll.spared:
        reasons.append(f"{toll.spared:,} had nothing to roll, being immune, ill already or just exposed")
    return f"nobody fell ill ({'; '.join(reasons)})" if reasons else ""


def _phrases(story: Story, settings: Settings, now: int) -> Iterator[str]:
    if arrival := story.arrived:
        story = _on_the_way(story, arrival)
        if not arrival.dead:
            yield f"arrives with {on_arrival(arrival)}"
    # A long exposure gives many cases of one ailment, each with the same words.
    yield from dict.fromkeys(said for course in story.courses.values() for said in _course(course, settings, now))
    cases = {course.case.name for course in story.courses.values()}
    if hazards := {name: count for name, count in story.succumbed.items() if name not in cases}:
        yield f"suffered {_tally(hazards, 'hazards')}"
    if story.hungry_days:
        yield f"went without for {words.count(story.hungry_days, 'day')}"
    yield from (_bleed(type, damage) for type, damage in story.bleeds.items())
    if story.rested:
        yield "rested"
    if story.lost:
        yield f"lost {story.lost:,}"
    if story.healed:
        yield f"healed {story.healed:,}"
    if (penalties := story.penalties_gained - story.penalties_healed) > 0:
        yield words.count(penalties, "new wound penalty", "new wound penalties")
    for name, value in story.conditions.items():
        yield words.condition(name, value, story.have_values) if value else f"no more {name}"
    yield from (_work(words.action(action), work) for action, work in story.work.items())
    yield from (_work(remedy, work) for remedy, work in story.used.items())
    if story.spent:
        yield f"spent {listed(f'{count:,} × {stock}' for stock, count in story.spent.items())}"
    if story.fate:
        yield _fate(story.fate, story.fell, calendar.moment(settings, story.fate.time, now))


def _on_the_way(story: Story, arrival: Travelled) -> Story:
    """Without the routine of the road, whose outcome the arrival tells."""
    paid = set(map(name_key, arrival.left))
    return replace(
        story,
        rested=False,
        lost=0,
        healed=0,
        hungry_days=0,
        work={},
        conditions={name: value for name, value in story.conditions.items() if name != "exhaustion"},
        spent={stock: count for stock, count in story.spent.items() if name_key(stock) not in paid},
    )


def _course(course: Course, settings: Settings, now: int) -> Iterator[str]:
    name = course.case.name
    if course.caught:
        yield f"caught {name}"
    if course.found_by:
        yield f"diagnosed by {listed(course.found_by)}"
    if course.ended:
        if course.worst_stage > 1:
            yield f"{name} reached stage {course.worst_stage}"
        if course.ended in _ENDINGS:
            yield f"{_ENDINGS[course.ended]} {name}"
        return
    if course.stage and not (course.caught and course.worst_stage == 1):
        worst = f" ({course.worst_stage} at worst)" if course.worst_stage > course.stage else ""
        yield f"{name} at stage {course.stage}{worst}"
    if (shown := course.showing) and shown.symptoms:
        hidden = words.HIDDEN if shown.hidden else ""
        yield f"{listed(shown.symptoms)} since {calendar.moment(settings, shown.since, now)}{hidden}"


def _bleed(type: str, damage: str | None) -> str:
    if damage:
        return words.bleed(type, damage)
    return "stopped bleeding" if type == "bleed" else f"free of persistent {type}"


def _work(label: str, work: Work) -> str:
    done = f"{label} on {_tally(work.tries, 'patients')}"
    if not work.botches:
        return done
    if len(work.tries) > 1:
        return f"{done} (botched on {_tally(work.botches, 'patients')})"
    return f"botched {done}" if work.botches == work.tries else f"{done} ({sum(work.botches.values()):,} botched)"


def _tally(times: dict[str, int], plural: str) -> str:
    if len(times) > FEW_NAMES:
        return f"{len(times):,} {plural}"
    return listed(f"{name} ×{count}" if count > 1 else name for name, count in times.items())


def _fate(fate: Fate, fell: bool, when: str) -> str:
    if fate.status == "dead":
        return f"died at {when}"
    if fate.status == "dying":
        return words.dying(fate.dying, fate.seconds_to_live)
    now = "came round" if fate.status == "alive" else "is Stable"
    return f"was Dying and {now}" if fell else now
