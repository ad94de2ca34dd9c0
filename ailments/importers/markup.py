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

NESTED = r"(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]{0,80}+\]){0,120}+\]){0,300}+"
LABEL = r"(?:\{(?P<label>[^{}]{0,300}+)\})?"
LINK = re.compile(rf"@(?P<kind>[A-Za-z]{{1,12}})\[(?P<target>{NESTED})\]{LABEL}")
ROLL = re.compile(rf"\[\[/(?P<kind>[a-z]{{1,10}}) (?P<target>{NESTED})\]\]{LABEL}")
TYPED_DICE = re.compile(r"([^\[\]]*+)(?:\[([^\[\]]*+)\])?")
GLYPH = re.compile(r'<span class="(?:action-glyph|pf2-icon)">[^<]{0,9}</span>')
TAG = re.compile(r"</?([A-Za-z][A-Za-z\d]*+)[^<>]*+>")
BREAKS = dict.fromkeys(["p", "div", "hr", "li", "tr", "h1", "h2", "h3", "h4"], "\n\n") | {"br": "\n", "td": " "}
BOLD_STAGE = re.compile(r"(?<=Stage \d)(?=</\w{1,6}>\d)")
OLD_CHECK = re.compile(r'<span [^<>]{0,300}?data-pf2-dc="(\d{1,3})"[^<>]{0,300}+>(?!DC)')
ONLY_A_UNIT = re.compile(rf" ?({UNIT}) ?", re.IGNORECASE)
LONG_NUMBER = re.compile(r"&#[xX]?[\da-fA-F]{9}")
NAMES_A_CONDITION = re.compile(CONDITION, re.IGNORECASE)


def plain(source: str) -> str:
    """Tidied text. Text without markup passes through."""
    text = OLD_CHECK.sub(r"DC \1 ", BOLD_STAGE.sub(" ", GLYPH.sub("", source)))
    text = TAG.sub(lambda tag: BREAKS.get(tag[1].lower(), ""), text)
    text = visible(html.unescape(LONG_NUMBER.sub("", text)))
    return tidy(ROLL.sub(_roll, LINK.sub(_link, text)))


def unread_links(source: str) -> list[str]:
    """What `plain` leaves out, since its words are elsewhere in Foundry."""
    return [
        match["label"] or match["target"].rpartition(".")[2] for match in LINK.finditer(source) if _is_unread(match)
    ]


def _is_unread(link: re.Match[str]) -> bool:
    return link["kind"] == "Localize" or "-effects." in link["target"]


def _link(match: re.Match[str]) -> str:
    target, label = match["target"], match["label"] or ""
    if match["kind"] == "Check":
        return _check(target, label)
    if match["kind"] == "Damage":
        return _roll(match)
    if _is_unread(match):
        return ""
    if match["kind"] == "Template":
        options = _options(target)
        return label or f"{options.get('distance', '')}-foot {options['type']}"
    last = target.rpartition(".")[2]
    name = CONDITION_IDS.get(last, last)
    if "conditionitems" not in target:
        return label or name
    if NAMES_A_CONDITION.fullmatch(name) and not NAMES_A_CONDITION.search(label):
        return " ".join([name.lower(), *re.findall(r"\d+", label)])
    return (label or name).lower()


def _options(target: str) -> dict[str, str]:
    parts = target.split("|")
    return {"type": parts[0]} | {key.strip(): value.strip() for key, _, value in (p.partition(":") for p in parts)}


def _check(target: str, label: str) -> str:
    options = _options(target)
    dc = f"DC {options['dc']} " if options.get("dc", "").isdecimal() and options["dc"] != "0" else ""
    if not dc and re.search(r"DC \d", label):
        return label
    basic = "basic " if options.get("basic", "false") != "false" else ""
    return f"{dc}{basic}{'flat check' if options['type'] == 'flat' else options['type'].capitalize()}"


def _roll(match: re.Match[str]) -> str:
    """`(2d6+3)[persistent,acid],1d4[fire]` is "2d6+3 persistent acid and 1d4 fire"."""
    label = match["label"] or ""
    if re.search(r"\d", label) or (label and match["kind"] == "act"):
        return label
    formula = re.split("[|#]", match["target"])[0]
    if "@" in formula:
        return label or formula
    text = ""
    for amount, types in TYPED_DICE.findall(re.sub(r"[(){}]", "", formula)):
        if amount := amount.strip(" ,+"):
            text += f" and {amount}" if text else amount
        if types:
            text += " " + types.replace(",", " ")
    unit = ONLY_A_UNIT.fullmatch(match["target"].partition("#")[2])  # `1d4 #days`
    return f"{text} {unit[1]}" if unit and not ONLY_A_UNIT.match(match.string, match.end()) else text
