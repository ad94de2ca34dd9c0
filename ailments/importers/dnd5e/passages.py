"""Pasted text cut into passages: a poison or a disease under its title, or one action of a creature."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from . import phrases

MAX_TITLE = 70
SMALL_WORDS = {"a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"}
BRACKETS = re.compile(r" ?\([^()]{0,80}\)")
RUN_IN = re.compile(r"(?P<name>[^\W\d_][^.:()]{1,50}?(?: ?\([^()]{1,80}\))?)[.:](?: |$)")
DELIVERY = r"(?:contact|ingested|inhaled|injury)"
SUBTITLE = re.compile(
    rf"(?i)(?:type:? )?(?:poison,? \(?)?{DELIVERY}(?:(?:, | or |/){DELIVERY}){{0,3}}\)?(?: poison)?"
    r"|magical contagion|disease|poison"
    r"|(?:mechanical|magic|nuisance|deadly) (?:trap|hazard)(?: \(levels? [^()]{1,20}\))?"
    r"|(?:potion|weapon|wondrous item)(?: \([^()]{1,60}\))?, "
    r"(?:(?:un)?common|(?:very )?rare|legendary)(?: \([^()]{1,60}\))?"
)
STATISTIC = re.compile(
    r"(?i)(?:armor class|hit points|AC|HP|speed|initiative|challenge|CR) \+?\d"
    r"|(?:tiny|small|medium|large|huge|gargantuan) .{3,60}, "
    r"|(?:STR|DEX|CON|INT|WIS|CHA|MOD|SAVE)\b(?: \d|$| [A-Z]{3}\b)|[\d|+-][\d|() +-]*$|\|"
    r"|(?-i:Saving Throws|Skills|Senses|Languages|Gear|Proficiency Bonus"
    r"|(?:Damage |Condition )?(?:Immunities|Resistances|Vulnerabilities))\b"
)
HEADING = re.compile(r"(?i)traits|(?:bonus |legendary |lair |mythic )?actions|reactions")
NO_NAME = re.compile(
    rf"(?i){phrases.LABEL}|hit:|effect:|trigger:|response:|onset|incubation|duration|symptoms|price|cost"
    rf"|[^.]{{0,30}}(?:attack(?: roll)?|saving throw|save):"
)
FIELD = re.compile(r"(?i)(?:Onset|Incubation|Duration|Symptoms|Effect|Save|Price|Cost|Type):")
GOES_ON_AFTER = ("ft.", "Attack:", "Roll:", "Throw:", "Hit:", "Failure:", "Failures:", "More:", "Success:")
ENDS_A_SENTENCE = re.compile(r"[.!?:][\"”)]?$")


@dataclass
class Passage:
    title: str = ""
    action: str = ""  # of a creature
    subtitle: str = ""
    paragraphs: list[str] = field(default_factory=list)
    statistics: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join(self.paragraphs)


def passages(text: str) -> list[list[Passage]]:
    """For each title, its passages. Only a creature has more than one."""
    return [_actions(section) for section in _sections(text)]


def _sections(text: str) -> list[Passage]:
    sections = [Passage()]
    paragraphs: list[list[list[str]]] = [[]]  # for each section, the lines of each paragraph
    is_open = False  # the last line stopped in the middle of a sentence
    for before, line in pairwise(["", *text.split("\n")]):
        section, own = sections[-1], paragraphs[-1]
        if not line:
            continue
        goes_on, is_open = is_open and not _starts_afresh(line, after_a_gap=not before), False
        if goes_on:
            own[-1].append(line)
        elif STATISTIC.match(line) or HEADING.fullmatch(line):
            section.statistics.append(line)
            continue
        elif section.title and not own and SUBTITLE.fullmatch(line):
            section.subtitle = line
            continue
        elif _is_a_title(line) and not (section.statistics and not own):
            sections.append(Passage(line.rstrip(".:")))
            paragraphs.append([])
            continue
        elif not section.title and not own and len(line) < MAX_TITLE and _is_a_plain_name(line):
            section.title = line
            continue
        else:
            own.append([line])
        is_open = not ENDS_A_SENTENCE.search(line) or line.endswith(GOES_ON_AFTER)
    for section, own in zip(sections, paragraphs, strict=True):
        section.paragraphs = [" ".join(lines) for lines in own]
    return [section for section in sections if section.title or section.paragraphs or section.statistics]


def _starts_afresh(line: str, after_a_gap: bool) -> bool:
    """Though the line before it has no full stop."""
    return bool(
        FIELD.match(line) or (line[0].isupper() and HEADING.fullmatch(line)) or (after_a_gap and _is_a_title(line))
    )


def _actions(section: Passage) -> list[Passage]:
    """A creature's text opens with its statistics or a named action. A disease may name paragraphs too, but later."""
    opens_with_an_action = section.paragraphs and _run_in(section.paragraphs[0])
    if section.subtitle or not (section.statistics or opens_with_an_action):
        return [section]
    actions = [Passage(section.title, paragraphs=section.statistics[:])]
    for paragraph in section.paragraphs:
        if found := _run_in(paragraph):
            actions.append(Passage(section.title, found["name"], paragraphs=[paragraph[found.end() :]]))
        else:
            actions[-1].paragraphs.append(paragraph)
    return [action for action in actions if action.paragraphs]


def _run_in(paragraph: str) -> re.Match[str] | None:
    found = RUN_IN.match(paragraph)
    return found if found and _is_capitalized(found["name"]) and not NO_NAME.match(paragraph) else None


def _is_a_title(line: str) -> bool:
    if len(line) > MAX_TITLE or NO_NAME.match(line) or phrases.SAVE.search(line):
        return False
    name = BRACKETS.sub("", line)
    return _is_capitalized(name) and not re.search(r"[.:!?]", name.removesuffix(":"))


def _is_a_plain_name(line: str) -> bool:
    """A first line in lower case, as people type one."""
    return len(line.split()) <= 4 and not re.search(r"[.,:\d]", line) and not line.startswith(("A ", "The ", "Any "))


def _is_capitalized(name: str) -> bool:
    words = BRACKETS.sub("", name).split()
    return (
        bool(words)
        and words[0][0].isupper()
        and words[-1] not in SMALL_WORDS
        and all(not word[0].islower() or word in SMALL_WORDS for word in words)
    )
