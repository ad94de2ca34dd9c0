"""Etherole's blocks: a name, then lines such as "Mortality: 3" and "Interval: 1 day, 10 max"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules import vectors
from rules.refusal import invalid

from . import leftovers
from . import vocabulary as words
from .reading import MAX_AILMENTS, MAX_NAME, Entry, check_count
from .text import quoted, shorten
from .titles import as_name, is_title

LABELS = {
    "mortality": r"mortality(?: rating)?",
    "transmission": r"transmission(?: rating)?",
    "difficulty": r"(?:diagnos(?:tic|is)\s)?difficulty",
    "max_intervals": r"max(?:imum|\.)?(?: number of)? intervals|max(?:imum)?(?=:)",
    "interval": r"intervals?",
    "symptoms": r"(?:signs (?:and|&) )?symptoms?|signs(?=:)",
    "vectors": r"vectors?|(?:spread|transmitted) by(?=:)",
    "onset": r"(?:onset|incubation)(?: period| time)?",
    "curable": r"curable",
    "kind": r"(?:kind|type)(?=:)",
    "name": r"name(?=:)|^(?:ailment|disease)(?=:)",
}
ANY_LABEL = "|".join(f"(?P<{name}>{label})" for name, label in LABELS.items())
# A label has a colon after it. At the start of a line it may have a dash, or go straight on to its number.
LABEL = re.compile(
    rf"(?P<line>^|(?<=[;|] ))?\b(?:{ANY_LABEL})(?: ?[:=]\s{{0,2}}|(?(line)(?: ?— ?| -\s|-\s|[ -](?=\d))|(?!)))",
    re.I | re.M,
)
UNKNOWN_LABEL = re.compile(r"[^\W\d][\w' ]{1,30}?(?::| - | ?—)")
# Where a value stops within its line: before a label that we don't know, or another sentence.
VALUE_END = re.compile(r"[;|,.] (?=[^\W\d][\w' ]{1,30}:)|(?<=[a-z)]{3})\. (?=[A-Z]\w* \w+ \w)")
YES_OR_NO = re.compile(r"(?:(?P<yes>yes|y|true)|no|n|false|never|not curable|incurable)\b(?P<more>.*)", re.I)
MAX_SYMPTOMS = 30
RATINGS = {"mortality": "Mortality", "transmission": "Transmission", "difficulty": "Diagnostic Difficulty"}
RATING = re.compile(r"(\d{1,6})\b(?![.,/-]\d| (?:to|or) \d)(.*)")
INTERVAL = re.compile(rf"(?:every )?({words.DURATION})(.*)", re.IGNORECASE)
MAXIMUM = re.compile(
    r"(?:max(?:imum)?\.?(?: of)?:? ?|x ?|up to )?(\d{1,6})(?: intervals?| times)?(?: ?max(?:imum)?)?(?: intervals?)?",
    re.I,
)
LONGEST = re.compile(rf"(?:max(?:imum)?\.?(?: of)?:? ?|up to )?({words.DURATION})(?: max(?:imum)?)?", re.IGNORECASE)
EVERY = {"hourly": "1 hour", "daily": "1 day", "weekly": "1 week", "monthly": "1 month", "yearly": "1 year"}
PUNCTUATION = " ,;.()/|—-"


@dataclass
class Block:
    intro: str
    values: dict[str, str] = field(default_factory=dict)
    rest: list[str] = field(default_factory=list)  # whatever is neither its name nor a value that was read

    def leave(self, label: str) -> None:
        """For a value of which some or all was not used."""
        self.rest.append(f"{RATINGS.get(label) or label.replace('_', ' ').capitalize()}: {self.values[label]}")


def has_blocks(text: str) -> bool:
    return bool(
        re.search(r"(?im)\bmortality(?: rating)? ?[:=]|^mortality(?: ?[-—] ?| )\d|\bdiagnostic difficulty ?:", text)
    )


def end_of_blocks(text: str) -> int:
    """Where the last block stops, in text that goes on with something else."""
    ratings = [match for match in LABEL.finditer(text) if match.lastgroup in RATINGS]
    if not ratings:
        return 0
    end = ratings[-1].end()
    for count, line in enumerate(text[end:].splitlines(keepends=True)):
        if count and line[0].isupper() and not (LABEL.match(line) or re.match(r"\w+: (?!DC)", line)):
            break
        end += len(line)
    return end


def read_blocks(text: str) -> list[Entry]:
    blocks: list[Block] = []
    above: list[str] = []  # such as a page's heading
    for block in _blocks(text):
        if block.values.keys() & RATINGS.keys():
            blocks.append(block)
        else:
            for label in block.values:
                block.leave(label)
            (blocks[-1].rest if blocks else above).extend([block.intro, *block.rest])
    names = []
    for index, block in enumerate(blocks):
        before, name, after = _around_the_name(block)
        (blocks[index - 1].rest if index else above).append(before)
        block.rest.insert(0, after)
        names.append(name)
    entries = [_read_block(block, name) for block, name in zip(blocks, names, strict=True)]
    if entries:
        leftovers.set_aside(entries[0], above)
    return entries


def _blocks(text: str) -> list[Block]:
    blocks: list[Block] = []
    last = ""
    for label, before in _labelled(text):
        if not blocks:
            blocks.append(Block(before))
        else:
            values = blocks[-1].values
            whole = {*RATINGS, "interval"} <= {*values, last}
            value, intro = _cut(before, last, more_follows=True)
            named = label == "name" or _is_a_name(intro.rpartition("\n")[2])
            if label and (label in (*values, last) or (whole and named)):
                values[last] = value
                blocks.append(Block(intro))
                check_count(len(blocks), MAX_AILMENTS, "ailments")
            else:
                values[last], rest = _cut(before, last, more_follows=False)
                blocks[-1].rest += rest.split("\n\n")
        last = label
    return blocks


def _labelled(text: str) -> Iterator[tuple[str, str]]:
    """Each label with the text before it, and then no label with the text that is left."""
    start = 0
    for match in LABEL.finditer(text):
        yield match.lastgroup or "", text[start : match.start()]
        start = match.end()
    yield "", text[start:]


def _cut(text: str, label: str, more_follows: bool) -> tuple[str, str]:
    """A field's value, which may be wrapped, and the text after it."""
    paragraph, _, rest = text.strip().partition("\n\n")
    lines = paragraph.split("\n")
    a_line_each = label == "symptoms" and "," not in lines[0].rstrip(",")
    to_the_end = a_line_each and (bool(rest) or not more_follows)
    count = 1
    while count < len(lines) and _goes_on(lines[count - 1], lines[count], to_the_end):
        count += 1
    if more_follows and not rest and count == len(lines) > 1 and text.islower() and not lines[-2].endswith(","):
        count -= 1
    value, *more = VALUE_END.split((", " if a_line_each else " ").join(lines[:count]), maxsplit=1)
    return value.strip(" ;|"), "\n".join([*more, *lines[count:], "", rest]).strip()


def _goes_on(last: str, line: str, is_a_list: bool) -> bool:
    if last.endswith((",", " and")):
        return True
    is_a_sentence = line.endswith(".") and len(line.split()) > 3
    return not UNKNOWN_LABEL.match(line) and (not line[0].isupper() or (is_a_list and not is_a_sentence))


def _is_a_name(line: str) -> bool:
    return is_title(line) and not UNKNOWN_LABEL.match(line.rstrip(":"))


def _around_the_name(block: Block) -> tuple[str, str, str]:
    lines = [line for line in block.intro.split("\n") if line]
    if "name" in block.values:
        return " ".join(lines), block.values["name"], ""
    titles = [index for index, line in enumerate(lines) if is_title(line) and _may_be_a_name(lines, index)]
    if not titles:
        return "", "", " ".join(lines)
    place = max(titles, key=lambda index: (_is_a_name(lines[index]), index))
    return " ".join(lines[:place]), as_name(lines[place]), " ".join(lines[place + 1 :])


def _read_block(block: Block, name: str) -> Entry:
    values = block.values
    stated = re.search(r" \((\w+)\)$", name)
    if stated and stated[1].lower() in words.KIND_WORDS:
        name, values["kind"] = name[: stated.start()], stated[1]
    entry = Entry({"name": shorten(name, MAX_NAME) or "Unnamed ailment"}, unnamed=not name)
    _set_kind(entry, block)
    remarks = {key: _set_rating(entry, key, values.get(key)) for key in RATINGS}
    travels = _listed(values.get("vectors") or remarks.pop("transmission"))
    entry.fields["vectors"] = vectors.for_an_entry([shorten(vector, MAX_NAME).lower() for vector in travels])
    for key, remark in remarks.items():
        if remark:
            block.leave(key)
    _set_course(entry, block)
    if "curable" in values:
        _set_curable(entry, block)
    if "symptoms" in values:
        symptoms = _listed(values["symptoms"])
        entry.fields["symptoms"] = [shorten(symptom, MAX_NAME) for symptom in symptoms[:MAX_SYMPTOMS]]
        if entry.fields["symptoms"] != symptoms:
            block.leave("symptoms")
    leftovers.keep(entry, block.rest)
    return entry


def _may_be_a_name(lines: list[str], index: int) -> bool:
    """Not the short last line of a wrapped paragraph."""
    return not (index and lines[index][0].islower() and not lines[index - 1].islower())


def _set_kind(entry: Entry, block: Block) -> None:
    stated = block.values.get("kind", "").strip(PUNCTUATION)
    kind = "other" if stated.lower() == "other" else words.kind_named_in(stated)
    entry.fields["kind"] = kind or words.kind_named_in(entry.name) or "disease"
    if stated and stated.lower() != kind:
        block.leave("kind")
    if not kind:
        entry.notes.append(
            f"The block doesn't say what kind of ailment this is. It is filed under “{entry.fields['kind']}”."
        )


def _set_rating(entry: Entry, key: str, written: str | None) -> str:
    """Read a rating, and return what follows its number."""
    if not written:
        entry.ask(key, f"The block gives no {RATINGS[key]}.")
        return ""
    match = RATING.fullmatch(re.sub(r"(?i)^none\b", "0", written))
    if not match or int(match[1]) > 12:
        raise invalid(f"{entry.name}: {RATINGS[key]} is {quoted(written)}, and must be a number from 0 to 12.")
    entry.fields[key] = int(match[1])
    return match[2].strip(PUNCTUATION)


def _set_course(entry: Entry, block: Block) -> None:
    values = block.values
    written = re.sub(r"^\w+", lambda word: EVERY.get(word[0].lower(), word[0]), values.get("interval", ""))
    interval = INTERVAL.fullmatch(written)
    if interval:
        entry.fields["interval"] = words.duration(interval[1])
    else:
        entry.ask("interval", "The block gives no interval that reads as a length of time, such as 1 day.")
        if written:
            block.leave("interval")
    if interval and values.get("max_intervals") and interval[2].strip(PUNCTUATION):
        block.leave("interval")
    written = values.get("max_intervals") or (interval[2] if interval else "")
    if (maximum := _intervals_in(written.strip(PUNCTUATION), entry.fields.get("interval", ""))) is not None:
        entry.fields["max_intervals"] = maximum
    else:
        entry.ask("max_intervals", "The block gives no maximum number of intervals, as in “1 day, 10 max”.")
        if written.strip(PUNCTUATION):
            block.leave("max_intervals" if values.get("max_intervals") else "interval")
    if onset := re.fullmatch(words.DURATION, values.get("onset", "").strip(PUNCTUATION), re.IGNORECASE):
        entry.fields["onset"] = words.duration(onset[0])
    elif values.get("onset", "none").strip(PUNCTUATION).lower() not in ("none", "immediate", ""):
        entry.ask("onset", f"The onset {quoted(values['onset'])} is not a length of time.")


def _set_curable(entry: Entry, block: Block) -> None:
    answer = YES_OR_NO.fullmatch(block.values["curable"])
    if answer:
        entry.fields["curable"] = bool(answer["yes"])
    if not answer or answer["more"].strip(PUNCTUATION):
        block.leave("curable")


def _intervals_in(written: str, interval: str) -> int | None:
    """A maximum, as a count ("10 max") or as a length that is a whole number of intervals ("2 weeks max")."""
    if count := MAXIMUM.fullmatch(written):
        return int(count[1])
    longest, each = LONGEST.fullmatch(written), words.seconds(interval)
    if not longest or not each or re.search(r"(?i)d\d", written):
        return None
    whole, left = divmod(words.seconds(words.duration(longest[1])), each)
    return None if left else whole


def _listed(written: str) -> list[str]:
    parts = (
        re.sub(r"^(?:and|or|via|by) ", "", part.strip(" .")) for part in re.split(r"[,;](?![^(]{0,80}\))", written)
    )
    # A capital that only starts the line is no part of the symptom.
    items = [part[0].lower() + part[1:] if part[1:].islower() else part for part in parts if part]
    return [item for item in items if item.lower() != "none"]
