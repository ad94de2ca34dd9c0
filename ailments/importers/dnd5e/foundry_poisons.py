"""The poisons and diseases in Foundry dnd5e's descriptions, whose numbers may be links to the item's activities."""

import html
import re

from .. import vocabulary
from ..foundry_rules import system
from ..markup import plain
from ..nodes import Node
from ..reading import Entry
from ..text import one_line
from . import sheet
from .foundry_actor import Actor
from .poisons import MAX_PASSAGE, has_saves, read_poisons

LINK = re.compile(r"\[\[/?(?P<kind>[a-z]{1,12})(?P<options>[^\[\]]{0,200}+)\]\](?:\{(?P<label>[^{}]{0,200}+)\})?")
RULE = re.compile(r"(?i)&(?:amp;)?reference\[(?:\w{1,12}=)?(\w{1,40})[^\[\]]{0,80}+\](?:\{([^{}]{0,80}+)\})?")
DICE = re.compile(r"\b\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,3}\b)?")
ACTIVITY = re.compile(r"activity=(\w+)")
ABILITIES = {written: name for name in sheet.ABILITIES for written in (name, name[:3])}
UNKNOWN = "[…]"  # bare dots would end the sentence


def of_item(item: Node) -> list[Entry]:
    text = _description(item, None)
    return read_poisons(plain(f"{item['name'].name}\n\n{text}")) if has_saves(text) else []


def of_creature(actor: Actor) -> list[Entry]:
    """Its other saves, as against being knocked down, are no ailments."""
    entries = []
    for item in (item for item in actor.items if item["type"].text in ("weapon", "feat")):
        if has_saves(text := one_line(_description(item, actor))):
            entries += read_poisons(plain(f"{actor.document['name'].name}\n{item['name'].name}. {text}"))
    for entry in entries:
        entry.extra = bool(entry.asks)  # a gap in one shouldn't hold up the creature
    return [entry for entry in entries if entry.fields["kind"] != "other"]


def _description(item: Node, actor: Actor | None) -> str:
    source = system(item)["description.value"].text
    if len(source) > MAX_PASSAGE:
        return ""
    source = RULE.sub(lambda rule: rule[2] or rule[1], source)
    text = plain(LINK.sub(lambda link: _words(link, item, actor), source))
    return re.sub(r"(?i)\b(damage|saving throw) \1\b", r"\1", text)  # a link may or may not say the word itself


def _words(link: re.Match[str], item: Node, actor: Actor | None) -> str:
    kind, options = link["kind"], html.unescape(link["options"])
    if kind == "lookup" and "@save.dc" in options:
        return _dc(_activity(item, options, "save"), actor)
    if kind == "lookup" and "@damage.onSave" in options:
        return "Half" if _activity(item, options, "save")["damage.onSave"].text == "half" else UNKNOWN
    if link["label"]:
        return link["label"]
    if kind == "save":
        return _save(options, _activity(item, options, "save"), actor)
    if kind == "damage":
        return _damage(options, item)
    return options.partition("#")[0].strip() if kind in ("r", "roll") else UNKNOWN


def _activity(item: Node, options: str, *kinds: str) -> Node:
    """The one that a link names, or else the first of these kinds."""
    activities = system(item)["activities"]
    if named := ACTIVITY.search(options):
        return activities[named[1]]
    return next((one for one in activities if one["type"].text in kinds), Node(None))


def _dc(activity: Node, actor: Actor | None) -> str:
    """Empty if it can't be worked out, so that it is asked for."""
    ability = activity["save.dc.calculation"].text
    if actor and ability in ABILITIES:
        return str(8 + actor.known["prof"] + actor.modifier(ability))
    return "" if ability else str(activity["save.dc.formula"].whole or "")


def _save(options: str, activity: Node, actor: Actor | None) -> str:
    words = [*re.findall(r"\w+", options.lower()), *activity["save.ability"].texts, activity["save.ability"].text]
    ability = next((ABILITIES[word] for word in words if word in ABILITIES), "")
    dc = next((word for word in words if word.isdecimal()), "") or _dc(activity, actor)
    return f"{f'DC {dc} ' if dc else ''}{ability.capitalize()} saving throw"


def _damage(options: str, item: Node) -> str:
    if dice := DICE.search(options):
        types = [word for word in re.findall(r"\w+", options.lower()) if word in sheet.DAMAGE_TYPES]
        return " ".join([dice[0], *types[:1], "damage"])
    activity = _activity(item, options, "attack", "damage", "save")
    if activity["type"].text == "attack":
        return "Hit: the attack's damage"
    return " plus ".join(map(_part, activity["damage.parts"])) or UNKNOWN


def _part(part: Node) -> str:
    if part["custom.enabled"]:
        dice = part["custom.formula"].name
    else:
        dice = f"{part['number'].whole}d{part['denomination'].whole}" + (
            f"+{part['bonus'].name}" if part["bonus"] else ""
        )
    return " ".join([dice if re.fullmatch(vocabulary.DICE, dice) else UNKNOWN, *part["types"].texts[:1], "damage"])
