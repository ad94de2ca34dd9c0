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
NOT_A_NAME = re.compile(
    r"(?:source|price|usage|bulk|activate|level|legacy content|pfs|access|craft|traits?|special|onset|saving"
    r"|maximum)\b",
    re.IGNORECASE,
)
TRAIT = rf"(?:{'|'.join(sorted(TRAITS))})\b"
LEVEL = re.compile(r"\b(?:level|lvl)[: ]{0,2}-?\d\d?\b", re.IGNORECASE)
IN_BRACKETS = r"[(\[][A-Za-z][A-Za-z\d,;/\s-]{2,200}+[)\]]"
TRAIT_LIST = re.compile(rf"{IN_BRACKETS}(?: ?[(\[](?i:{TRAIT})[)\]]){{0,4}}")
TRAITS_AFTER_A_NAME = re.compile(rf"(?: ?[—,:]| -) ?((?:{LEVEL.pattern} )?(?:{TRAIT}[, ]{{0,2}}){{1,8}})$", re.I)
# The one trait that changes how an ailment runs is looked for everywhere.
WITH_VIRULENT = rf"(?:traits?:? )?(?:{TRAIT},? ){{0,6}}virulent(?:,? {TRAIT}){{0,6}}(?:: yes)?"
IN_THE_PROSE = re.compile(
    rf"\({WITH_VIRULENT}\)|(?:^|(?<=[;.\n\0])) ?(?:(?:it|th(?:is|e) \w+) is )?{WITH_VIRULENT}(?:[;.]|\s*+\Z)", re.I
)
AMONG_THE_FIELDS = re.compile(rf"\({WITH_VIRULENT}\)|\b(?<!not )(?<!non-){WITH_VIRULENT}(?= ?[;,.)\n]|$)", re.I)
WITH_LEVEL = re.compile(
    r"^(?P<name>[^\n.;:]{1,80}?)\s(?P<kind>item|disease|curse|poison|affliction)\s(?:-?\d\d?\+?|level varies)$",
    re.IGNORECASE | re.MULTILINE,
)
ACTIONS = re.compile(r"\[[a-z-]{1,20}\]|[◆◇⬻⬺⬽]")
OPENER = r"(?:This|These|The|A|An|Any|When|If)\s"
SENTENCE_OPENER = re.compile(rf" {OPENER}")
CAPITALISED = r"[A-Z][a-z'-]{1,20}+(?: (?:of |the ){0,2}(?!" + OPENER + r")[A-Z][a-z'-]{1,20}+){0,4}"
# How one of a creature's abilities begins: its name, and then traits, actions or a sentence.
ABILITY = rf"{CAPITALISED}\s(?:{OPENER}|\[[a-z]|[◆◇⬻⬺⬽]|\((?:{'|'.join(sorted(TRAITS))})[,)])"
ABILITY_NAME = re.compile(rf"(?:^|(?<=[.)] ))(?P<name>{CAPITALISED})(?=\s{OPENER}|\s*+\Z)", re.MULTILINE)
CREATURE_LINE = re.compile(r"^(?:Melee|Ranged|Speed \d|HP \d|AC \d)", re.MULTILINE)


@dataclass
class Title:
    start: int
    end: int
    name: str = ""
    traits: list[str] = field(default_factory=list)


def marked_title(head: str) -> Title | None:
    """The last title that its form gives away: "Name (poison)", or a line such as "NAME ITEM 3"."""
    titles = [title for match in TRAIT_LIST.finditer(head) if (title := _before_traits(head, match))]
    for match in WITH_LEVEL.finditer(head):
        if not NOT_A_NAME.match(match["name"]):
            kind = match["kind"].lower()
            titles.append(Title(match.start(), match.end(), as_name(match["name"]), [kind] if kind in TRAITS else []))
    return max(titles, key=lambda title: title.start, default=None)


def plain_title(head: str) -> Title:
    """A name on a line of its own, or capitalised words that run on into the description."""
    if CREATURE_LINE.search(head):
        names = [Title(*match.span(), as_name(match["name"])) for match in ABILITY_NAME.finditer(head)]
        return names[-1] if names else Title(len(head), len(head))
    position = 0
    for line in head.split("\n"):
        opener = SENTENCE_OPENER.search(line[:MAX_NAME] + " ")
        if opener and not position and _capitalised(line[: opener.start()]) and is_title(line[: opener.start()]):
            return Title(0, opener.start(), as_name(line[: opener.start()]))
        if is_title(TRAITS_AFTER_A_NAME.sub("", line)) and not _all_traits(line):
            after = TRAITS_AFTER_A_NAME.search(line)
            name, traits = (line[: after.start()], _words(after[1])) if after else (line, [])
            return Title(position, position + len(line), as_name(name), traits)
        if len(line) > MAX_NAME or line.endswith("."):
            break
        position += len(line) + 1
    return Title(0, 0)


def is_title(line: str) -> bool:
    line = line.strip(" :;,—-")
    if not 0 < len(line) <= MAX_NAME or line.endswith(".") or NOT_A_NAME.match(line) or not re.search(r"[^\W\d]", line):
        return False
    return len(line.split()) <= 4 or _capitalised(line)


def take_traits(source: Source, start: int, fields_start: int) -> list[str]:
    """The traits on lines of their own under a title, and "virulent" wherever it stands alone."""
    traits = []
    for line in re.compile(r"[^\n]+").finditer(source.text, start, fields_start):
        if _all_traits(listed := re.sub(r"(?i)^(?:traits?|type):? ", "", line[0])):
            traits += _words(listed)
            source.take(*line.span())
    in_prose = IN_THE_PROSE.finditer(source.text, start, fields_start)
    for match in (*in_prose, *AMONG_THE_FIELDS.finditer(source.text, fields_start)):
        traits += [word for word in re.findall(r"\w+", source.take(*match.span()).lower()) if word in TRAITS]
    return traits


def _words(line: str) -> list[str]:
    """Copying from a web page can run traits together, as in "InjuryPoison". A level is part of the title."""
    return re.findall(r"[^\s,;/()\[\]]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", LEVEL.sub("", line)).lower())


def _all_traits(line: str) -> bool:
    words = _words(line)
    known = sum(word in TRAITS for word in words)
    return bool(words) and not line.endswith(".") and (known == len(words) or known >= max(3, len(words) - 1))


def _capitalised(text: str) -> bool:
    return all(not word[0].islower() or word in SMALL_WORDS for word in text.split())


def as_name(written: str) -> str:
    name = re.sub("(?i)^name: ", "", one_line(ACTIONS.sub("", re.sub(rf"(?i)\({LEVEL.pattern}\)", "", written)))).strip(
        " .:;,—-"
    )
    return string.capwords(name) if name.isupper() else name


def _listed_traits(brackets: str) -> list[str]:
    """A trait that we don't know may be two words. Known ones need no comma: "virulent poison"."""
    traits: list[str] = []
    for part in re.split(r"[,;/()\[\]]", LEVEL.sub("", brackets).lower()):
        words = [word for word in part.split() if word != "and"]
        traits += words if TRAITS.issuperset(words) else [one_line(part)]
    return traits


def _before_traits(head: str, match: re.Match[str]) -> Title | None:
    traits = _listed_traits(match[0])
    if not TRAITS.intersection(traits) or any(trait.count(" ") > 1 or re.search(r"\d", trait) for trait in traits):
        return None
    window = max(0, match.start() - MAX_NAME)
    before = head[window : match.start()].rstrip()
    start = max(before.rfind(mark) + len(mark) if mark in before else 0 for mark in ("\n", ". ", ") ", "; "))
    written = before[start:]
    if NOT_A_NAME.match(written) or re.search(
        r"(?i)\b(?:interact|damage)$|\bDC \d+(?: (?:fort\w*|reflex|will))?$", written
    ):
        return None
    stray = window + start and written.islower() and not head.islower()
    after_a_stage = re.match(r" ?(?:dead|death|dies) [A-Z]", written)
    if not _capitalised(ACTIONS.sub("", written)) and (len(written.split()) > 4 or stray or after_a_stage):
        # Run on from the stage before it, as in "Stage 3 dead Marsh Fever (disease)".
        name = re.search(r"(?: [A-Z][\w'-]*+){1,6}$", written)
        if not name or not re.match(r"[;.]?\s?(?:[A-Z]|$)", head[match.end() : match.end() + 9]):
            return None
        start, written = start + name.start(), name[0]
    return Title(window + start, match.end(), as_name(written), traits)
