"""A summary in words: a line to narrate from for each character or crowd that changed. The lines may hold secrets."""

from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import replace

from django.utils.text import Truncator
from pydantic import TypeAdapter

from patients.wording import words
from patients.wording.remedy_sentences import how_it_ended, how_they_are, of_a_stock
from patients.wording.travel_sentences import on_arrival, what_came
from rules.events import Travelled
from rules.game import Game
from rules.past.story import Course, Fate, Story, Work
from rules.past.summary import Summary, summarize, total
from rules.past.toll import Toll
from rules.settings import Settings
from rules.time import calendar
from rules.values.fields import listed
from rules.values.names import name_key

MOST_PEOPLE = 30
IN_ALL = "In all"  # stands in a name's place, before a line about everyone
AS_SCHEDULED = "As scheduled"
FEW_NAMES = 4
FEW_TREATMENTS = 3
LONGEST_NOTE = 120
Lines = list[tuple[str, str]]  # pairs of a name and what became of them

_STORED = TypeAdapter(Summary)
_INJURY_NEWS = {
    "suffered": "suffered {injury}",
    "festered": "{injury} left to fester",
    "dressed": "{injury} dressed",
    "mended": "{injury} mended",
}
_ENDINGS = {"cured": "cured of", "ran_its_course": "recovered from", "recovered": "recovered from", "ended": "rid of"}


def summary(game: Game) -> Lines:
    """Of the command just played."""
    return worded(summarize(game), game.settings, game.time)


def of_entries(stored: list[str], settings: Settings, now: int, with_notes: bool = True) -> Lines:
    """The summary of one entry, or of a long advance's parts in order, which ended at `now`."""
    facts = total(_STORED.validate_json(text) for text in stored)
    if not with_notes:
        facts.scheduled = {name: came for name, came in facts.scheduled.items() if not came.note}
    return worded(facts, settings, now)


def worded(facts: Summary, settings: Settings, now: int) -> Lines:
    """People first, then crowds, then what the schedule brought."""
    lines = _people(facts, settings, now)
    for crowd, toll in facts.crowds.items():
        text = _toll(toll, settings)
        if text:
            lines.append((f"{crowd} crowd", text))
    if facts.obeyed:
        lines.append((AS_SCHEDULED, _tally(facts.obeyed, "items")))
    for came in list(facts.scheduled.values())[-MOST_PEOPLE:]:
        lines.append((came.name, Truncator(what_came(came)).chars(LONGEST_NOTE).rstrip(".")))
    if facts.patch_up:
        lines.append((IN_ALL, _lower_first(how_it_ended(facts.patch_up)).rstrip(".")))
    if facts.told:
        return _one_line_each(facts.told + lines)
    return lines


def _lower_first(text: str) -> str:
    return text[:1].lower() + text[1:]


def _one_line_each(lines: Lines) -> Lines:
    by_name = defaultdict(list)
    for name, text in lines:
        by_name[name].append(text)
    return [(name, "; then ".join(texts)) for name, texts in by_name.items()]


def _people(facts: Summary, settings: Settings, now: int) -> Lines:
    lines = []
    fell_ill = 0
    for _, story in sorted(facts.people.items()):
        text = ", ".join(_phrases(story, settings, now))
        if text:
            lines.append((story.who.name, text))
        if any(course.caught for course in story.courses.values()):
            fell_ill += 1

    left_out = len(lines) - MOST_PEOPLE
    if left_out > 0:
        lines[MOST_PEOPLE:] = [(words.count(left_out, "other"), "see Every roll")]
    if fell_ill > FEW_NAMES:
        lines.insert(0, (IN_ALL, f"{fell_ill:,} fell ill"))
    return lines


def _toll(toll: Toll, settings: Settings) -> str:
    counts = {
        "fell ill": toll.fell_ill,
        "failed the save": toll.succumbed,
        "diagnosed": toll.diagnosed,
        "cured": toll.cured,
        "recovered": toll.recovered,
        "died": toll.died,
    }
    if toll.fell_ill:  # else it was a hazard, which may leave no case
        del counts["failed the save"]
    facts = [f"{count:,} {what}" for what, count in counts.items() if count]
    return ", ".join(facts) or _why_none_fell_ill(toll, settings) or _change_in_health(toll)


def _change_in_health(toll: Toll) -> str:
    """For a crowd with no other news, which would else be told of one by one."""
    amounts = {"lost": toll.lost, "regained": toll.healed}
    changes = listed(f"{what} {amount:,}" for what, amount in amounts.items() if amount)
    if not changes:
        return ""
    return f"{changes} between them"


def _why_none_fell_ill(toll: Toll, settings: Settings) -> str:
    """An exposure that came to nothing looks like a fault unless it says why."""
    reasons = []
    if toll.resisted:
        reasons.append(f"{words.count(toll.resisted, 'roll')} to resist succeeded")
    if toll.transmission is not None and settings.transmission != "each":
        reasons.append(f"Transmission is one roll for all, and had {words.count(toll.transmission, 'hit')}")
    if toll.spared:
        reasons.append(f"{toll.spared:,} had nothing to roll, being immune, ill already or just exposed")
    if not reasons:
        return ""
    return f"nobody fell ill ({'; '.join(reasons)})"


def _phrases(story: Story, settings: Settings, now: int) -> Iterator[str]:
    """What befell someone and how they are now, then what they did for others, and last that they died.

    How they are never follows a patient's name, since it would read as the patient's.
    """
    arrival, patched_up = story.arrived, story.patched_up
    if arrival:
        story = _without_the_routine(story, arrival)
        if not arrival.dead:
            yield f"arrives with {on_arrival(arrival)}"
    if patched_up and patched_up.status != "dead":
        story = _without_the_nights(story)
        if story.fell and patched_up.status != "dying":
            yield "pulled back from Dying"
    yield from _illnesses(story, settings, now)
    yield from _body(story)
    yield from _how_they_end_up(story)
    yield from _treatments(story)
    for remedy, doses in story.brewed.items():
        yield f"made {words.count(doses, 'dose')} of {remedy}"
    if story.spent:
        yield f"spent {listed(of_a_stock(count, stock) for stock, count in story.spent.items())}"
    if story.fate and story.fate.status == "dead":
        yield f"died at {calendar.moment(settings, story.fate.time, now)}"
    reminders = {course.case.name: course.reminder for course in story.courses.values() if course.reminder}
    for name, text in reminders.items():
        yield f"yours to apply for {name}: {text.rstrip('.')}"


def _without_the_routine(story: Story, arrival: Travelled) -> Story:
    """A traveller's story without the routine of the road, whose outcome the arrival tells."""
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


def _without_the_nights(story: Story) -> Story:
    """A convalescent's story without their rests and Exhaustion, since its end tells how tired they are."""
    conditions = {name: value for name, value in story.conditions.items() if name != "exhaustion"}
    return replace(story, rested=False, conditions=conditions)


def _illnesses(story: Story, settings: Settings, now: int) -> Iterator[str]:
    phrases: list[str] = []
    for course in story.courses.values():
        phrases += _course(course, settings, now)
    # A long exposure gives many cases of one ailment, each with the same words.
    yield from dict.fromkeys(phrases)

    cases = {course.case.name for course in story.courses.values()}
    hazards = {name: count for name, count in story.succumbed.items() if name not in cases}
    if hazards:
        yield f"suffered {_tally(hazards, 'hazards')}"
    if story.resisted:
        yield f"resisted {_tally(story.resisted, 'ailments')}"
    if story.spared:
        yield f"untouched by {listed(story.spared)}"


def _course(course: Course, settings: Settings, now: int) -> Iterator[str]:
    name = course.case.name
    if course.caught:
        yield f"caught {name}"
    if course.found_by:
        yield f"diagnosed by {listed(course.found_by)}"
    elif course.taken_for:
        yield f"{name} taken for {course.taken_for}"
    if course.ended:
        if course.worst_stage > 1:
            yield f"{name} reached stage {course.worst_stage}"
        if course.ended in _ENDINGS:
            yield f"{_ENDINGS[course.ended]} {name}"
        return

    has_only_begun = course.caught and course.worst_stage == 1
    if course.stage and not has_only_begun:
        text = f"{name} at stage {course.stage}"
        if course.worst_stage > course.stage:
            text += f" ({course.worst_stage} at worst)"
        yield text
    shown = course.showing
    if shown and shown.symptoms:
        text = f"{listed(shown.symptoms)} since {calendar.moment(settings, shown.since, now)}"
        if shown.hidden:
            text += words.HIDDEN
        yield text


def _body(story: Story) -> Iterator[str]:
    if story.hungry_days:
        yield f"went without for {words.count(story.hungry_days, 'day')}"
    for damage_type, damage in story.bleeds.items():
        yield _bleed(damage_type, damage)
    for injury, news in story.injuries.items():
        yield _INJURY_NEWS[news].format(injury=injury)
    for scar in story.scars:
        yield f"a new scar ({_lower_first(scar).rstrip('.')})"
    if story.rested:
        yield "rested"
    if story.lost:
        yield f"lost {story.lost:,}"
    if story.healed:
        yield f"regained {story.healed:,}"
    new_penalties = story.penalties_gained - story.penalties_healed
    if new_penalties > 0:
        yield words.count(new_penalties, "new wound penalty", "new wound penalties")


def _how_they_end_up(story: Story) -> Iterator[str]:
    """Such as "now at 0 of 50 health, Stable, Wounded 1". It doesn't tell of a death."""
    patched_up = story.patched_up
    if patched_up and patched_up.status != "dead":
        yield f"now at {how_they_are(patched_up)}"
        yield from _conditions(story, told_already=patched_up.conditions)
        return
    yield from _conditions(story)
    if story.fate and story.fate.status != "dead":
        yield _fate(story.fate, story.fell)


def _conditions(story: Story, told_already: Container[str] = ()) -> Iterator[str]:
    for name, value in story.conditions.items():
        if name in told_already:
            continue
        if value:
            yield words.condition(name, value, story.have_values)
        elif name == "exhaustion":
            yield "no Exhaustion left"
        else:
            yield words.loses_condition(name).removeprefix("is ")


def _bleed(damage_type: str, damage: str | None) -> str:
    if damage:
        return words.bleed(damage_type, damage)
    if damage_type == "bleed":
        return "stopped bleeding"
    return f"free of persistent {damage_type}"


def _treatments(story: Story) -> Iterator[str]:
    """Each kind by name while there are few. Days of nursing are only counted."""
    by_label = {words.action(action).replace("The ", "the "): work for action, work in story.work.items()}
    by_label |= story.used
    if len(by_label) <= FEW_TREATMENTS:
        for label, work in by_label.items():
            yield _work(label, work, story.who.name)
        return
    in_all = Work()
    for work in by_label.values():
        in_all.add(work)
    text = f"gave {sum(in_all.tries.values()):,} treatments"
    if in_all.botches:
        text += f" (botched on {_patients(in_all.botches, story.who.name)})"
    yield text


def _work(label: str, work: Work, healer: str) -> str:
    """Such as "used Treat Wounds on Bram ×3 (1 botched)"."""
    done = f"{label} on {_patients(work.tries, healer)}"
    if not work.botches:
        return f"used {done}"
    if len(work.tries) > 1:
        return f"used {done} (botched on {_patients(work.botches, healer)})"
    if work.botches == work.tries:
        return f"botched {done}"
    return f"used {done} ({sum(work.botches.values()):,} botched)"


def _patients(times: dict[str, int], healer: str) -> str:
    named = dict(times)
    if healer in named:
        named["themselves"] = named.pop(healer)
    return _tally(named, "patients")


def _tally(times: dict[str, int], plural: str) -> str:
    """Such as "Bram ×2 and Wren", or only how many there are."""
    if len(times) > FEW_NAMES:
        return f"{len(times):,} {plural}"
    names = []
    for name, count in times.items():
        if count > 1:
            name += f" ×{count}"
        names.append(name)
    return listed(names)


def _fate(fate: Fate, fell: bool) -> str:
    if fate.status == "dying":
        return words.dying(fate.dying, fate.seconds_to_live)
    now = "came round" if fate.status == "alive" else "is Stable"
    if fell:
        return f"was Dying and {now}"
    return now
