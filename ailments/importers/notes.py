"""A note in Markdown. Each heading that names something starts a topic, which is read by itself."""

import re
from dataclasses import dataclass, field

from rules.refusal import Refusal
from rules.rule_set import RuleSet

from . import fantasy_statblocks, leftovers, prose, vocabulary
from .containers import markdown, yaml_blocks
from .markup import plain
from .nodes import NOTHING, Node
from .reading import MAX_AILMENTS, MAX_NAME, Entry, Reading, check_count
from .tables import grid
from .tables.any_table import read_table
from .text import shorten
from .titles import as_name

# Headings that part one topic, and name none.
PART_HEADING = re.compile(
    r"(?i)(?:the |game )?(?:stages?|description|overview|summary|details|lore|history|appearance|flavou?r(?: text)?"
    r"|background|notes?|(?:gm|dm) notes?|mechanics|rules|stat(?:istic)?s|stat ?block|effects?|progression|course"
    r"|cures?|treatments?|recovery|infection|exposure|contracting(?: it)?|spread|causes?|source|environment|tactics"
    r"|traits|abilities|attacks|features|(?:bonus |legendary |lair |mythic )?actions|reactions|saving throws?"
    r"|symptoms|transmission|affliction|crafting|harvesting):?"
)
# Headings that are the label of what stands under them, so they stay in the text.
LABEL_HEADING = re.compile(
    r"(?i)(?:stage \d\d?\b.*|onset|incubation|(?:maximum )?duration|saving throw\b.*|symptoms):?"
)
STAT_BLOCK_HEADING = re.compile(r"(?i)traits|(?:bonus |legendary |lair |mythic )?actions|reactions")
HIT_POINTS = re.compile(r"(?im)^(?:hit points|hp)\b:? ?\d")
OVER_VALUES = re.compile(r"(?i)|values?|details?|stats?|\d.*")


@dataclass
class Topic:
    title: str
    level: int
    paragraphs: list[str] = field(default_factory=list)
    is_a_creature: bool = False

    def add(self, paragraph: str) -> None:
        if paragraph != self.title:  # a stat block's fence repeats its name
            self.paragraphs.append(paragraph)
        self.is_a_creature |= bool(HIT_POINTS.search(paragraph))

    @property
    def text(self) -> str:
        return plain("\n\n".join([self.title, *self.paragraphs]))


def read_note(text: str, rules: RuleSet, file_title: str) -> Reading:
    """Obsidian names a note by its file, so `file_title` serves for an entry that has no other name."""
    document = markdown.parse(text)
    reading = Reading()
    properties = _properties(document.front_matter, reading)
    if fantasy_statblocks.is_creature(properties):
        reading.extend(fantasy_statblocks.read_creature(properties))
    in_front_matter = [creature.name for creature in reading.creatures]
    for block in document.yaml_blocks:
        try:
            reading.extend(fantasy_statblocks.read_block(block, in_front_matter))
        except Refusal as refusal:
            reading.notes.append(f"Left out: a stat block. {refusal.message}")

    found = Reading()
    unused = []
    faults: list[Refusal] = []
    topics = _topics(document, rules, reading, faults)
    for topic in topics:
        own = _read_topic(topic, may_fail=len(topics) > 1 or not reading.is_empty)
        found.extend(own)
        if own.is_empty and topic.paragraphs:
            unused.append(topic.text)
    if found.is_empty and reading.is_empty:
        # Some vaults keep all of a note's text in its properties, and only show it in the body.
        found = _read_topic(Topic("", 0, [markdown.as_text(properties["description"].text)]), may_fail=True)
    if len(found.ailments) == 1 and not found.creatures:
        _apply_properties(found.ailments[0], properties, file_title)
    reading.extend(found)
    if faults and reading.is_empty:
        raise faults[0]
    reading.notes += [f"Left out: a table. {fault.message}" for fault in faults]
    reading.notes += leftovers.not_kept([" ".join(unused)])
    return reading


def _properties(front_matter: str, reading: Reading) -> Node:
    """A template's placeholders can spoil the front matter, and the rest of the note is still of use."""
    try:
        return yaml_blocks.load(front_matter)
    except Refusal as refusal:
        reading.notes.append(f"The front matter was passed over. {refusal.message}")
        return NOTHING


def _topics(document: markdown.Document, rules: RuleSet, reading: Reading, faults: list[Refusal]) -> list[Topic]:
    """A table that is a roster or a list of entries goes into `reading`, or its refusal into `faults`.

    Any other table stays in its topic's text.
    """
    check_count(len(document.sections), 10 * MAX_AILMENTS, "headings")
    topics = [Topic("", 0)]
    for section in document.sections:
        title = plain(section.title)
        topic = topics[-1]
        if LABEL_HEADING.fullmatch(title) or STAT_BLOCK_HEADING.fullmatch(title):
            topic.add(title)
        elif topic.is_a_creature and section.level > topic.level > 0 and not _holds_a_creature(section):
            topic.add(title)  # such as an action's name
        elif title and not PART_HEADING.fullmatch(title):
            topics.append(Topic(title, section.level))
        for block in section.blocks:
            if isinstance(block, str):
                topics[-1].add(block)
                continue
            try:
                _add_table(block, topics[-1], rules, reading)
            except Refusal as refusal:
                faults.append(refusal)
    return [topic for topic in topics if topic.title or topic.paragraphs]


def _add_table(rows: list[list[str]], topic: Topic, rules: RuleSet, reading: Reading) -> None:
    headers = [cell.lower() for cell in rows[0]]
    if headers[0] == "stage":
        topic.add("\n".join(_stage_in_words(headers, row) for row in rows[1:]))
        return
    if _is_of_a_stat_block(rows):
        topic.add(markdown.block_as_text(rows))
        return
    found = read_table(grid.as_text(rows), rules)
    if found:
        reading.extend(found)
    else:
        topic.add(markdown.block_as_text(rows))


def _is_of_a_stat_block(rows: list[list[str]]) -> bool:
    """Labels and values, with Hit Points among them. A turned roster would have a hero's name over the values."""
    if len(rows[0]) != 2 or not HIT_POINTS.search(markdown.block_as_text(rows)):
        return False
    return bool(OVER_VALUES.fullmatch(rows[0][1]))


def _stage_in_words(headers: list[str], row: list[str]) -> str:
    """A row of a table of stages, as a stat block prints it."""
    cells = dict(zip(headers[1:], row[1:], strict=False))
    duration = cells.pop("duration", "")
    effects = [cell for cell in cells.values() if cell.lower() not in grid.BLANK]
    words = f"Stage {row[0].lower().removeprefix('stage').strip()} {', '.join(effects)}"
    if duration.lower() in grid.BLANK:
        return words
    return f"{words} ({duration})"


def _holds_a_creature(section: markdown.Section) -> bool:
    return any(HIT_POINTS.search(markdown.block_as_text(block)) for block in section.blocks)


def _read_topic(topic: Topic, may_fail: bool) -> Reading:
    """One topic that can't be read doesn't cost the note its others."""
    try:
        found = prose.read_prose(topic.text)
    except Refusal as refusal:
        if not may_fail:
            raise
        return Reading(notes=[f"Left out: {topic.title or 'the opening text'}. {refusal.message}"])
    if found.creatures:
        _give_name(found.creatures[0], topic.title)
    elif found.ailments:
        _give_name(found.ailments[0], topic.title)
    return found


def _give_name(entry: Entry, name: str) -> None:
    if entry.unnamed and as_name(name):
        entry.fields["name"] = shorten(as_name(name), MAX_NAME)
        entry.unnamed = False


def _apply_properties(entry: Entry, properties: Node, file_title: str) -> None:
    """The front matter may know the name, and its tags the kind: "trait/disease"."""
    aliases = properties["aliases"]
    names = [properties["name"].name, properties["title"].name, aliases.name, aliases.at(0).name]
    for name in sorted(names, key=str.islower):  # a name in lower case may be only the file's slug
        _give_name(entry, name)
    _give_name(entry, file_title)
    tags = [*properties["tags"].texts, *properties["traits"].texts, properties["type"].text, properties["kind"].text]
    words = [tag.rpartition("/")[2].lower() for tag in tags]
    if entry.form == "staged" and "virulent" in words:
        entry.fields["virulent"] = True
    kinds = [word for word in words if word in vocabulary.KIND_WORDS]
    guesses = [note for note in entry.notes if "filed under" in note]
    if kinds and (guesses or entry.fields["kind"] == "other"):
        entry.fields["kind"] = kinds[0]
        entry.notes = [note for note in entry.notes if note not in guesses]
