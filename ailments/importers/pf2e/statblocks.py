"""Pathfinder stat blocks: a title, some prose, the save, onset and maximum duration, then the stages."""

import re
from dataclasses import dataclass, field

from rules.time.durations import HOUR

from .. import leftovers, vocabulary
from ..leftovers import Source
from ..reading import MAX_NAME, Entry
from ..text import one_line, quoted, shorten
from ..titles import WITH_VIRULENT, Title, marked_title, plain_title, take_traits
from ..vocabulary import DURATION
from .blocks import BARE_CHECK, MAXIMUM, SAVE, SAVING_THROW, Block, checks_in, find_blocks, last_check
from .effects import Stage
from .stages import read_stages

MAX_TRAITS = 20
SAVES = {"for": "fortitude", "ref": "reflex", "wil": "will"}
KINDS = ("venom", "toxin", "poison", "parasite", "disease", "curse")  # the more particular first

# The labels of the two lengths of time in a block's head, and what may stand after one.
TIMERS = {
    "onset": re.compile(r"\bonset(?:\stime)?\b(?!\sof\s[a-z]{4})[\s:]{0,3}(?:- (?=\w))?", re.IGNORECASE),
    "max_duration": re.compile(rf"\b(?:{MAXIMUM}|(?<![a-z]\s)duration\b)[\s:]{{0,3}}(?:- (?=\w))?", re.IGNORECASE),
}
TIMER_NAMES = {"onset": "onset", "max_duration": "maximum duration"}
ONE_LENGTH = re.compile(rf"({DURATION})(?! (?:to|or|per|plus|and) | ?[-+/] ?\d|,? \d)(.*)", re.IGNORECASE)
NO_LENGTH = re.compile(r"none|n/a|immediate(?:ly)?|instant(?:aneous)?|unlimited|permanent|indefinite|[—-]", re.I)
NOT_A_LENGTH = "is not one length of time, such as 1d4 days."
FIELD_END = re.compile(rf";|\n\n|\b(?:onset\b|{MAXIMUM}|saving\s?throw\b)", re.IGNORECASE)
# A length of time under a label that we don't know.
UNKNOWN_TIMER = re.compile(rf"(?:[a-z:]{{1,20}} ){{0,2}}{DURATION}", re.IGNORECASE)
STARTS_A_FIELD = re.compile(r"(?:^|[;.,)\n])\s*$")
BEFORE_THE_TIMERS = re.compile(rf"[\s;,.(]*+(?:{WITH_VIRULENT}[\s;,.)]*+)?", re.IGNORECASE)
ANOTHER_SAVE = re.compile(rf"(?i)\bDC\b|\b{SAVE}")
# Lines about the item, as against what it does.
SHOP_LINES = re.compile(
    r"^(?:Source|Price|Usage|Bulk|Activate|Legacy Content|PFS)\b.*|(?i:(?:^|\()level:? \d\d?(?:\)|[;,]|$))",
    re.MULTILINE,
)

# “The damage from it can't be healed”, “nor can damage from it be healed”, “can't heal damage it takes from it”.
DAMAGE_STAYS = re.compile(
    r"(?i)\b(?:damage|hit points|hp)\b[^.;]{0,60}? can(?:'t|not) be (?:healed|restored|regained|recovered)"
    r"|\bnor (?:can )?(?:the |any )?damage\b[^.;]{0,30}? healed"
    r"|\bcan(?:'t|not) (?:regain|recover|heal) (?:any |from )?(?:the )?"
    r"(?:damage|(?:hit points|hp)(?= lost| it los| from (?:this|the|it)\b))"
)
NO_HEALING = re.compile(r"(?i)\bcan(?:'t|not) (?:(?:regain|recover|heal) (?:any )?(?:hit points|hp)\b|be healed while)")
# After either of those, words that let some healing through.
SOME_HEALING = re.compile(r"(?i)[^.;]{0,20}?\b(?:except|other than|naturally|by (?!any)|through|without|from rest)")


@dataclass
class Known:
    """What a file says about a block outside its text."""

    name: str = ""
    traits: list[str] = field(default_factory=list)
    dc: int | None = None
    save: str | None = None


def read_blocks(text: str, known: Known | None = None) -> list[Entry]:
    """Every staged ailment in tidied text."""
    return [_read_block(block, known or Known()) for block in find_blocks(text)]


def _read_block(block: Block, known: Known) -> Entry:
    head = "; ".join([block.head.strip(), *block.late_fields])
    timers = _timer_labels(head)
    fields_start = min([len(head), *(label.start() for label in timers.values())])
    check = _the_save(head, fields_start)
    if check:
        fields_start = min(fields_start, check.start())
    title = _title(head[:fields_start], known)
    name = shorten(title.name or known.name, MAX_NAME)

    source = Source(head)
    source.take(title.start, title.end)
    traits = title.traits + take_traits(source, title.end, fields_start) + known.traits
    traits = list(dict.fromkeys(traits))
    stages, stage_notes = read_stages(name or "The stat block", block.labels, block.bodies)

    entry = Entry({"name": name, "traits": traits[:MAX_TRAITS], "virulent": "virulent" in traits}, game="pf2e")
    entry.fields |= {"onset": None, "max_duration": None, "description": ""}
    entry.fields["stages"] = [stage.fields() for stage in stages]
    _set_kind(entry, stages)
    _set_save(entry, check, known, head)
    for key, label in timers.items():
        _take_timer(entry, key, source, label)
    if check:
        _take_save(entry, source, check)
    _doubt_other_fields(entry, source.rest(fields_start))
    entry.notes += stage_notes

    prose = source.text[title.end : fields_start].replace(leftovers.TAKEN, " ")
    about_it = [SHOP_LINES.sub("", prose), *source.rest(fields_start)]
    around_it = [block.before, source.take(0, title.start), *SHOP_LINES.findall(prose), *traits[MAX_TRAITS:]]
    if known.name:
        about_it.append(block.afterword)
    else:
        around_it.append(block.afterword)  # in pasted text it may be about anything
    _set_healing_block(entry, one_line(" ".join(about_it)))
    leftovers.keep(entry, about_it)
    leftovers.set_aside(entry, around_it)
    _ask_for_unclear_durations(entry, stages)
    return entry


def _title(intro: str, known: Known) -> Title:
    marked = marked_title(intro)
    if marked:
        return marked
    if known.name:
        return Title(0, 0)
    return plain_title(intro)


def _the_save(head: str, timers_start: int) -> re.Match[str] | None:
    """The check after "Saving Throw" or, without that label, one that stands where it would."""
    labelled = last_check(SAVING_THROW, head)
    if labelled:
        return labelled
    bare = last_check(BARE_CHECK, head[:timers_start])
    if bare and BEFORE_THE_TIMERS.fullmatch(head, bare.end(), timers_start):
        return bare
    return None


def _timer_labels(head: str) -> dict[str, re.Match[str]]:
    """The labels of the onset and the maximum duration, as against the same words in a sentence of the description."""
    check = last_check(SAVING_THROW, head)
    labels = {}
    for name, pattern in TIMERS.items():
        for match in pattern.finditer(head):
            follows_the_save = check and 0 <= match.start() - check.end() < 80
            starts_a_field = STARTS_A_FIELD.search(head[max(0, match.start() - 4) : match.start()])
            is_near_the_stages = len(head) - match.end() < 120
            if follows_the_save or (starts_a_field and is_near_the_stages):
                labels[name] = match
    return labels


def _take_timer(entry: Entry, key: str, source: Source, label: re.Match[str]) -> None:
    """Reads an onset or a maximum duration. A field that says more than that is left over, whole."""
    written, end = source.field(label.end(), FIELD_END)
    length = ONE_LENGTH.fullmatch(written)
    if length:
        entry.fields[key] = vocabulary.duration(length[1])
        more = length[2]
        if re.search(rf"\b{DURATION}", more):
            entry.notes.append(f"The {TIMER_NAMES[key]} is {quoted(written)}. The first length of time was taken.")
        if not leftovers.worded([more]):
            source.take(label.start(), end)
    elif NO_LENGTH.fullmatch(written):
        source.take(label.start(), end)
    else:
        entry.ask(key, f"The {TIMER_NAMES[key]} {quoted(written)} {NOT_A_LENGTH}")


def _set_save(entry: Entry, check: re.Match[str] | None, known: Known, head: str) -> None:
    if not check and known.dc is None:
        check = _only_save_in_the_prose(entry, head)
    entry.fields["dc"] = known.dc
    entry.fields["save"] = known.save
    if check and check["dc"]:
        entry.fields["dc"] = int(check["dc"])
    if check and (check["before"] or check["after"]):
        written = check["before"] or check["after"]
        entry.fields["save"] = SAVES[written[:3].lower()]

    if entry.fields["dc"] is None:
        question = "The saving throw has no DC."
        mention = last_check(BARE_CHECK, head)
        if mention:
            question += f" The description mentions {quoted(mention[0])}."
        entry.ask("dc", question)
    if entry.fields["save"] is not None:
        return
    if check and "dc" in entry.fields and entry.fields["kind"] not in ("curse", "other"):
        entry.fields["save"] = "fortitude"
        entry.notes.append(
            "The saving throw names no save, so it was taken as Fortitude, as for any poison or disease."
        )
    else:
        entry.ask("save", "The saving throw is not named as Fortitude, Reflex or Will.")


def _only_save_in_the_prose(entry: Entry, head: str) -> re.Match[str] | None:
    """A block with no line for its save may give it in brackets: “a common ague (DC 15 Fortitude)”."""
    checks = checks_in(BARE_CHECK, head)
    if len(checks) != 1 or "saving throw" in head.lower():
        return None
    check = checks[0]
    is_whole = check["dc"] and (check["before"] or check["after"])
    if not is_whole or not head[: check.start()].endswith("(") or not check[0].endswith(")"):
        return None
    entry.notes.append(f"The block has no Saving Throw, so {quoted(check[0][:-1])} was taken from its description.")
    return check


def _take_save(entry: Entry, source: Source, check: re.Match[str]) -> None:
    """A field that says more, as in "DC 20 Will or Fortitude", is left over, whole."""
    more, end = source.field(check.end(), FIELD_END)
    if not leftovers.worded([more]):
        source.take(check.start(), end)
    elif ANOTHER_SAVE.search(more):
        written = shorten(one_line(f"{check[0]} {more}"), 120)
        entry.notes.append(f"The block says “{written}”. The first save and DC were taken.")


def _doubt_other_fields(entry: Entry, rest: list[str]) -> None:
    """A length of time that stands among the save and the timers may be a misspelt onset."""
    for written in leftovers.worded(";".join(rest).split(";")):
        if UNKNOWN_TIMER.fullmatch(written):
            entry.notes.append(f"{quoted(written)} was not understood. Check the onset and the maximum duration.")


def _set_healing_block(entry: Entry, prose: str) -> None:
    """A block that lets some kinds of healing through can't be run, and stays in the reminder."""
    for pattern, blocks in ((DAMAGE_STAYS, "own"), (NO_HEALING, True)):
        found = pattern.search(prose)
        if found and not SOME_HEALING.match(prose, found.end()):
            entry.fields["blocks_healing"] = blocks
            return


def _ask_for_unclear_durations(entry: Entry, stages: list[Stage]) -> None:
    for index, stage in enumerate(stages):
        if stage.unclear_duration:
            why = f"Stage {index + 1} lasts {quoted(stage.unclear_duration)}, which {NOT_A_LENGTH}"
            entry.ask(f"stages.{index}.duration", why)


def _set_kind(entry: Entry, stages: list[Stage]) -> None:
    named = [kind for kind in KINDS if kind in entry.fields["traits"]]
    if named:
        entry.fields["kind"] = named[0]
    else:
        kind = vocabulary.kind_named_in(entry.name) or _likely_kind(entry, stages)
        entry.fields["kind"] = kind
        entry.notes.append(f"No trait says what kind of ailment this is. It is filed under “{kind}”.")
    if not entry.name:
        entry.name_by_kind()


def _likely_kind(entry: Entry, stages: list[Stage]) -> str:
    """A poison's stages are short."""
    is_quick = any(stage.duration and vocabulary.seconds(stage.duration) < HOUR for stage in stages)
    if is_quick or "drug" in entry.fields["traits"]:
        return "poison"
    return "other"
