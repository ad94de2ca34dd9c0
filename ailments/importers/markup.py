"""Foundry's HTML and inline links into the words that a printed stat block would have."""

import html
import re

from .text import tidy, visible
from .vocabulary import CONDITION, UNIT

# Exports link to a condition by this id, and may translate its label.
CONDITION_IDS = {
    "XgEqL1kFApUbl5Z2": "blinded", "i3OJZU2nk64Df3xm": "clumsy", "DmAIPqOBomZ7H95W": "concealed",
    "yblD8fOR1J8rDwEQ": "confused", "9qGBRpbX9NEwtAAr": "controlled", "TkIyaNPgTZFBCCuh": "dazzled",
    "9PR9y0bi4JPKnHPR": "deafened", "3uh1r86TzbQvosxv": "doomed", "4D2KBtexWXa6oUMR": "drained",
    "yZRUzMqrMmfLu0V1": "dying", "D5mg6Tc7Jzrj6ro7": "encumbered", "MIRkyAjyBeXivMa7": "enfeebled",
    "AdPVz7rbaVSRxHFg": "fascinated", "HL2l2VRSaQHu9lUw": "fatigued", "sDPxOjQ9kx2RZE8D": "fleeing",
    "TBSHQspnbcqxsmjL": "frightened", "kWc1fhmv9LBiTuei": "grabbed", "iU0fEDdBp3rXpTMC": "hidden",
    "eIcWbB5o3pP6OIMe": "immobilized", "zJxUflt9np0q4yML": "invisible", "AJh5ex99aV6VTggg": "off-guard",
    "6uEgoh53GbXuHpTF": "paralyzed", "lDVqvLKA6eF3Df60": "persistent damage", "dTwPJuKgBQCMxixg": "petrified",
    "j91X7x0XSomq8d60": "prone", "nlCjDvLMf2EkV2dl": "quickened", "VcDeM8A5oI6VqhbM": "restrained",
    "fesd1n5eVhpCSS18": "sickened", "xYTAsEpcJE1Ccni3": "slowed", "dfCMdR4wnpbYNTix": "stunned",
    "e1XGnhKNSQIm5IXg": "stupefied", "fBnFDH2MTzgFijKf": "unconscious", "VRSef5y1LmL2Hkjf": "undetected",
    "Yl48xTdMh3aeQYL2": "wounded",
}  # fmt: skip

# What stands between square brackets, which may nest two deep, and the {label} that may follow.
NESTED = r"(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]{0,80}+\]){0,120}+\]){0,300}+"
LABEL = r"(?:\{(?P<label>[^{}]{0,300}+)\})?"
# @Check[fortitude|dc:19]{label}
LINK = re.compile(rf"@(?P<kind>[A-Za-z]{{1,12}})\[(?P<target>{NESTED})\]{LABEL}")
# [[/r 1d4 #days]]{label}
ROLL = re.compile(rf"\[\[/(?P<kind>[a-z]{{1,10}}) (?P<target>{NESTED})\]\]{LABEL}")
# 2d6[persistent,acid]
TYPED_DICE = re.compile(r"([^\[\]]*+)(?:\[([^\[\]]*+)\])?")
# A letter that a special font draws as an action's symbol.
GLYPH = re.compile(r'<span class="(?:action-glyph|pf2-icon)">[^<]{0,9}</span>')
TAG = re.compile(r"</?([A-Za-z][A-Za-z\d]*+)[^<>]*+>")
# What takes the place of a tag that parts words. Any other leaves nothing.
BREAKS = dict.fromkeys(["p", "div", "hr", "li", "tr", "h1", "h2", "h3", "h4"], "\n\n") | {"br": "\n", "td": " "}
# <b>Stage 1</b>2d6 would otherwise read as stage 12.
BOLD_STAGE = re.compile(r"(?<=Stage \d)(?=</\w{1,6}>\d)")
# Old versions of Foundry keep a DC in an attribute.
OLD_CHECK = re.compile(r'<span [^<>]{0,300}?data-pf2-dc="(\d{1,3})"[^<>]{0,300}+>(?!DC)')
ONLY_A_UNIT = re.compile(rf" ?({UNIT}) ?", re.IGNORECASE)
# A character reference that is too long for `html.unescape`.
LONG_NUMBER = re.compile(r"&#[xX]?[\da-fA-F]{9}")
NAMES_A_CONDITION = re.compile(CONDITION, re.IGNORECASE)


def plain(source: str) -> str:
    """Tidied text. Text without markup passes through."""
    text = GLYPH.sub("", source)
    text = BOLD_STAGE.sub(" ", text)
    text = OLD_CHECK.sub(r"DC \1 ", text)
    text = TAG.sub(lambda tag: BREAKS.get(tag[1].lower(), ""), text)
    text = visible(html.unescape(LONG_NUMBER.sub("", text)))
    text = LINK.sub(_link_in_words, text)
    text = ROLL.sub(_roll_in_words, text)
    return tidy(text)


def unread_links(source: str) -> list[str]:
    """What `plain` leaves out, since its words are elsewhere in Foundry."""
    names = []
    for link in LINK.finditer(source):
        if _is_unread(link):
            names.append(link["label"] or link["target"].rpartition(".")[2])
    return names


def _is_unread(link: re.Match[str]) -> bool:
    return link["kind"] == "Localize" or "-effects." in link["target"]


def _link_in_words(link: re.Match[str]) -> str:
    target = link["target"]
    label = link["label"] or ""
    if link["kind"] == "Check":
        return _check_in_words(target, label)
    if link["kind"] == "Damage":
        return _roll_in_words(link)
    if _is_unread(link):
        return ""
    if link["kind"] == "Template":
        options = _options(target)
        return label or f"{options.get('distance', '')}-foot {options['type']}"
    id_or_name = target.rpartition(".")[2]
    name = CONDITION_IDS.get(id_or_name, id_or_name)
    if "conditionitems" not in target:
        return label or name
    if NAMES_A_CONDITION.fullmatch(name) and not NAMES_A_CONDITION.search(label):
        # The label is translated, so only its value is of use.
        return " ".join([name.lower(), *re.findall(r"\d+", label)])
    return (label or name).lower()


def _options(target: str) -> dict[str, str]:
    """`fortitude|dc:19`. The first is the type, unless an option names that."""
    parts = target.split("|")
    options = {"type": parts[0]}
    for part in parts:
        key, _, value = part.partition(":")
        options[key.strip()] = value.strip()
    return options


def _check_in_words(target: str, label: str) -> str:
    options = _options(target)
    words = []
    dc = options.get("dc", "")
    if dc.isdecimal() and dc != "0":
        words.append(f"DC {dc}")
    elif re.search(r"DC \d", label):
        return label
    if options.get("basic", "false") != "false":
        words.append("basic")
    if options["type"] == "flat":
        words.append("flat check")
    else:
        words.append(options["type"].capitalize())
    return " ".join(words)


def _roll_in_words(roll: re.Match[str]) -> str:
    label = roll["label"] or ""
    if re.search(r"\d", label) or (label and roll["kind"] == "act"):
        return label
    formula = re.split("[|#]", roll["target"])[0]
    if "@" in formula:  # only Foundry can work it out
        return label or formula
    text = _formula_in_words(formula)
    # `1d4 #days` has its unit in a comment, which the text after it may repeat.
    unit = ONLY_A_UNIT.fullmatch(roll["target"].partition("#")[2])
    if unit and not ONLY_A_UNIT.match(roll.string, roll.end()):
        return f"{text} {unit[1]}"
    return text


def _formula_in_words(formula: str) -> str:
    """`(2d6+3)[persistent,acid],1d4[fire]` is "2d6+3 persistent acid and 1d4 fire"."""
    text = ""
    for written, types in TYPED_DICE.findall(re.sub(r"[(){}]", "", formula)):
        amount = written.strip(" ,+")
        if amount and text:
            text += " and "
        text += amount
        if types:
            text += " " + types.replace(",", " ")
    return text
