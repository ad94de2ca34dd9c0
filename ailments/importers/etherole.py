"""Etherole's blocks: a name, then lines such as "Mortality: 3" and "Interval: 1 day, 10 max"."""

import re

from rules.refusal import invalid
from rules.values import vectors

from . import leftovers
from . import vocabulary as words
from .etherole_blocks import RATINGS, Block, find_blocks
from .reading import MAX_NAME, Entry
from .text import quoted, shorten

YES_OR_NO = re.compile(r"(?:(?P<yes>yes|y|true)|no|n|false|never|not curable|incurable)\b(?P<more>.*)", re.I)
MAX_SYMPTOMS = 30
RATING = re.compile(r"(\d{1,6})\b(?![.,/-]\d| (?:to|or) \d)(.*)")
INTERVAL = re.compile(rf"(?:every )?({words.DURATION})(.*)", re.IGNORECASE)
MAXIMUM = re.compile(
    r"(?:max(?:imum)?\.?(?: of)?:? ?|x ?|up to )?(\d{1,6})(?: intervals?| times)?(?: ?max(?:imum)?)?(?: intervals?)?",
    re.I,
)
LONGEST = re.compile(rf"(?:max(?:imum)?\.?(?: of)?:? ?|up to )?({words.DURATION})(?: max(?:imum)?)?", re.IGNORECASE)
EVERY = {"hourly": "1 hour", "daily": "1 day", "weekly": "1 week", "monthly": "1 month", "yearly": "1 year"}
PUNCTUATION = " ,;.()/|—-"


def read_blocks(text: str) -> list[Entry]:
    blocks, above = find_blocks(text)
    entries = [_read_block(block) for block in blocks]
    if entries:
        leftovers.set_aside(entries[0], above)
    return entries


def _read_block(block: Block) -> Entry:
    name, values = block.name, block.values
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
