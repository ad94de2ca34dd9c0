"""The poisons and diseases in Foundry dnd5e's descriptions, whose numbers may be links to the item's activities."""

import html
import re

from .. import vocabulary
from ..markup import plain
from ..nodes import NOTHING, Node, foundry_data
from ..reading import Entry
from ..text import one_line
from . import sheet
from .course import calls_for_a_save
from .foundry_actor import Actor
from .poisons import MAX_PASSAGE, is_medical, read_poisons

# [[/save con 12]]{label}, and &Reference[poisoned]{label}
LINK = re.compile(r"\[\[/?(?P<kind>[a-z]{1,12})(?P<options>[^\[\]]{0,200}+)\]\](?:\{(?P<label>[^{}]{0,200}+)\})?")
RULE = re.compile(r"(?i)&(?:amp;)?reference\[(?:\w{1,12}=)?(\w{1,40})[^\[\]]{0,80}+\](?:\{([^{}]{0,80}+)\})?")
DICE = re.compile(r"\b\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,3}\b)?")
ACTIVITY = re.compile(r"activity=(\w+)")
SAID_TWICE = re.compile(r"(?i)\b(damage|saving throw) \1\b")  # a link may or may not say the word itself
UNKNOWN = "[…]"  # bare dots would end the sentence


def of_item(item: Node) -> list[Entry]:
    text = _description(item, None)
    if not calls_for_a_save(text):
        return []
    return read_poisons(plain(f"{item['name'].name}\n\n{text}"))


def of_creature(actor: Actor) -> list[Entry]:
    """Its other saves, as against being knocked down, are no ailments."""
    entries = []
    for item in actor.items:
        if item["type"].text not in ("weapon", "feat"):
            continue
        text = one_line(_description(item, actor))
        if not calls_for_a_save(text):
            continue
        for entry in read_poisons(plain(f"{actor.document['name'].name}\n{item['name'].name}. {text}")):
            entry.extra = bool(entry.asks)  # a gap in one shouldn't hold up the creature
            entry.by_a_blow |= bool(_activity(item, "", "attack")) or _is_an_old_attack(item)
            entries.append(entry)
    return list(filter(is_medical, entries))


def _is_an_old_attack(item: Node) -> bool:
    """Before version 4, an item had one type of action, and no activities."""
    return foundry_data(item)["actionType"].text in ("mwak", "rwak")


def _description(item: Node, actor: Actor | None) -> str:
    source = foundry_data(item)["description.value"].text
    if len(source) > MAX_PASSAGE:
        return ""
    source = RULE.sub(lambda rule: rule[2] or rule[1], source)
    text = plain(LINK.sub(lambda link: _link_in_words(link, item, actor), source))
    return SAID_TWICE.sub(r"\1", text)


def _link_in_words(link: re.Match[str], item: Node, actor: Actor | None) -> str:
    kind = link["kind"]
    options = html.unescape(link["options"])
    save = _activity(item, options, "save")
    if kind == "lookup" and "@save.dc" in options:
        return _dc(save, actor)
    if kind == "lookup" and "@damage.onSave" in options and save["damage.onSave"].text == "half":
        return "Half"
    if link["label"]:
        return link["label"]
    if kind == "save":
        return _save_in_words(options, save, actor)
    if kind == "damage":
        return _damage_in_words(options, item)
    if kind in ("r", "roll"):
        return options.partition("#")[0].strip()
    return UNKNOWN


def _activity(item: Node, options: str, *kinds: str) -> Node:
    """The one that a link names, or else the first of these kinds."""
    activities = foundry_data(item)["activities"]
    named = ACTIVITY.search(options)
    if named:
        return activities[named[1]]
    for activity in activities:
        if activity["type"].text in kinds:
            return activity
    return NOTHING


def _dc(activity: Node, actor: Actor | None) -> str:
    """Empty if it can't be worked out, so that it is asked for."""
    ability = activity["save.dc.calculation"].text
    if not ability:
        return str(activity["save.dc.formula"].whole or "")
    if actor and sheet.ability_named(ability):
        return str(8 + actor.known["prof"] + actor.modifier(ability[:3]))
    return ""


def _save_in_words(options: str, activity: Node, actor: Actor | None) -> str:
    """The link's own ability and DC come before the activity's."""
    words = [*re.findall(r"\w+", options), *activity["save.ability"].texts, activity["save.ability"].text]
    abilities = list(filter(None, map(sheet.ability_named, words))) or [""]
    dcs = [word for word in words if word.isdecimal()] or [_dc(activity, actor)]
    save = f"{abilities[0].capitalize()} saving throw"
    if dcs[0]:
        return f"DC {dcs[0]} {save}"
    return save


def _damage_in_words(options: str, item: Node) -> str:
    dice = DICE.search(options)
    if dice:
        types = [word for word in re.findall(r"\w+", options.lower()) if word in sheet.DAMAGE_TYPES]
        return " ".join([dice[0], *types[:1], "damage"])
    activity = _activity(item, options, "attack", "damage", "save")
    if activity["type"].text == "attack":
        return "Hit: the attack's damage"
    return " plus ".join(map(_part_in_words, activity["damage.parts"])) or UNKNOWN


def _part_in_words(part: Node) -> str:
    dice = f"{part['number'].whole}d{part['denomination'].whole}"
    if part["custom.enabled"]:
        dice = part["custom.formula"].name
    elif part["bonus"]:
        dice += f"+{part['bonus'].name}"
    if not re.fullmatch(vocabulary.DICE, dice):
        dice = UNKNOWN
    return " ".join([dice, *part["types"].texts[:1], "damage"])
