"""The name and traits at the top of a stat block."""

import re
import string
from dataclasses import dataclass, field

from .leftovers import Source
from .reading import MAX_NAME
from .text import one_line

TRAITS = {
    "acid", "air", "alchemical", "arcane", "cold", "common", "consumable", "contact", "curse", "death", "disease",
    "divine", "drug", "earth", "electricity", "emotion", "enchantment", "evil", "fear", "fire", "fungus", "holy",
    "illusion", "incapacitation", "ingested", "inhaled", "injury", "magical", "mental", "misfortune", "morph",
    "necromancy", "negative", "occult", "olfactory", "parasite", "plant", "poison", "polymorph", "positive", "primal",
    "rare", "sleep", "spirit", "toxin", "transmutation", "uncommon", "unholy", "unique", "venom", "virulent",
    "vitality", "void", "water",
}  # fmt: skip
SMALL_WORDS = {"of", "the", "a", "an", "in", "and", "to", "from", "on", "de", "du", "la"}
# The first word of a line that is a field, or the "Disease 3" that may stand under a name.
NOT_A_NAME = re.compile(
    r"(?:source|price|usage|bulk|activate|level|legacy content|pfs|access|craft|traits?|special|onset|saving"
    r"|maximum)\b|(?:item|disease|curse|poison|affliction) (?:-?\d\d?\+?|level varies)$",
    re.IGNORECASE,
)
TRAIT = rf"(?:{'|'.join(sorted(TRAITS))})\b"
LEVEL = re.compile(r"\b(?:level|lvl)[: ]{0,2}-?\d\d?\b", re.IGNORECASE)
BRACKETED_LEVEL = re.compile(rf"\((?:{LEVEL.pattern}|(?:item|disease|curse|poison) \d\d?)\)", re.IGNORECASE)
# “(poison, virulent)”, or “[poison] [virulent]”. Brackets inside hold a remark on one trait.
IN_BRACKETS = r"[(\[][A-Za-z](?:[A-Za-z\d,;/\s-]|\[[a-z ]{1,40}\]){2,200}+[)\]]"
TRAIT_LIST = re.compile(rf"{IN_BRACKETS}(?: ?[(\[](?i:{TRAIT})[)\]]){{0,4}}")
REMARK_ON_A_TRAIT = re.compile(r"(?<=[a-z]) \[[a-z]+ [a-z ]+\]")
# “Marsh Fever - level 3 disease, virulent”
TRAITS_AFTER_A_NAME = re.compile(rf"(?: ?[—,:]| -) ?((?:{LEVEL.pattern} )?(?:{TRAIT}[, ]{{0,2}}){{1,8}})$", re.I)
TRAITS_LABEL = re.compile(r"(?i)^(?:traits?|type):? ")
# The one trait that changes how an ailment runs is looked for everywhere.
WITH_VIRULENT = rf"(?:traits?:? )?(?:{TRAIT},? ){{0,6}}virulent(?:,? {TRAIT}){{0,6}}(?:: yes)?"
IN_THE_PROSE = re.compile(
    rf"\({WITH_VIRULENT}\)|(?:^|(?<=[;.\n\0])) ?(?:(?:it|th(?:is|e) \w+) is )?{WITH_VIRULENT}(?:[;.]|\s*+\Z)", re.I
)
AMONG_THE_FIELDS = re.compile(rf"\({WITH_VIRULENT}\)|\b(?<!not )(?<!non-){WITH_VIRULENT}(?= ?[;,.)\n]|$)", re.I)
# “MARSH FEVER DISEASE 3”, on one line or two.
WITH_LEVEL = re.compile(
    r"^(?P<name>[^\n.;:]{1,80}?)\s{1,2}(?P<kind>item|disease|curse|poison|affliction)\s(?:-?\d\d?\+?|level varies)$",
    re.IGNORECASE | re.MULTILINE,
)
# The symbols for how many actions an ability takes, as text has them.
ACTIONS = re.compile(r"\[[a-z-]{1,20}\]|[◆◇⬻⬺⬽]|\[?\b(?:Single|Two|Three|Free) Actions?\b\]?")
OPENER = r"(?:This|These|The|A|An|Any|When|If)\s"
SENTENCE_OPENER = re.compile(rf" {OPENER}")
CAPITALISED = r"[A-Z][a-z'-]{1,20}+(?: (?:of |the ){0,2}(?!" + OPENER + r")[A-Z][a-z'-]{1,20}+){0,4}"
# How one of a creature's abilities begins: its name, and then traits, actions or a sentence.
ABILITY = rf"{CAPITALISED}\s(?:{OPENER}|\[[a-z]|[◆◇⬻⬺⬽]|\((?:{'|'.join(sorted(TRAITS))})[,)])"
ABILITY_NAME = re.compile(
    rf"(?:^|(?<=[.)] ))(?P<name>{CAPITALISED})(?=\s{{1,2}}{OPENER}|\n{{1,2}}(?:{TRAIT},? ?){{1,8}}$|\s*+\Z)",
    re.MULTILINE,
)
CREATURE_LINE = re.compile(r"^(?:Melee|Ranged|Speed \d|HP \d|AC \d)", re.MULTILINE)
# Words before a list of traits that are no name: an activation, a Strike's damage, a save.
BEFORE_OTHER_BRACKETS = re.compile(r"(?i)\b(?:interact|damage)$|\bDC \d+(?: (?:fort\w*|reflex|will))?$")
AFTER_A_DEATH = re.compile(r" ?(?:dead|death|dies) [A-Z]")
LAST_CAPITALISED_WORDS = re.compile(r"(?: [A-Z][\w'-]*+){1,6}$")
SENTENCE_FOLLOWS = re.compile(r"[;.]?\s?(?:[A-Z]|$)")
LINE = re.compile(r"[^\n]+")
HAS_A_LETTER = re.compile(r"[^\W\d]")


@dataclass
class Title:
    start: int
    end: int
    name: str = ""
    traits: list[str] = field(default_factory=list)


def marked_title(head: str) -> Title | None:
    """The last title that its form gives away: "Name (poison)", or a line such as "NAME ITEM 3"."""
    titles = []
    for match in TRAIT_LIST.finditer(head):
        title = _title_before_traits(head, match)
        if title:
            titles.append(title)
    for match in WITH_LEVEL.finditer(head):
        if NOT_A_NAME.match(match["name"]):
            continue
        title = Title(match.start(), match.end(), as_name(match["name"]))
        if match["kind"].lower() in TRAITS:
            title.traits.append(match["kind"].lower())
        titles.append(title)
    return max(titles, key=lambda title: title.start, default=None)


def plain_title(head: str) -> Title:
    """A name on a line of its own, or capitalised words that run on into the description."""
    if CREATURE_LINE.search(head):
        return _last_ability(head)
    run_in = _run_in_title(head.partition("\n")[0])
    if run_in:
        return run_in
    position = 0
    for line in head.split("\n"):
        name = TRAITS_AFTER_A_NAME.sub("", line)
        if is_title(name) and not _all_traits(line):
            title = Title(position, position + len(line), as_name(name))
            traits = TRAITS_AFTER_A_NAME.search(line)
            if traits:
                title.traits = _words(traits[1])
            return title
        if len(line) > MAX_NAME or line.endswith("."):
            break  # the description has begun
        position += len(line) + 1
    return Title(0, 0)


def _last_ability(head: str) -> Title:
    """In a creature's stat block, the first line is the creature's name and not the ailment's."""
    title = Title(len(head), len(head))
    for match in ABILITY_NAME.finditer(head):
        title = Title(match.start(), match.end(), as_name(match["name"]))
    return title


def _run_in_title(line: str) -> Title | None:
    """“Marsh Fever This disease is…”"""
    opener = SENTENCE_OPENER.search(line[:MAX_NAME] + " ")
    if not opener:
        return None
    name = line[: opener.start()]
    if _capitalised(name) and is_title(name):
        return Title(0, opener.start(), as_name(name))
    return None


def is_title(line: str) -> bool:
    line = line.strip(" :;,—-")
    if len(line) > MAX_NAME or line.endswith(".") or NOT_A_NAME.match(line) or not HAS_A_LETTER.search(line):
        return False
    return len(line.split()) <= 4 or _capitalised(line)


def take_traits(source: Source, start: int, fields_start: int) -> list[str]:
    """The traits on lines of their own under a title, and "virulent" wherever it stands alone."""
    traits = []
    for line in LINE.finditer(source.text, start, fields_start):
        written = TRAITS_LABEL.sub("", line[0])
        if _all_traits(written):
            traits += _words(written)
            source.take(*line.span())
    in_prose = IN_THE_PROSE.finditer(source.text, start, fields_start)
    among_fields = AMONG_THE_FIELDS.finditer(source.text, fields_start)
    for match in (*in_prose, *among_fields):
        words = re.findall(r"\w+", source.take(*match.span()).lower())
        traits += [word for word in words if word in TRAITS]
    return traits


def _words(line: str) -> list[str]:
    """Copying from a web page can run traits together, as in "InjuryPoison". A level is part of the title."""
    parted = re.sub("(?<=[a-z])(?=[A-Z])", " ", LEVEL.sub("", line))
    return re.findall(r"[^\s,;/()\[\]]+", parted.lower())


def _all_traits(line: str) -> bool:
    """A long line may hold one trait that we don't know."""
    words = _words(line)
    if not words or line.endswith("."):
        return False
    known = sum(word in TRAITS for word in words)
    return known == len(words) or known >= max(3, len(words) - 1)


def _capitalised(text: str) -> bool:
    return all(not word[0].islower() or word in SMALL_WORDS for word in text.split())


def as_name(written: str) -> str:
    """A title without its level, its symbols and its shouting."""
    name = one_line(ACTIONS.sub("", BRACKETED_LEVEL.sub("", written)))
    name = re.sub("(?i)^name: ", "", name).strip(" .:;,—-")
    if name.isupper():
        return string.capwords(name)
    return name


def _listed_traits(brackets: str) -> list[str]:
    """A trait that we don't know may be two words. Known ones need no comma: "virulent poison"."""
    traits: list[str] = []
    brackets = REMARK_ON_A_TRAIT.sub("", LEVEL.sub("", brackets).lower())
    for part in re.split(r"[,;/()\[\]]", brackets):
        words = [word for word in part.split() if word not in ("and", "or")]
        if TRAITS.issuperset(words):
            traits += words
        else:
            traits.append(one_line(part))
    return traits


def _are_traits(traits: list[str]) -> bool:
    if any(trait.count(" ") > 1 or re.search(r"\d", trait) for trait in traits):
        return False
    return bool(TRAITS.intersection(traits))


def _title_before_traits(head: str, brackets: re.Match[str]) -> Title | None:
    traits = _listed_traits(brackets[0])
    if not _are_traits(traits):
        return None
    start = _start_of_phrase(head, brackets.start())
    written = head[start : brackets.start()].rstrip()
    if NOT_A_NAME.match(written) or BEFORE_OTHER_BRACKETS.search(written):
        return None

    is_stray = start > 0 and written.islower() and not head.islower()
    may_hold_more = len(written.split()) > 4 or is_stray or AFTER_A_DEATH.match(written)
    if may_hold_more and not _capitalised(ACTIONS.sub("", written)):
        # Run on from the stage before it, as in "Stage 3 dead Marsh Fever (disease)".
        name = LAST_CAPITALISED_WORDS.search(written)
        if not name or not SENTENCE_FOLLOWS.match(head[brackets.end() : brackets.end() + 9]):
            return None
        start += name.start()
        written = name[0]
    return Title(start, brackets.end(), as_name(written), traits)


def _start_of_phrase(head: str, end: int) -> int:
    """Where the line, sentence or clause begins that stops at `end`, at most a name's length before it."""
    earliest = max(0, end - MAX_NAME)
    before = head[earliest:end].rstrip()
    start = 0
    for mark in ("\n", ". ", ") ", "; "):
        if mark in before:
            start = max(start, before.rfind(mark) + len(mark))
    return earliest + start
