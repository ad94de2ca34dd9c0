"""Telling a format from its content: first the wrapping, then JSON, a table, a note or plain text."""

import re
from pathlib import PurePosixPath

from striprtf.striprtf import rtf_to_text

from rules.refusal import Refusal, invalid
from rules.rule_set import RuleSet
from rules.rule_sets import RULE_SETS
from rules.values import effort

from . import causes, fantasy_statblocks, json_files, own_formats
from .containers import archives, markdown, workbooks
from .dnd5e.five_etools import untagged
from .fitting import fit
from .leftovers import some_of
from .markup import plain
from .notes import read_note
from .prose import read_prose
from .reading import MAX_BYTES, Reading
from .tables import grid, party_list
from .tables.any_table import read_table
from .text import decode, one_line, quoted, shorten, visible

# An object, or a list. The Homebrewery's “{{monster” and Obsidian's “[[a link]]” are neither.
JSON = re.compile(r'\s*+(?:\{(?!\{)|(?:\[\s*+)++(?:[\]{"]|\d+,|$))')
JSON_UNDER_A_TITLE = re.compile(r'^ *+(?:\[\s*+)?\{\s*+"', re.MULTILINE)
# What a chat puts round a pasted file.
CODE_FENCE = re.compile(r"^```\w*+ *+$", re.MULTILINE)
MARKDOWN_TABLE = re.compile(r"^[>| :]*+-[-: ]*+\|[-|: ]*+$", re.MULTILINE)
# A Fantasy Statblocks creature without its fence.
BARE_YAML = re.compile(r"(?ms)\A(?=\s*[a-z_]+: )(?=.*^name: )(?=.*^hp: )(?=.*^(?:stats|actions|armorclass):)")
CHARACTERS_TO_A_STEP = 50
NOTE_SUFFIXES = (".md", ".markdown")


def read(data: bytes, filename: str, rules: str) -> Reading:
    """What a file holds, for a campaign of this rule set.

    The file's name never decides its format. It says which file is at fault, and names a note that has no heading.
    """
    name = one_line(visible(filename))
    try:
        if len(data) > MAX_BYTES:
            raise Refusal("too_large", "An import can be 5 MB at most.")
        return _read_file(data, name, RULE_SETS[rules], archives.Allowance())
    except Refusal as refusal:
        if name in ("", "paste.txt"):
            raise
        raise Refusal(refusal.code, f"{shorten(name, 80)}: {refusal.message}") from refusal


def _read_file(
    data: bytes, name: str, rules: RuleSet, allowance: archives.Allowance, may_be_a_zip: bool = True
) -> Reading:
    if not data.startswith(archives.SIGNATURES):
        causes.refuse_other_files(data)
        return fit(_read_text(_as_text(data), name, rules), rules)
    archive = archives.open_zip(data)
    if workbooks.is_workbook(archive):
        allowance.spend(archive.infolist())
        return fit(_read_workbook(data, rules), rules)
    causes.refuse_documents(archive.namelist())
    if not may_be_a_zip:
        raise invalid("A zip inside a zip is not opened.")
    files, others = archives.unpack(archive, allowance)
    return _read_folder(files, others, rules, allowance)


def _read_folder(
    files: list[tuple[str, bytes]], others: list[str], rules: RuleSet, allowance: archives.Allowance
) -> Reading:
    """A vault has many notes on other things, and one bad file doesn't cost the good ones."""
    reading = Reading()
    empty = [_short_name(path) for path in others]
    faults = []
    for path, data in files:
        name = _short_name(path)
        try:
            found = _read_file(data, name, rules, allowance, may_be_a_zip=False)
        except causes.NothingFound:
            empty.append(name)
        except Refusal as refusal:
            if refusal.code == "too_large":
                raise
            faults.append(f"Left out: {name}. {refusal.message}")
        else:
            found.notes = [f"{name}: {note}" for note in found.notes]
            reading.extend(found)
    reading.notes += faults
    if empty:
        reading.notes.append(f"Left out, with nothing to import ({len(empty):,}): {some_of(empty)}.")
    if reading.is_empty:
        raise invalid(" ".join(["Nothing in this zip can be imported.", *reading.notes[:3]]))
    reading.offer_incomplete_entries()
    return reading


def _short_name(path: str) -> str:
    return one_line(visible(PurePosixPath(path).name))[-120:]


def _read_workbook(data: bytes, rules: RuleSet) -> Reading:
    reading = Reading()
    unused = []
    for title, rows in workbooks.sheets(data).items():
        try:
            found = read_table(grid.as_text(rows), rules)
        except Refusal as refusal:
            raise invalid(f"In the sheet {quoted(title)}: {refusal.message}") from refusal
        if found:
            reading.extend(found)
        elif any(map(any, rows)):
            unused.append(quoted(title))
    if reading.is_empty:
        raise causes.NothingFound(causes.NO_SHEET)
    if unused:
        reading.notes.append(f"Left over, as sheets with no header that Leechbook knows: {some_of(unused)}.")
    return reading


def _as_text(data: bytes) -> str:
    text = decode(data)
    if not text.lstrip().startswith("{\\rtf"):
        return text
    try:
        return visible(rtf_to_text(text))
    except (ValueError, LookupError) as error:
        raise invalid("This RTF document is damaged. Copy its text and paste it.") from error


def _read_text(text: str, name: str, rules: RuleSet) -> Reading:
    effort.spend(len(text) // CHARACTERS_TO_A_STEP)  # a small zip can hold a great deal of text
    unfenced = CODE_FENCE.sub("", text)
    if not unfenced.strip():
        raise causes.NothingFound("There is nothing in it.")
    reading = own_formats.read_copied_text(unfenced)  # first, since an entry's name may start as JSON does
    if reading:
        return reading
    if JSON.match(unfenced):
        return json_files.read_json(unfenced, rules)
    reading = _read_json_under_a_title(unfenced, rules)
    if reading:
        return reading

    if not MARKDOWN_TABLE.search(text):
        reading = read_table(unfenced, rules)
    if not reading:
        reading = _read_words(untagged(text), PurePosixPath(name), rules)
    if not reading.is_empty:
        return reading
    party = party_list.read_party(markdown.as_text(unfenced), rules)
    if party:
        return party
    raise causes.why_nothing(text, reading.notes, rules)


def _read_json_under_a_title(text: str, rules: RuleSet) -> Reading | None:
    start = JSON_UNDER_A_TITLE.search(text, 0, 1_000)
    if not start:
        return None
    title = text[: start.start()]
    # Empty lines stand in for the title, so that a fault is reported on its true line.
    reading = json_files.read_json("\n" * title.count("\n") + text[start.start() :], rules)
    reading.notes.append(f"Left over, above the JSON: {quoted(title)}.")
    return reading


def _read_words(text: str, path: PurePosixPath, rules: RuleSet) -> Reading:
    if BARE_YAML.match(text):
        return fantasy_statblocks.read_block(text)
    if path.suffix.lower() in NOTE_SUFFIXES:
        return read_note(text, rules, file_title=path.stem)
    if markdown.is_markdown(text):
        return read_note(text, rules, file_title="")
    return read_prose(plain(text))
