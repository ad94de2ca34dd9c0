"""Etherole's blocks: a name, then lines such as "Mortality: 3" and "Interval: 1 day, 10 max"."""

import re

from rules.refusal import invalid
from rules.values import vectors

from .. import leftovers, vocabulary
from ..reading import MAX_NAME, Entry
from ..text import quoted, shorten
from .etherole_blocks import RATINGS, Block, find_blocks

YES_OR_NO = re.compile(r"(?:(?P<yes>yes|y|true)|no|n|false|never|not curable|incurable)\b(?P<more>.*)", re.I)
MAX_SYMPTOMS = 30
# A number that is no range or fraction, and what follows it.
RATING = re.compile(r"(\d{1,6})\b(?![.,/-]\d| (?:to|or) \d)(.*)")
INTERVAL = re.compile(rf"(?:every )?({vocabulary.DURATION}){vocabulary.AND_NO_MORE}(.*)", re.IGNORECASE)
# A maximum as a count, “10 max”, or as a length, “up to 2 weeks”.
MAXIMUM = re.compile(
    r"(?:max(?:imum)?\.?(?: of)?:? ?|x ?|up to )?(\d{1,6})(?: intervals?| times)?(?: ?max(?:imum)?)?(?: intervals?)?",
    re.I,
)
LONGEST = re.compile(
    rf"(?:max(?:imum)?\.?(?: of)?:? ?|up to )?({vocabulary.DURATION})(?: max(?:imum)?)?", re.IGNORECASE
)
EVERY = {"hourly": "1 hour", "daily": "1 day", "weekly": "1 week", "monthly": "1 month", "yearly": "1 year"}
KIND_IN_BRACKETS = re.compile(r" \((\w+)\)$")
BETWEEN_ITEMS = re.compile(r"[,;](?![^(]{0,80}\))")
JOINING_WORD = re.compile(r"^(?:and|or|via|by) ")
PUNCTUATION = " ,;.()/|—-"


def read_blocks(text: str) -> list[Entry]:
    blocks, above = find_blocks(text)
    entries = [_read_block(block) for block in blocks]
    if entries:
        leftovers.set_aside(entries[0], above)
    return entries


def _read_block(block: Block) -> Entry:
    name = block.name
    stated = KIND_IN_BRACKETS.search(name)
    if stated and stated[1].lower() in vocabulary.KIND_WORDS:
        name = name[: stated.start()]
        block.values["kind"] = stated[1]
    entry = Entry({"name": shorten(name, MAX_NAME) or "Unnamed ailment"}, unnamed=not name)
    _set_kind(entry, block)
    _set_ratings_and_vectors(entry, block)
    _set_interval_and_maximum(entry, block)
    _set_onset(entry, block)
    if "curable" in block.values:
        _set_curable(entry, block)
    if "symptoms" in block.values:
        _set_symptoms(entry, block)
    leftovers.keep(entry, block.rest)
    return entry


def _set_kind(entry: Entry, block: Block) -> None:
    stated = block.values.get("kind", "").strip(PUNCTUATION).lower()
    kind = vocabulary.kind_named_in(stated)
    if stated == "other":
        kind = "other"
    if stated and stated != kind:
        block.leave("kind")
    if not kind:
        kind = vocabulary.kind_named_in(entry.name) or "disease"
        entry.notes.append(f"The block doesn't say what kind of ailment this is. It is filed under “{kind}”.")
    entry.fields["kind"] = kind


def _set_ratings_and_vectors(entry: Entry, block: Block) -> None:
    """Without a line of their own, the vectors follow the Transmission's number."""
    remarks = {key: _set_rating(entry, key, block.values.get(key)) for key in RATINGS}
    written = block.values.get("vectors") or remarks.pop("transmission")
    entry.fields["vectors"] = vectors.for_an_entry([shorten(vector, MAX_NAME).lower() for vector in _listed(written)])
    for key, remark in remarks.items():
        if remark:
            block.leave(key)


def _set_rating(entry: Entry, key: str, written: str | None) -> str:
    """Reads a rating, and gives what follows its number."""
    if not written:
        entry.ask(key, f"The block gives no {RATINGS[key]}.")
        return ""
    match = RATING.fullmatch(re.sub(r"(?i)^none\b", "0", written))
    if not match or int(match[1]) > 12:
        raise invalid(f"{entry.name}: {RATINGS[key]} is {quoted(written)}, and must be a number from 0 to 12.")
    entry.fields[key] = int(match[1])
    return match[2].strip(PUNCTUATION)


def _set_interval_and_maximum(entry: Entry, block: Block) -> None:
    """The maximum has a line of its own, or follows the interval: "1 day, 10 max"."""
    after_the_interval = _set_interval(entry, block)
    label = "interval"
    written = after_the_interval
    if block.values.get("max_intervals"):
        label = "max_intervals"
        written = block.values[label].strip(PUNCTUATION)
        if after_the_interval:
            block.leave("interval")

    maximum = _intervals_in(written, entry.fields.get("interval", ""))
    if maximum is not None:
        entry.fields["max_intervals"] = maximum
        return
    entry.ask("max_intervals", "The block gives no maximum number of intervals, as in “1 day, 10 max”.")
    if written:
        block.leave(label)


def _set_interval(entry: Entry, block: Block) -> str:
    """Reads the interval, and gives what follows it."""
    written = re.sub(r"^\w+", lambda word: EVERY.get(word[0].lower(), word[0]), block.values.get("interval", ""))
    interval = INTERVAL.fullmatch(written)
    if interval:
        entry.fields["interval"] = vocabulary.duration(interval[1])
        return interval[2].strip(PUNCTUATION)
    entry.ask("interval", "The block gives no interval that reads as a length of time, such as 1 day.")
    if written:
        block.leave("interval")
    return ""


def _intervals_in(written: str, interval: str) -> int | None:
    """A maximum, as a count ("10 max") or as a length that is a whole number of intervals ("2 weeks max")."""
    count = MAXIMUM.fullmatch(written)
    if count:
        return int(count[1])
    longest = LONGEST.fullmatch(written)
    each = vocabulary.seconds(interval)
    if not longest or not each or re.search(r"(?i)d\d", written):
        return None
    whole, left = divmod(vocabulary.seconds(vocabulary.duration(longest[1])), each)
    if left:
        return None
    return whole


def _set_onset(entry: Entry, block: Block) -> None:
    written = block.values.get("onset", "").strip(PUNCTUATION)
    if re.fullmatch(vocabulary.DURATION, written, re.IGNORECASE):
        entry.fields["onset"] = vocabulary.duration(written)
    elif written.lower() not in ("none", "immediate", ""):
        entry.ask("onset", f"The onset {quoted(block.values['onset'])} is not a length of time.")


def _set_curable(entry: Entry, block: Block) -> None:
    answer = YES_OR_NO.fullmatch(block.values["curable"])
    if answer:
        entry.fields["curable"] = bool(answer["yes"])
    if not answer or answer["more"].strip(PUNCTUATION):
        block.leave("curable")


def _set_symptoms(entry: Entry, block: Block) -> None:
    symptoms = _listed(block.values["symptoms"])
    entry.fields["symptoms"] = [shorten(symptom, MAX_NAME) for symptom in symptoms[:MAX_SYMPTOMS]]
    if entry.fields["symptoms"] != symptoms:
        block.leave("symptoms")


def _listed(written: str) -> list[str]:
    items = []
    for part in BETWEEN_ITEMS.split(written):
        item = JOINING_WORD.sub("", part.strip(" ."))
        if item[1:].islower():  # a capital that only starts the line is no part of the symptom
            item = item.lower()
        if item and item.lower() != "none":
            items.append(item)
    return items
