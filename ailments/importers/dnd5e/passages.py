"""Pasted text cut into passages: a poison or a disease under its title, or one action of a creature."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from . import labelled, phrases

MAX_TITLE = 70
SMALL_WORDS = {"a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"}
BRACKETS = re.compile(r" ?\([^()]{0,80}\)")
# An action's name at the start of its paragraph: “Poison Breath (Recharge 6).”
RUN_IN = re.compile(r"(?P<name>[^\W\d_][^.:()]{1,50}?(?: ?\([^()]{1,80}\))?)(?:[.:]| [-–—])(?: |$)")
DELIVERY = r"(?:contact|ingested|inhaled|injury)"
# The line under a title that says what sort of thing it is.
SUBTITLE = re.compile(
    rf"(?i)(?:type:? )?(?:poison,? \(?)?{DELIVERY}(?:(?:, | or |/){DELIVERY}){{0,3}}\)?(?: poison)?"
    r"|poison, (?:(?:un)?common|(?:very )?rare|legendary)[\w, ]{0,30}"
    r"|magical contagion|disease|poison|(?:adventuring gear|gear|item|consumable), poison(?: \([^()]{1,30}\))?"
    r"|(?:mechanical|magic|nuisance|deadly) (?:trap|hazard)(?: \(levels? [^()]{1,20}\))?"
    r"|(?:potion|weapon|wondrous item)(?: \([^()]{1,60}\))?, "
    r"(?:(?:un)?common|(?:very )?rare|legendary)(?: \([^()]{1,60}\))?"
)
# A line about the item, as against what it does.
SHOP_LINE = re.compile(r"(?i)(?:source|price|cost|weight|properties|rarity|value)\b[^:.]{0,12}:.{0,200}")
# A line from the top of a creature's stat block.
STATISTIC = re.compile(
    r"(?i)(?:armor class|hit points|AC|HP|speed|initiative|challenge|CR):? \+?\d"
    r"|(?:tiny|small|medium|large|huge|gargantuan) .{3,60}, "
    r"|(?:STR|DEX|CON|INT|WIS|CHA|MOD|SAVE)\b(?: \d|$| [A-Z]{3}\b)|[\d|+-][\d|() +-]*$|\|"
    r"|(?-i:Saving Throws|Skills|Senses|Languages|Gear|Proficiency Bonus"
    r"|(?:Damage |Condition )?(?:Immunities|Resistances|Vulnerabilities))\b"
)
HEADING = re.compile(r"(?i)traits|(?:bonus |legendary |lair |mythic )?actions|reactions")
# Labels that look like a title or an action's name, and are none.
NO_NAME = re.compile(
    rf"(?i){phrases.LABEL}|hit:|effect:|trigger:|response:|onset|incubation|duration|symptoms|price|cost"
    rf"|[^.]{{0,30}}(?:attack(?: roll)?|saving throw|save):"
)
GOES_ON_AFTER = ("ft.", "Attack:", "Roll:", "Throw:", "Hit:", "Failure:", "Failures:", "More:", "Success:")
ENDS_A_SENTENCE = re.compile(r"[.!?:][\"”)]?$")


@dataclass
class Passage:
    title: str = ""
    action: str = ""  # of a creature
    subtitle: str = ""
    paragraphs: list[str] = field(default_factory=list)
    statistics: list[str] = field(default_factory=list)
    shop_lines: list[str] = field(default_factory=list)

    @property
    def heading(self) -> str:
        return f"{self.title} {self.subtitle} {self.action}"

    @property
    def text(self) -> str:
        return " ".join(self.paragraphs)


def passages(text: str) -> list[list[Passage]]:
    """For each title, its passages. Only a creature has more than one."""
    return [_passages_of(section) for section in sections(text)]


def sections(text: str) -> list[Passage]:
    """Each title with all that stands under it. Lines that a page's width broke are joined again."""
    found = [Passage()]
    paragraphs: list[list[list[str]]] = [[]]  # for each section, the lines of each paragraph
    is_open = False  # the last line stopped in the middle of a sentence
    for before, line in pairwise(["", *text.split("\n")]):
        if not line:
            continue
        section = found[-1]
        has_text = bool(paragraphs[-1])
        is_prose = False
        if is_open and labelled.FIELD.match(paragraphs[-1][-1][0]) and labelled.ANY_LABEL.match(line):
            is_open = False
        if is_open and not _starts_afresh(line, after_a_gap=not before):
            paragraphs[-1][-1].append(line)
            is_prose = True
        elif STATISTIC.match(line) or HEADING.fullmatch(line):
            section.statistics.append(line)
        elif SHOP_LINE.fullmatch(line) and not phrases.SAVE.search(line):
            section.shop_lines.append(line)
        elif section.title and not has_text and SUBTITLE.fullmatch(line):
            section.subtitle = line
        elif _is_a_title(line) and (has_text or not section.statistics):
            found.append(Passage(line.rstrip(".:")))
            paragraphs.append([])
        elif not section.title and not has_text and _is_a_plain_name(line):
            section.title = line
        else:
            paragraphs[-1].append([line])
            is_prose = True
        is_open = is_prose and (not ENDS_A_SENTENCE.search(line) or line.endswith(GOES_ON_AFTER))
    for section, own in zip(found, paragraphs, strict=True):
        section.paragraphs = [" ".join(lines) for lines in own]
    return [section for section in found if section.title or section.paragraphs or section.statistics]


def _starts_afresh(line: str, after_a_gap: bool) -> bool:
    """Though the line before it has no full stop."""
    if labelled.FIELD.match(line) or SHOP_LINE.fullmatch(line) or (line[0].isupper() and HEADING.fullmatch(line)):
        return True
    names_an_action = _run_in(line) and (after_a_gap or phrases.ATTACK.search(line) or phrases.SAVE.search(line))
    return bool(names_an_action) or (after_a_gap and _is_a_title(line))


def _passages_of(section: Passage) -> list[Passage]:
    """A creature's text opens with its statistics or a named action. A disease may name paragraphs too, but later."""
    if section.subtitle or not (section.statistics or _opens_with_an_action(section)):
        return [section]
    if not section.statistics and labelled.has_a_save_line(section.paragraphs):
        return [section]
    opening = Passage(section.title, paragraphs=section.statistics + section.shop_lines)
    return actions(opening, section.paragraphs)


def _opens_with_an_action(section: Passage) -> bool:
    """A name with nothing after it may as well be a very short description, unless an attack follows."""
    if not section.paragraphs:
        return False
    named = _run_in(section.paragraphs[0])
    return bool(named and (named.end() < len(section.paragraphs[0]) or phrases.ATTACK.search(section.text)))


def actions(first: Passage, paragraphs: list[str]) -> list[Passage]:
    """A passage for each paragraph that opens with a name. The paragraphs before any such belong to `first`."""
    found = [first]
    for paragraph in paragraphs:
        named = _run_in(paragraph)
        if named:
            found.append(Passage(first.title, named["name"], paragraphs=[paragraph[named.end() :]]))
        else:
            found[-1].paragraphs.append(paragraph)
    return [action for action in found if action.paragraphs]


def _run_in(paragraph: str) -> re.Match[str] | None:
    found = RUN_IN.match(paragraph)
    if (
        found
        and _is_capitalized(found["name"])
        and not NO_NAME.match(paragraph)
        and not labelled.FIELD.match(paragraph)
    ):
        return found
    return None


def _is_a_title(line: str) -> bool:
    if len(line) > MAX_TITLE or NO_NAME.match(line) or labelled.FIELD.match(line) or phrases.SAVE.search(line):
        return False
    name = BRACKETS.sub("", line)
    return _is_capitalized(name) and not re.search(r"[.:!?]", name.removesuffix(":"))


def _is_a_plain_name(line: str) -> bool:
    """A first line in lower case, as people type one."""
    if len(line) >= MAX_TITLE or len(line.split()) > 4:
        return False
    return not re.search(r"[.,:\d]", line) and not line.startswith(("A ", "The ", "Any "))


def _is_capitalized(name: str) -> bool:
    words = BRACKETS.sub("", name).split()
    if not words or not words[0][0].isupper() or words[-1] in SMALL_WORDS:
        return False
    return all(not word[0].islower() or word in SMALL_WORDS for word in words)
