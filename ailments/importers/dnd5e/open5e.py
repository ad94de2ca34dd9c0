"""A creature as Open5e keeps it, in either version. The Fantasy Statblocks plugin uses much the same names."""

from ..containers import markdown
from ..markup import plain
from ..nodes import Node
from ..reading import Reading
from . import sheet
from .passages import Passage
from .poisons import read_passage
from .stat_block import StatBlock, read_stat_block

ACTION_LISTS = (
    "special_abilities", "traits", "actions", "bonus_actions", "reactions", "legendary_actions", "mythic_actions",
    "lair_actions",
)  # fmt: skip
DEFENCE_KEYS = {
    "damage_resistances": "resistances",
    "damage_vulnerabilities": "weaknesses",
    "damage_immunities": "immunities",
    "condition_immunities": "immunities",
}


def is_creature(document: Node) -> bool:
    return bool(document["name"].text) and document["hit_points"].value is not None


def is_item(document: Node) -> bool:
    return bool(document["name"].text and document["desc"])


def read_item(document: Node) -> Reading:
    paragraphs = plain(_description(document)).split("\n")
    passage = Passage(document["name"].name, paragraphs=list(filter(None, paragraphs)))
    entry = read_passage(passage)
    if not entry:
        return Reading()
    return Reading(ailments=[entry])


def read_creature(document: Node) -> Reading:
    block = StatBlock(document["name"].name, _health(document))
    for place, ability in enumerate(sheet.ABILITIES):
        score = _first_number(document[ability], document["ability_scores"][ability], document["stats"].at(place))
        if score is not None:
            block.modifiers[ability] = sheet.modifier(score)
    block.saves = _saves(document)
    block.initiative = _first_number(document["initiative_bonus"], document["initiative"], document["modifier"])

    defences = document["resistances_and_immunities"] or document
    for key, field in DEFENCE_KEYS.items():
        block.add_defences(field, _defences(defences, key))
    for key in ACTION_LISTS:
        for action in document[key]:
            if isinstance(action.value, list):  # the plugin's older way: [name, text]
                block.add_action(action.at(0).name, markdown.as_text(", ".join(action.texts[1:])))
            else:
                block.add_action(action["name"].name, _description(action))
    return read_stat_block(block)


def _first_number(*nodes: Node) -> int | None:
    for node in nodes:
        if node.whole is not None:
            return node.whole
    return None


def _health(document: Node) -> int | None:
    """People type the dice after it: "22 (4d8 + 4)"."""
    written = document["hit_points"] or document["hp"]
    return _first_number(written, Node(written.text.partition("(")[0]))


def _description(document: Node) -> str:
    text = document["desc"].text or "\n\n".join(document["desc"].texts)
    return markdown.as_text(text)


def _saves(document: Node) -> dict[str, int]:
    """They are `constitution_save`, or a map, or a list of maps that have one save each."""
    written = [(ability, document[f"{ability}_save"]) for ability in sheet.ABILITIES]
    for key in ("saving_throws", "saving_throws_all", "saves"):
        written += document[key].pairs()
        for item in document[key]:
            written += item.pairs()
    for proficiency in document["proficiencies"]:
        written.append((proficiency["proficiency.index"].text.partition("saving-throw-")[2], proficiency["value"]))

    saves = {}
    for name, bonus in written:
        ability = sheet.ability_named(name)
        if ability and bonus.whole is not None:
            saves[ability] = bonus.whole
    return saves


def _defences(holder: Node, key: str) -> str:
    """The printed line is preferred to the list, which loses provisos such as "from nonmagical attacks"."""
    printed = holder[f"{key}_display"].text or holder[key].text
    if not printed:
        printed = "; ".join(item.text or item["name"].text for item in holder[key])
    return markdown.as_text(printed)
