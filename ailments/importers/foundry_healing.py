"""What a Foundry pf2e actor can heal with."""

from collections import defaultdict

from . import spells
from .foundry_rules import Build, item_slug, system
from .healing import Uses
from .nodes import Node
from .spells import SPELLS, Spells


def read_healing(build: Build) -> Spells:
    found = Spells(healing_hands="healing-hands" in build.feats)
    casters = {item["_id"].text: item for item in build.of_type("spellcastingEntry")}
    prepared = _prepared(casters)
    for item in build.of_type("spell"):
        caster = casters.get(system(item)["location.value"].text, Node(None))
        if item_slug(item) in SPELLS:
            _add_spell(found, build, item, caster, prepared[item["_id"].text])
        elif _heals(item):
            found.unread.append(item["name"].name)
    for item in (*build.of_type("consumable"), *build.of_type("equipment"), *build.of_type("weapon")):
        _add_thing(found, item)
    return found


def _prepared(casters: dict[str, Node]) -> dict[str, list[tuple[int, bool]]]:
    """By a spell's id, the rank of each slot that holds it and whether that is spent."""
    slots = defaultdict(list)
    for caster in casters.values():
        for rank in (0, *spells.RANKS):
            group = system(caster)[f"slots.slot{rank}"]
            for slot in list(group["prepared"])[: group["max"].whole]:
                slots[slot["id"].text].append((rank, bool(slot["expended"])))
    return slots


def _add_spell(found: Spells, build: Build, item: Node, caster: Node, prepared: list[tuple[int, bool]]) -> None:
    spell, data, about = item_slug(item), system(item), system(caster)
    name, way = next(iter(SPELLS[spell])), about["prepared.value"].text
    rank = data["location.heightenedLevel"].whole or data["level.value"].whole or 1
    if way == "prepared" and not about["prepared.flexible"] and not prepared:
        found.unprepared.append(name)
    elif spell == "stabilize":
        found.add_cantrip(spell)
    elif way == "focus" or spell == "lay-on-hands":
        _add_focus(found, build, spell, data["location.autoHeightenLevel"] or about["autoHeightenLevel.value"])
    elif way == "innate":
        most = data["location.uses.max"].whole or 1
        found.add_limited(
            spell, rank, f"{name} (innate)", Uses(data["location.uses.value"].number(most), most, "long_rest")
        )
    elif way == "spontaneous" or (about["prepared.flexible"] and data["location.signature"]):
        lowest = min(SPELLS[spell].values())
        ranks = spells.RANKS[lowest - 1 :] if data["location.signature"] else [rank]
        slots = {one: about[f"slots.slot{one}"] for one in ranks if about[f"slots.slot{one}.max"].whole}
        for one, group in slots.items():
            found.add_spontaneous(spell, one, group["value"].whole or 0, group["max"].number(), caster["name"].name)
        found.unread += [] if slots else [f"{name} (no slot of rank {rank})"]
    elif prepared:
        for one, spent in prepared:
            found.add_prepared(spell, max(one, 1), caster["name"].name, spent)
    elif way == "prepared":
        found.unprepared.append(name)
    else:
        found.unread.append(name)


def _add_focus(found: Spells, build: Build, spell: str, own_rank: Node) -> None:
    """The pool is a point for each focus spell. Only a creature, or an old file, stores its size."""
    pool = system(build.actor)["resources.focus"]
    traits = (system(item)["traits.value"].texts for item in build.of_type("spell"))
    most = pool["max"].whole or sum("focus" in own and "cantrip" not in own for own in traits) or 1
    found.add_focus(spell, own_rank.whole or spells.highest_rank(build.level), pool["value"].number(most), most)


def _add_thing(found: Spells, item: Node) -> None:
    data, name = system(item), item["name"].name
    count = (data["quantity.value"] or data["quantity"]).number(1)
    inside = data["spell"]
    if count < 1:
        return
    if thing := spells.thing_named(item_slug(item), name):
        found.add_thing(thing, count)
    elif item_slug(inside) in SPELLS:
        rank = system(inside)["location.heightenedLevel"].whole or system(inside)["level.value"].whole or 1
        is_wand = "wand" in (data["category"].text, data["consumableType.value"].text)
        spent = is_wand and data["uses.value"].whole == 0
        uses = Uses(count - 1 if spent else count, count, "long_rest" if is_wand else None)
        found.add_limited(item_slug(inside), rank, name or "Scroll", uses)
    elif _heals(item) or _heals(inside):
        found.unread.append(name)


def _heals(item: Node) -> bool:
    is_a_toolkit = "healers-tool" in item_slug(item)
    return not is_a_toolkit and (
        "healing" in system(item)["traits.value"].texts or spells.sounds_like_healing(item_slug(item))
    )
