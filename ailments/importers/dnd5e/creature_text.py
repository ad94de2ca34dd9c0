"""A fifth-edition creature from its whole stat block as text, in the layout of 2014 or of 2024."""

import re

from ..creatures import split_at
from ..reading import Reading
from ..text import one_line
from ..titles import as_name, is_title
from . import sheet
from .passages import Passage, actions, sections
from .stat_block import StatBlock, read_stat_block

ABILITY = r"\b(?:str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)?\b"
BONUS = r"[+-] ?\d{1,2}\b"
ARMOR = re.compile(r"(?im)^(?:armou?r class|AC)\b[: ]*\n*\d")
HIT_POINTS = re.compile(r"(?im)(?:^|(?<=[\d),;|] ))(?:hit points|HP)\b[: ]*\n*(?P<average>\d{1,3}(?:,?\d{3})?)(?!d?\d)")
SIZE_LINE = re.compile(r"(?i)(?:tiny|small|medium|large|huge|gargantuan)\b.{3,120}")
SIZE_AND_TYPE = re.compile(
    r"(?i)(?:tiny|small|medium|large|huge|gargantuan)(?: or \w+)? (?:swarm|aberration|beast|celestial|construct|dragon"
    r"|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant|undead)\b"
)
ABOVE_THE_NUMBERS = re.compile(
    r"(?i)source\b|initiative\b|legacy\b|(?:type|size|alignment|challenge(?: rating)?|CR|role|environment):|\W*$"
)
INITIATIVE = re.compile(rf"(?i)\binitiative[:\s]+({BONUS})")
# 2024: “STR 19 +4 +7” is the score, the modifier and the save.
SCORE_MODIFIER_SAVE = re.compile(rf"(?i)({ABILITY})\s*\d\d?\s+({BONUS}|\d\d?\b)\s+({BONUS}|\d\d?\b)(?! ?\()")
# 2014: “STR 16 (+3)”, or a row of names over a row of scores.
NAMED_SCORE = re.compile(rf"(?i)({ABILITY})[:\s]+(\d\d?)\b")
ROW_OF_NAMES = re.compile(rf"(?i)(?:{ABILITY}[\s|:-]*){{6}}")
SCORE = re.compile(r"[\s|]*(\d\d?)\b(?:\s*\([+-]? ?\d\d?\))?")
LABELS = (
    r"Saving Throws|Saves|Skills|Senses|Languages|Challenge|CR|Gear|Proficiency Bonus|Speed|Traits|Actions"
    r"|(?:Damage|Condition) (?:Immunit|Resistance|Vulnerabilit)|Immunities|Resistances|Vulnerabilities"
)
# The value of a labelled line. It may begin on the next line, and goes on over lines that it was wrapped on to.
VALUE = rf"\b:?\s*(?!(?i:{LABELS}))(?P<value>[^\n]*(?:(?:(?<=[,;])\n|\n(?=[a-z]))(?!(?i:{LABELS}))[^\n]*){{0,4}})"
SAVES_LINE = re.compile(rf"(?m)^(?i:saving throws|saves){VALUE}")
LISTED_SAVE = re.compile(rf"(?i)({ABILITY})[.:]? ?({BONUS}|\d\d?\b)")
DEFENCE_LINES = {
    "resistances": re.compile(rf"(?m)^(?i:(?:damage )?resistances?){VALUE}"),
    "weaknesses": re.compile(rf"(?m)^(?i:(?:damage )?vulnerabilit(?:y|ies)){VALUE}"),
    "immunities": re.compile(rf"(?m)^(?i:(?:damage |condition )?immunit(?:y|ies)){VALUE}"),
}
END_OF_NUMBERS = re.compile(r"(?im)^(?:(?:challenge|CR)\b.*|traits|actions)$")
NEAR = 400  # characters between Armor Class and Hit Points


def has_creatures(text: str) -> bool:
    return bool(_numbers_starts(text))


def read_creatures(text: str) -> tuple[Reading, str]:
    """Each creature in tidied text, with its ailments, and the text that stands before the first."""
    starts = [_start_of_name(text, start) for start in _numbers_starts(text)]
    reading = Reading()
    for block in split_at(text[starts[0] :], [start - starts[0] for start in starts]):
        reading.extend(read_stat_block(_stat_block(block)))
    return reading, text[: starts[0]]


def _numbers_starts(text: str) -> list[int]:
    """A stat block is known by Hit Points near an Armor Class, or under a size and a type."""
    starts = []
    previous = 0
    for health in HIT_POINTS.finditer(text):
        window = max(previous, health.start() - NEAR)
        armor = list(ARMOR.finditer(text, window, health.start()))
        if armor:
            starts.append(armor[-1].start())
        elif ARMOR.search(text, health.end(), health.end() + 40) or SIZE_AND_TYPE.search(text, window, health.start()):
            starts.append(text.rfind("\n", 0, health.start()) + 1)
        previous = health.end()
    return starts


def _start_of_name(text: str, numbers_start: int) -> int:
    """The name is the nearest line above the numbers that isn't the size and type, or the source."""
    start = numbers_start
    has_seen_size = False
    for _ in range(12):
        if start == 0:
            break
        start = text.rfind("\n", 0, start - 1) + 1
        line = text[start : text.find("\n", start)]
        # "Giant Rat" is a name, and "Medium beast, unaligned" and "Huge Giant" are not.
        is_size = SIZE_AND_TYPE.match(line) or (SIZE_LINE.match(line) and "," in line)
        if is_size and not has_seen_size:
            has_seen_size = True
        elif is_title(line) and not ABOVE_THE_NUMBERS.match(line):
            return start
        elif not ABOVE_THE_NUMBERS.match(line):
            break
    return numbers_start


def _stat_block(text: str) -> StatBlock:
    first_line = text.partition("\n")[0]
    has_a_name = not ARMOR.match(first_line) and not HIT_POINTS.match(first_line)
    block = StatBlock(as_name(first_line) if has_a_name else "")

    # With no line to end the numbers, both they and the actions are looked for in the whole text.
    numbers = rest = text
    health = HIT_POINTS.search(text)
    if health:
        block.health = int(health["average"].replace(",", ""))
        end = END_OF_NUMBERS.search(text, health.end())
        if end:
            numbers, rest = text[: end.end()], text[end.end() :]
    initiative = INITIATIVE.search(numbers)
    if initiative:
        block.initiative = _bonus(initiative[1])
    _read_abilities(block, numbers)
    _read_saves(block, numbers)
    for field, pattern in DEFENCE_LINES.items():
        for line in pattern.finditer(numbers):
            block.add_defences(field, line["value"])

    paragraphs = []
    for section in sections(rest):
        if section.title:
            paragraphs.append(f"{section.title}. ")  # an action whose name has a line of its own
        paragraphs += section.paragraphs
    block.actions = actions(Passage(block.name), paragraphs)
    return block


def _bonus(written: str) -> int:
    return int(written.replace(" ", ""))


def _read_abilities(block: StatBlock, numbers: str) -> None:
    with_saves = SCORE_MODIFIER_SAVE.findall(numbers)
    names = ROW_OF_NAMES.search(numbers)
    if len(with_saves) >= len(sheet.ABILITIES):
        for name, modifier, save in with_saves:
            block.modifiers[sheet.ability_named(name)] = _bonus(modifier)
            block.saves[sheet.ability_named(name)] = _bonus(save)
    elif names:
        position = names.end()
        for name in re.findall(ABILITY, names[0].lower()):
            score = SCORE.match(numbers, position)
            if not score:
                break
            block.modifiers[sheet.ability_named(name)] = sheet.modifier(int(score[1]))
            position = score.end()
    else:
        for name, written in NAMED_SCORE.findall(numbers):
            block.modifiers.setdefault(sheet.ability_named(name), sheet.modifier(int(written)))


def _read_saves(block: StatBlock, numbers: str) -> None:
    lines = [one_line(line["value"]) for line in SAVES_LINE.finditer(numbers)]
    if not lines:
        return
    for name, bonus in LISTED_SAVE.findall(lines[-1]):
        block.saves[sheet.ability_named(name)] = _bonus(bonus)
    if len(set(lines)) > 1:
        block.notes.append(f"The stat block has more than one line of saves. The last was taken: {lines[-1]:.120}.")
