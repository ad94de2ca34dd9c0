"""A poison written as labelled lines ("DC: 14", "Damage: 3d6 poison"), put into the wording of the books."""

import re

from .. import vocabulary
from . import phrases

SAVE_LABELS = r"(?:save )?DC|sav(?:e|ing throw)(?: DC| type)?"
FAILURE_LABELS = r"(?:on (?:a )?)?(?:fail(?:ure)?|failed save)|damage|conditions?|effects?"
SUCCESS_LABELS = r"(?:on (?:a )?)?(?:success|successful save)|on (?:a )?save"
OTHER_LABELS = (
    r"onset|incubation(?: period)?|duration|symptoms|price|cost|type|delivery|transmission|cure|treatment|recovery"
    r"|antidote|description|notes?"
)
FIELD = re.compile(rf"(?i)(?:{SAVE_LABELS}|{FAILURE_LABELS}|{SUCCESS_LABELS}|{OTHER_LABELS}):")
SAVE_LINE = re.compile(rf"(?i)(?:{SAVE_LABELS}): (?P<value>.+)")
FAILURE_LINE = re.compile(rf"(?i)(?:{FAILURE_LABELS}): (?P<value>.+)")
SUCCESS_LINE = re.compile(rf"(?i)(?:{SUCCESS_LABELS}): (?P<value>.+)")
AROUND_A_SAVE = re.compile(r"(?i)\bDC\b|\bsaving throw\b|\bsave\b|[():,.]")
ANY_LABEL = re.compile(r"[A-Z][\w-]*(?: [\w-]+){0,3}: ")
ONLY_HALF = re.compile(r"(?i)^half\.?$")


def has_a_save_line(paragraphs: list[str]) -> bool:
    return any(map(_parts_of_a_save, paragraphs))


def in_book_order(paragraphs: list[str]) -> list[str]:
    """One save, then what a failure does, then the rest. Text with no line for its save passes through."""
    parts: list[str] = []
    opening: list[str] = []
    failures: list[str] = []
    rest: list[str] = []
    for paragraph in paragraphs:
        of_the_save = _parts_of_a_save(paragraph)
        failure = FAILURE_LINE.fullmatch(paragraph)
        success = SUCCESS_LINE.fullmatch(paragraph)
        if of_the_save:
            parts += of_the_save
        elif success:
            rest.append(f"Success: {ONLY_HALF.sub('half damage', success['value'])}")
        elif failure and not (rest and "fail" in paragraph.partition(":")[0].lower()):
            failures.append(f"Failure: {damage_in_words(failure['value'])}")
        elif failure:  # it may be the failure of a later save
            rest.append(f"Failure: {damage_in_words(failure['value'])}")
        elif failures or rest or (parts and not FIELD.match(paragraph)) or phrases.SAVE.search(paragraph):
            rest.append(paragraph)
        else:
            opening.append(paragraph)

    dcs = {part for part in parts if part.isdecimal()}
    abilities = {part for part in parts if not part.isdecimal()}
    # With two of either, or a save in its effect too, only the order of the text tells which is which.
    if not parts or len(dcs) > 1 or len(abilities) > 1 or any(map(_opens_with_a_save, failures)):
        return paragraphs
    save = " ".join([*(f"DC {dc}" for dc in dcs), *abilities, "saving throw."])
    return [*opening, save, *failures, *rest]


def damage_in_words(written: str) -> str:
    """Bare dice are damage."""
    if re.fullmatch(vocabulary.DICE, written):
        return f"{written} damage"
    return written


def _opens_with_a_save(paragraph: str) -> bool:
    return bool(phrases.SAVE.search(paragraph.partition(". ")[0]))


def _parts_of_a_save(paragraph: str) -> list[str]:
    """The number and the ability of a line that gives nothing else."""
    line = SAVE_LINE.fullmatch(paragraph)
    if not line:
        return []
    words = AROUND_A_SAVE.sub(" ", line["value"]).split()
    if all(word.isdecimal() or phrases.ABILITY.fullmatch(word) for word in words):
        return words
    return []
