"""A character from a Foundry actor. A player's stores the choices that were made, and none of the totals."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from . import defences, sheets
from .foundry_healing import read_healing
from .foundry_rules import Build, UnknownError, in_use, item_slug, system
from .nodes import Node
from .reading import Entry
from .text import slug


def read_character(actor: Node) -> Entry:
    entry = sheets.named(actor["name"].name)
    if actor["type"].text == "familiar":
        return _to_be_typed(entry, actor, "A familiar takes its numbers from its master")
    build = Build(actor)
    entry.fields["level"] = build.level
    _add_what_it_has(entry, build, build.feats)
    if any(word in item_slug(item) for item in build.of_type("class") for word in ("companion", "eidolon")):
        return _to_be_typed(entry, actor, "A companion's numbers don't follow a character's sums")
    if not build.first("class") or not build.first("ancestry"):
        return _to_be_typed(entry, actor, "The actor has no class or no ancestry to work from")
    _work_out(entry, build)
    return entry


def read_creature(actor: Node, extra: bool) -> Entry:
    """A creature stores its totals. It is offered as an NPC beside its ailments."""
    data, build = system(actor), Build(actor)
    totals = {save: data["saves"][save]["value"].whole for save in sheets.SAVES} | {
        "max_health": data["attributes.hp.max"].whole,
        "level": data["details.level.value"].whole,
        "constitution": data["abilities.con.mod"].whole,
    }
    entry = sheets.named(actor["name"].name)
    entry.extra = extra
    entry.fields |= {"npc": True} | {name: total for name, total in totals.items() if total is not None}
    if (bonus := _creatures_medicine(build)) is not None:
        entry.fields |= {"medicine_ranks": 1, "medicine_bonus": bonus}
        entry.notes.append("A creature's skills have no proficiency, so its Medicine was read as trained.")
    abilities = {item_slug(item) for item in build.of_type("action")}
    _add_what_it_has(entry, build, build.feats | abilities)
    if adjustment := data["attributes.adjustment"].name:
        entry.notes.append(f"These are its numbers without the {adjustment} adjustment.")
    return entry


def _add_what_it_has(entry: Entry, build: Build, feats: set[str]) -> None:
    medical = (item_slug(feat) for feat in build.of_type("feat") if _is_medical(system(feat)))
    sheets.add_feats_and_tools(entry, feats, map(item_slug, build.items), medical)
    defences.of_foundry(entry, build)
    read_healing(build).write(entry)


def _is_medical(feat: Node) -> bool:
    needs_medicine = any("Medicine" in one["value"].text for one in feat["prerequisites.value"])
    return needs_medicine or "healing" in feat["traits.value"].texts


def _creatures_medicine(build: Build) -> int | None:
    """Older versions of the system keep a creature's skills as lore items."""
    skill = system(build.actor)["skills.medicine"]
    lores = (system(item)["mod.value"] for item in build.of_type("lore") if slug(item["name"].name) == "medicine")
    return next((node.whole for node in (skill["base"], skill["value"], *lores) if node.whole is not None), None)


def _to_be_typed(entry: Entry, actor: Node, why: str) -> Entry:
    now = system(actor)["attributes.hp.value"].whole
    entry.notes.append(f"{why}, so they are not in the file. Its saves are +0 until you correct them.")
    hint = f" It had {now} when it was exported." if now else ""
    entry.ask("max_health", f"Hit Points can't be worked out.{hint}")
    return entry


def _work_out(entry: Entry, build: Build) -> None:
    sums: dict[str, Callable[[Build], int]] = {
        "constitution": partial(_ability, name="con"),
        "max_health": _health,
        **{save: partial(_save, save=save) for save in sheets.SAVES},
        "medicine_ranks": _medicine_rank,
        "medicine_bonus": _medicine,
    }
    for name, total in sums.items():
        try:
            entry.fields[name] = total(build)
        except UnknownError as error:
            entry.ask(name, f"{error} changes {name.replace('_', ' ')} by a rule that only Foundry can work out.")
    now = system(build.actor)["attributes.hp.value"].whole or 0
    if now > entry.fields.get("max_health", now):
        entry.ask("max_health", f"Hit Points add up to {entry.fields['max_health']}, but the actor has {now}.")
    elif "max_health" in entry.fields:
        entry.set_health(entry.fields["max_health"], system(build.actor)["attributes.hp.value"].whole)


def _health(build: Build) -> int:
    ancestry = build.changed(build.first("ancestry")["hp"].number(), "system.attributes.ancestryhp")
    each_level = build.changed(build.first("class")["hp"].number(), "system.attributes.classhp")
    each_level += _ability(build, "con") + sheets.stacked(build.modifiers("hp-per-level"))
    return ancestry + build.level * each_level + sheets.stacked(build.modifiers("hp"))


def _save(build: Build, save: str) -> int:
    ranks = [build.first("class")["savingThrows"][save].number(), system(build.actor)["saves"][save]["rank"].number(0)]
    ranks += [system(feat)["subfeatures.proficiencies"][save]["rank"].number(0) for feat in build.of_type("feat")]
    rank = build.changed(max(ranks), f"system.saves.{save}.rank")
    ability = sheets.SAVES[save]
    modifiers = [*build.modifiers(save, "saving-throw", f"{ability}-based", "all"), ("item", _resilient(build))]
    return sheets.proficiency(rank, build.level) + _ability(build, ability) + sheets.stacked(modifiers)


def _resilient(build: Build) -> int:
    worn = [system(armor) for armor in build.of_type("armor") if in_use(armor) and system(armor)["equipped.invested"]]
    named = {name.replace("-", ""): bonus for name, bonus in sheets.RESILIENT.items()}
    return max(
        (a["runes.resilient"].whole or named.get(slug(a["resiliencyRune.value"].text), 0) for a in worn), default=0
    )


def _medicine_rank(build: Build) -> int:
    skills = system(build.actor)["skills"]
    trained = any({"medicine", "med"} & set(system(item)["trainedSkills.value"].texts) for item in build.items)
    rank = max(skills["medicine.rank"].number(0), skills["med.rank"].number(0), int(trained))
    return min(4, build.changed(rank, "system.skills.medicine.rank", "system.skills.med.rank"))


def _medicine(build: Build) -> int:
    proficiency = sheets.skill_proficiency(_medicine_rank(build), build.level, build.feats)
    if not proficiency:
        proficiency = build.untrained("medicine", "skill-check")
    modifiers = build.modifiers("medicine", "skill-check", "wis-based", "wis-skill-check", "all")
    return proficiency + _ability(build, "wis") + sheets.stacked(modifiers)


def _ability(build: Build, name: str) -> int:
    typed = system(build.actor)["abilities"][name]
    if typed["mod"].whole is not None:  # the sheet's manual entry, which ignores boosts
        return build.changed(typed["mod"].number(), f"system.abilities.{name}.mod")
    if typed["value"].whole is not None and not system(build.actor)["build"]:
        return (typed["value"].number() - 10) // 2
    modifier = 0.0
    for ability, step in _boosts(build):
        if ability == name:
            modifier += 0.5 if step > 0 and modifier >= 4 else step
    apexes = (system(item)["apex"] for item in build.items if system(item)["equipped.invested"])
    if any(apex["selected"] and apex["attribute"].text == name for apex in apexes):
        modifier = max(modifier + 1, 4)
    return build.changed(math.floor(modifier), f"system.abilities.{name}.mod")


def _boosts(build: Build) -> Iterator[tuple[str, int]]:
    """Each boost and flaw, in the order in which they were taken."""
    ancestry, key = build.first("ancestry"), build.first("class")["keyAbility"]
    alternate = ancestry["alternateAncestryBoosts"]
    by_the_book = alternate.value is None
    boosts = [_picked(boost) for boost in ancestry["boosts"]] if by_the_book else alternate.texts
    flaws = [_picked(flaw) for flaw in ancestry["flaws"]] if by_the_book else []
    yield from ((flaw, -1) for flaw in [*flaws, *ancestry["voluntary.flaws"].texts])
    boosts += [ancestry["voluntary.boost"].text, *map(_picked, build.first("background")["boosts"])]
    boosts.append(_picked(key) or system(build.actor)["details.keyability.value"].text)
    chosen = system(build.actor)["build.attributes.boosts"] or system(build.actor)["build.abilities.boosts"]
    for level in (1, 5, 10, 15, 20):
        boosts += chosen[str(level)].texts if level <= build.level else []
    yield from ((boost, 1) for boost in boosts)


def _picked(choice: Node) -> str:
    options = choice["value"].texts
    return choice["selected"].text or (options[0] if len(options) == 1 else "")
