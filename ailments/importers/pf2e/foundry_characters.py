"""A hero, an NPC or a creature from a Foundry pf2e actor."""

from collections.abc import Callable
from functools import partial

from ..leftovers import note
from ..nodes import Node, foundry_data
from ..reading import Entry, character_named
from ..text import slug
from . import defences, foundry_totals, sheet
from .foundry_healing import read_healing
from .foundry_rules import Build, UnknownError, item_slug

LASTING_CONDITIONS = ("wounded", "drained", "doomed", "fatigued")  # those that outlast a scene


def read_character(actor: Node) -> Entry:
    entry = character_named(actor["name"].name)
    if actor["type"].text == "familiar":
        return _to_be_typed(entry, actor, "A familiar takes its numbers from its master")
    build = Build(actor)
    entry.fields["level"] = build.level
    _add_what_it_has(entry, build, build.feats)
    for item in build.of_type("class"):
        if "companion" in item_slug(item) or "eidolon" in item_slug(item):
            return _to_be_typed(entry, actor, "A companion's numbers don't follow a character's sums")
    if not build.first("class") or not build.first("ancestry"):
        return _to_be_typed(entry, actor, "The actor has no class or no ancestry to work from")
    _add_totals(entry, build)
    return entry


def read_npc(actor: Node) -> Entry:
    """A creature as someone who stays at the table, and may heal."""
    data = foundry_data(actor)
    build = Build(actor)
    entry = character_named(actor["name"].name)
    entry.fields["npc"] = True
    totals = {"max_health": "attributes.hp.max", "level": "details.level.value", "constitution": "abilities.con.mod"}
    _add_stored_totals(entry, data, totals)
    medicine = _creatures_medicine(build)
    if medicine is not None:
        entry.fields |= {"medicine_ranks": 1, "medicine_bonus": medicine}
        entry.notes.append("A creature's skills have no proficiency, so its Medicine was read as trained.")
    abilities = {item_slug(item) for item in build.of_type("action")}
    _add_what_it_has(entry, build, build.feats | abilities)
    return entry


def read_creature(actor: Node) -> Entry:
    """A creature as an entry of the library, for fights."""
    data = foundry_data(actor)
    entry = Entry({"name": actor["name"].name})
    perception = "perception.mod" if data["perception"] else "attributes.perception.value"
    _add_stored_totals(entry, data, {"health": "attributes.hp.max", "initiative": perception})
    defences.of_foundry(entry, Build(actor))
    return entry


def _add_stored_totals(entry: Entry, data: Node, paths: dict[str, str]) -> None:
    """Unlike a hero, a creature stores its totals. `paths` says where, by field; the saves are added to them."""
    paths = {save: f"saves.{save}.value" for save in sheet.SAVES} | paths
    for name, path in paths.items():
        if data[path].whole is not None:
            entry.fields[name] = data[path].whole
    adjustment = data["attributes.adjustment"].name
    if adjustment:
        entry.notes.append(f"These are its numbers without the {adjustment} adjustment.")


def _add_what_it_has(entry: Entry, build: Build, feats: set[str]) -> None:
    medical = [item_slug(feat) for feat in build.of_type("feat") if _is_medical(foundry_data(feat))]
    sheet.add_feats_and_tools(entry, feats, map(item_slug, build.items), medical)
    defences.of_foundry(entry, build)
    read_healing(build).write(entry)
    _add_present_state(entry, build)


def _add_present_state(entry: Entry, build: Build) -> None:
    """Temporary Hit Points and conditions. Play changes them, so an update takes them only if asked."""
    entry.fields["temp_health"] = max(0, foundry_data(build.actor)["attributes.hp.temp"].whole or 0)
    conditions = dict.fromkeys(LASTING_CONDITIONS, 0)
    passing = []
    for item in build.of_type("condition"):
        name = item_slug(item)
        if name in conditions:
            conditions[name] = max(conditions[name], foundry_data(item)["value.value"].whole or 1)
        else:
            passing.append(name.replace("-", " "))
    passing += [item["name"].name for item in build.of_type("affliction")]
    entry.fields["conditions"] = conditions
    entry.current += ["temp_health", "conditions"]
    note(entry, "They have these in the file, and you can give them at the table", passing)


def _is_medical(feat: Node) -> bool:
    needs_medicine = any("Medicine" in needed["value"].text for needed in feat["prerequisites.value"])
    return needs_medicine or "healing" in feat["traits.value"].texts


def _creatures_medicine(build: Build) -> int | None:
    """Older versions of the system keep a creature's skills as lore items."""
    skill = foundry_data(build.actor)["skills.medicine"]
    places = [skill["base"], skill["value"]]
    for item in build.of_type("lore"):
        if slug(item["name"].name) == "medicine":
            places.append(foundry_data(item)["mod.value"])
    for place in places:
        if place.whole is not None:
            return place.whole
    return None


def _to_be_typed(entry: Entry, actor: Node, why: str) -> Entry:
    entry.notes.append(f"{why}, so they are not in the file. Its saves are +0 until you correct them.")
    question = "Hit Points can't be worked out."
    now = foundry_data(actor)["attributes.hp.value"].whole
    if now:
        question += f" It had {now} when it was exported."
    entry.ask("max_health", question)
    return entry


def _add_totals(entry: Entry, build: Build) -> None:
    sums: dict[str, Callable[[Build], int]] = {
        "constitution": partial(foundry_totals.ability, name="con"),
        "max_health": foundry_totals.health,
        "fortitude": partial(foundry_totals.save_bonus, save="fortitude"),
        "reflex": partial(foundry_totals.save_bonus, save="reflex"),
        "will": partial(foundry_totals.save_bonus, save="will"),
        "medicine_ranks": foundry_totals.medicine_rank,
        "medicine_bonus": foundry_totals.medicine_bonus,
    }
    for name, total in sums.items():
        try:
            entry.fields[name] = total(build)
        except UnknownError as error:
            entry.ask(name, f"{error} changes {name.replace('_', ' ')} by a rule that only Foundry can work out.")

    most = entry.fields.get("max_health")
    if most is None:
        return
    now = foundry_data(build.actor)["attributes.hp.value"].whole
    if (now or 0) > most:
        entry.ask("max_health", f"Hit Points add up to {most}, but the actor has {now or 0}.")
    else:
        entry.set_health(most, now)
