"""A creature in the YAML of Obsidian's Fantasy Statblocks plugin, in a layout for either game."""

from collections.abc import Container

from .containers import markdown, yaml_blocks
from .dnd5e import open5e
from .markup import plain
from .nodes import Node
from .pf2e import creature_text, statblocks
from .reading import MAX_NAME, Reading
from .titles import as_name

# In Pathfinder's layouts, each of these is a list of named lines of the printed stat block.
PATHFINDER_LINES = (
    "perception", "abilities_top", "armorclass", "health", "abilities_mid", "attacks", "abilities_bot", "traits",
    "actions",
)  # fmt: skip


def is_creature(block: Node) -> bool:
    """A note on a hero may have Hit Points in its front matter too, but has no stat block's parts."""
    has_parts = any(block[key] for key in ("layout", "stats", "actions", "armorclass"))
    return has_parts and bool(block["name"].text and (block["hp"] or block["health"]))


def read_block(text: str, known: Container[str] = ()) -> Reading:
    """A block may only show a creature that is kept elsewhere. `known` names those that the note itself holds."""
    block = yaml_blocks.load(text)
    borrowed = block["monster"].name or block["creature"].name or block["extends"].name
    if block["name"].name in known:
        return Reading()
    if block["name"].text and (block["hp"] or block["health"] or (block["actions"] and not borrowed)):
        reading = read_creature(block)
        if borrowed:
            reading.notes.append(f"{block['name'].name} builds on {borrowed}, which is not in the note. Check it.")
        return reading
    if borrowed in known:
        return Reading()
    if borrowed:
        return Reading(notes=[f"Left out: a stat block that only names {borrowed}, whose numbers are in the plugin."])
    return Reading(notes=["Left out: a block of YAML with no name and hp."])


def read_creature(block: Node) -> Reading:
    layout = block["layout"].text.lower()
    if block["armorclass"] or "path" in layout or "pf2" in layout:
        return _read_pathfinder(block)
    return open5e.read_creature(block)


def _read_pathfinder(block: Node) -> Reading:
    """Its lines are put together as the printed stat block, and read as that."""
    lines = [f"{block['name'].name} Creature 1"]
    if block["modifier"] and not isinstance(block["perception"].value, list):
        lines.append(f"Perception {block['modifier'].name}")
    if not block["armorclass"]:
        lines += _defence_lines(block)
    ailments = []
    for key in PATHFINDER_LINES:
        for line in block[key]:
            name = plain(markdown.as_text(line["name"].text))
            text = plain(markdown.as_text(line["desc"].text.strip()))
            lines.append(f"{name} {text}")
            ailments += statblocks.read_blocks(text, statblocks.Known(as_name(name)[:MAX_NAME]))
    text = plain("\n\n".join(lines))
    if not creature_text.has_creatures(text):
        return Reading(notes=[f"Left out: {block['name'].name}, whose saves or Hit Points were not found."])
    return creature_text.with_its_ailments(text, ailments)


def _defence_lines(block: Node) -> list[str]:
    """Other layouts have a key for each: `saves: [{fort: 9}, …]`, `hp`, `immunities`."""
    written = list(block["saves"].pairs())
    for item in block["saves"]:
        written += item.pairs()
    bonuses = {name[:3].lower(): bonus.whole for name, bonus in written if bonus.whole is not None}
    saves = [f"{save} {bonuses.get(save[:3].lower(), 0):+}" for save in ("Fort", "Ref", "Will") if bonuses]
    defences = [f"HP {block['hp'].name}"]
    for label in ("Immunities", "Weaknesses", "Resistances"):
        value = block[label.lower()] or block[f"damage_{label.lower()}"]
        if value:
            defences.append(f"{label} {value.text or ', '.join(value.texts)}")
    return [", ".join(saves), "; ".join(defences)]
