"""Pathfinder stat blocks: a title, some prose, the save, onset and maximum duration, then the stages."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from rules.time.durations import HOUR

from . import leftovers
from . import vocabulary as words
from .effects import Stage
from .leftovers import Source
from .reading import MAX_NAME, Entry
from .stages import Label, end_of_last_stage, find_runs, read_stages
from .text import one_line, quoted, shorten
from .titles import WITH_VIRULENT, Title, marked_title, plain_title, take_traits

MAX_HEAD = 6_000
MAX_TRAITS = 20
MAX_LATE_FIELDS = 5
SAVES = {"for": "fortitude", "ref": "reflex", "wil": "will"}
SAVE = r"(?a:fort(?:itude)?|ref(?:lex)?|will)\b"
GAP = r"[\s,:.(-]{0,4}"
CHECK = (
    rf"(?:(?:basic\s)?(?P<before>{SAVE})(?:\ssave)?{GAP})?(?:DC{GAP})?(?P<dc>\d{{1,3}}\b(?!d\d))?"
    rf"(?:{GAP}(?:basic\s)?(?P<after>{SAVE}))?(?:\scheck)?(?:\ssave)?\)?"
)
SAVING_THROW = re.compile(rf"\b(?:saving\s?throws?|save(?=:|\s(?:DC|{SAVE}))){GAP}{CHECK}", re.IGNORECASE)
BLOCKS_HEALING = re.compile(
    r"(?i)\b(?:damage|hit points|hp)\b[^.;]{0,60}? can(?:'t|not) be (?:healed|restored|regained|recovered)"
    r"|\bnor (?:can )?(?:the |any )?damage\b[^.;]{0,30}? healed"
    r"|\bcan(?:'t|not) (?:(?:regain|recover|heal) (?:any |from )?(?:the )?(?:hit points|hp|damage)\b|be healed while)"
)
BARE_CHECK = re.compile(rf"\b(?=DC{GAP}\d|{SAVE}(?:\ssave)?{GAP}DC){CHECK}", re.IGNORECASE)
MAXIMUM = r"max[a-z.]{0,5}?(?:\s?duration\b|(?=:?\s\d))"
TIMERS = {
    "onset": re.compile(r"\bonset(?:\stime)?\b(?!\sof\s[a-z]{4})[\s:]{0,3}(?:- (?=\w))?", re.IGNORECASE),
    "max_duration": re.compile(rf"\b(?:{MAXIMUM}|(?<![a-z]\s)duration\b)[\s:]{{0,3}}(?:- (?=\w))?", re.IGNORECASE),
}
TIMER_NAMES = {"onset": "onset", "max_duration": "maximum duration"}
TIMER = re.compile(rf"({words.DURATION})(?! (?:to|or|per|plus|and) | ?[-+/] ?\d|,? \d)(.*)", re.IGNORECASE)
NOT_A_LENGTH = "is not one length of time, such as 1d4 days or “none”."
NO_TIMER = re.compile(r"none|n/a|immediate(?:ly)?|instant(?:aneous)?|unlimited|permanent|indefinite|[—-]", re.I)
FIELD_END = re.compile(rf";|\n\n|\b(?:onset\b|{MAXIMUM}|saving\s?throw\b)", re.IGNORECASE)
UNKNOWN_TIMER = re.compile(rf"(?:[a-z:]{{1,20}} ){{0,2}}{words.DURATION}", re.IGNORECASE)
STARTS_A_FIELD = re.compile(r"(?:^|[;.,)\n])\s*$")
LATE_FIELD = re.compile(
    rf"(?:^|[;,.\n])\s*+(?P<field>(?:onset(?:\stime)?|{MAXIMUM})[\s:-]{{1,3}}(?=\d|none|{words.DURATION})[^\n;]*"
    rf"|{WITH_VIRULENT}(?=[;.\n]|$))",
    re.IGNORECASE,
)
BEFORE_THE_TIMERS = re.compile(rf"[\s;,.(]*+(?:{WITH_VIRULENT}[\s;,.)]*+)?", re.IGNORECASE)
SHOP_LINES = re.compile(
    r"^(?:Source|Price|Usage|Bulk|Activate|Legacy Content|PFS)\b.*|(?i:(?:^|\()level:? \d\d?(?:\)|[;,]|$))",
    re.MULTILINE,
)


@dataclass
class Known:
    """What a file says about a block outside its text."""

    name: str = ""
    traits: list[str] = field(default_factory=list)
    dc: int | None = None
    save: str | None = None


@dataclass
class Block:
    """Its parts and those of the other blocks are the whole of the text."""

    before: str  # what can't be this block's
    head: str
    labels: list[Label]
    bodies: list[str]  # the words of each stage
    late_fields: list[str]  # such as an onset after the stages
    end: int
    afterword: str  # what follows the last block of a text


def read_blocks(text: str, known: Known | None = None) -> list[Entry]:
    """Every staged ailment in tidied text."""
    return [_read_block(block, known or Known()) for block in _blocks(text)]


def ends(text: str) -> list[int]:
    return [block.end for block in _blocks(text)]


def _blocks(text: str) -> Iterator[Block]:
    runs = find_runs(text)
    start = 0
    for index, labels in enumerate(runs):
        own = max(start, labels[0].start - MAX_HEAD)
        own += _own_start(text[own : labels[0].start])
        is_last = index + 1 == len(runs)
        rest = text[labels[-1].end : len(text) if is_last else runs[index + 1][0].start][: 2 * MAX_HEAD]
        last, late_fields, length = _last_stage(rest if is_last else rest[: _next_head(rest)])
        bodies = [*(text[label.end : after.start] for label, after in pairwise(labels)), last]
        end = labels[-1].end + length
        afterword = text[end:] if is_last else ""
        yield Block(text[start:own], text[own : labels[0].start], labels, bodies, late_fields, end, afterword)
        start = end


def _last_stage(text: str) -> tuple[str, list[str], int]:
    """Its words, the fields that follow it, and the length of both."""
    end = end_of_last_stage(text)
    if late := LATE_FIELD.search(text, 1, end):
        end = late.start()
    body = text[:end]
    fields: list[str] = []
    while len(fields) < MAX_LATE_FIELDS and (late := LATE_FIELD.match(text[end:])):
        fields.append(late["field"])
        end += late.end()
    return body, fields, end


def _next_head(text: str) -> int:
    """The latest place at which the next block can begin, in the text between two blocks' stages."""
    check = _last_check(SAVING_THROW, text)
    title = marked_title(text[: check.start()] if check else text)
    return title.start if title else check.start() if check else len(text)


def _last_check(pattern: re.Pattern[str], head: str) -> re.Match[str] | None:
    checks = [match for match in pattern.finditer(head) if match["dc"] or match["before"] or match["after"]]
    labelled = [match for match in checks if match[0].lower().startswith("saving") and match[0][0] == "S"]
    return (labelled or checks)[-1] if checks else None


def _own_start(head: str) -> int:
    """A save or an onset before the block's title is another's, and would pass for this one's."""
    title = marked_title(head)
    if not title or not title.name:
        return 0
    before, after = head[: title.start], head[title.end :]
    follows_a_block = _last_check(SAVING_THROW, before) and marked_title(before)
    return title.start if follows_a_block or _last_check(SAVING_THROW, after) else 0


def _read_block(block: Block, known: Known) -> Entry:
    head = "; ".join([block.head.strip(), *block.late_fields])
    timers = {name: match for name, label in TIMERS.items() if (match := _timer_label(label, head))}
    check = _the_save(head, min((match.start() for match in timers.values()), default=len(head)))
    fields_start = min((match.start() for match in (check, *timers.values()) if match), default=len(head))
    intro = head[:fields_start]
    title = marked_title(intro) or (Title(0, 0) if known.name else plain_title(intro))
    name = shorten(title.name or known.name, MAX_NAME)

    source = Source(head)
    source.take(title.start, title.end)
    traits = list(dict.fromkeys([*title.traits, *take_traits(source, title.end, fields_start), *known.traits]))
    stages, notes = read_stages(name or "The stat block", block.labels, block.bodies)
    entry = Entry({"name": name, "traits": traits[:MAX_TRAITS], "virulent": "virulent" in traits})
    _set_kind(entry, stages)
    _set_save(entry, check, known, head)
    for key, label in timers.items():
        _take_timer(entry, key, source, label)
    if check:
        _take_save(entry, source, check)
    _doubt_other_fields(entry, source.rest(fields_start))
    entry.fields |= {"description": "", "stages": [stage.fields() for stage in stages]}
    entry.fields = {"onset": None, "max_duration": None} | entry.fields
    entry.notes += notes

    prose = source.text[title.end : fields_start].replace(leftovers.TAKEN, " ")
    around = [block.before, source.take(0, title.start), *SHOP_LINES.findall(prose), *traits[MAX_TRAITS:]]
    about = [SHOP_LINES.sub("", prose), *source.rest(fields_start)]
    (about if known.name else around).append(block.afterword)  # in pasted text it may be about anything
    if BLOCKS_HEALING.search(one_line(" ".join(about))):
        entry.fields["blocks_healing"] = True
    leftovers.keep(entry, about)
    leftovers.set_aside(entry, around)
    for index, stage in enumerate(stages):
        if stage.unclear_duration:
            why = f"Stage {index + 1} lasts {quoted(stage.unclear_duration)}, which {NOT_A_LENGTH}"
            entry.ask(f"stages.{index}.duration", why)
    return entry


def _the_save(head: str, timers_start: int) -> re.Match[str] | None:
    """The check after "Saving Throw" or, without that label, one that stands where it would."""
    if labelled := _last_check(SAVING_THROW, head):
        return labelled
    bare = _last_check(BARE_CHECK, head[:timers_start])
    return bare if bare and BEFORE_THE_TIMERS.fullmatch(head, bare.end(), timers_start) else None


def _timer_label(label: re.Pattern[str], head: str) -> re.Match[str] | None:
    """The label, as against the same word in a sentence of the description."""
    check = _last_check(SAVING_THROW, head)
    for match in reversed(list(label.finditer(head))):
        follows_save = check and 0 <= match.start() - check.end() < 80
        if follows_save or (
            STARTS_A_FIELD.search(head[max(0, match.start() - 4) : match.start()]) and len(head) - match.end() < 120
        ):
            return match
    return None


def _take_timer(entry: Entry, key: str, source: Source, label: re.Match[str]) -> None:
    """Read an onset or a maximum duration. A field that says more than that is left, whole."""
    written, end = source.field(label.end(), FIELD_END)
    if match := TIMER.fullmatch(written):
        entry.fields[key] = words.duration(match[1])
        if re.search(rf"\b{words.DURATION}", match[2]):
            entry.notes.append(f"The {TIMER_NAMES[key]} is {quoted(written)}. The first length of time was taken.")
    elif not NO_TIMER.fullmatch(written):
        entry.ask(key, f"The {TIMER_NAMES[key]} {quoted(written)} {NOT_A_LENGTH}")
        return
    if not (match and leftovers.worded([match[2]])):
        source.take(label.start(), end)


def _set_save(entry: Entry, check: re.Match[str] | None, known: Known, head: str) -> None:
    written = check and (check["before"] or check["after"])
    entry.fields["dc"] = int(check["dc"]) if check and check["dc"] else known.dc
    entry.fields["save"] = SAVES[written[:3].lower()] if written else known.save
    if entry.fields["dc"] is None:
        mention = _last_check(BARE_CHECK, head)
        hint = f" The description mentions {quoted(mention[0])}." if mention else ""
        entry.ask("dc", f"The saving throw has no DC.{hint}")
    if entry.fields["save"] is None:
        entry.ask("save", "The saving throw is not named as Fortitude, Reflex or Will.")


def _take_save(entry: Entry, source: Source, check: re.Match[str]) -> None:
    """A field that says more, as in "DC 20 Will or Fortitude", is left, whole."""
    more, end = source.field(check.end(), FIELD_END)
    if not leftovers.worded([more]):
        source.take(check.start(), end)
    elif re.search(rf"(?i)\bDC\b|\b{SAVE}", more):
        written = shorten(one_line(f"{check[0]} {more}"), 120)
        entry.notes.append(f"The block says “{written}”. The first save and DC were taken.")


def _doubt_other_fields(entry: Entry, rest: list[str]) -> None:
    """A length of time that stands among the save and the timers may be a misspelt onset."""
    for written in leftovers.worded(";".join(rest).split(";")):
        if UNKNOWN_TIMER.fullmatch(written):
            entry.notes.append(f"{quoted(written)} was not understood. Check the onset and the maximum duration.")


def _set_kind(entry: Entry, stages: list[Stage]) -> None:
    traits = entry.fields["traits"]
    kind = next((kind for kind in ("venom", "toxin", "poison", "parasite", "disease", "curse") if kind in traits), None)
    if kind is None:
        quick = any(stage.duration and words.seconds(stage.duration) < HOUR for stage in stages)
        kind = words.kind_named_in(entry.name) or ("poison" if quick or "drug" in traits else "other")
        entry.notes.append(f"No trait says what kind of ailment this is. It is filed under “{kind}”.")
    entry.fields["kind"] = kind
    if not entry.name:
        entry.fields["name"], entry.unnamed = f"Unnamed {'ailment' if kind == 'other' else kind}", True
