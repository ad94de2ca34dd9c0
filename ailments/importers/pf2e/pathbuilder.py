"""A character from Pathbuilder 2e's JSON export."""

from typing import Any

from rules.refusal import invalid

from ..nodes import Node
from ..reading import Entry, character_named
from ..text import slug, squashed
from . import defences, sheet, spells
from .pathbuilder_healing import read_healing

WANTED_FEATS = [
    *sheet.FEATS,
    *sheet.OTHER_SKILL,
    *sheet.OTHER_MEDICAL_FEATS,
    "untrained-improvisation",
    "healing-hands",
]


def is_export(document: Node) -> bool:
    return bool(document["build"] or (document["proficiencies"] and document["abilities"]))


def read_character(document: Node) -> Entry:
    build = Node(_without_spaces((document["build"] or document).value), "build")
    level = build["level"].number()
    feats = _feats(build)
    entry = character_named(build["name"].name)
    entry.fields |= {"level": level, "constitution": _ability(build, "con"), "max_health": _health(build, level)}
    for save, ability in sheet.SAVES.items():
        bonus = sheet.stacked([*_modifiers(build, save), ("item", _resilient_rune(build))])
        entry.fields[save] = sheet.proficiency(_rank(build, save), level) + _ability(build, ability) + bonus

    rank = _rank(build, "medicine")
    bonus = sheet.stacked(_modifiers(build, "medicine"))
    entry.fields["medicine_ranks"] = rank
    entry.fields["medicine_bonus"] = sheet.skill_proficiency(rank, level, feats) + _ability(build, "wis") + bonus

    things = [slug(thing.at(0).text) for thing in build["equipment"]]
    sheet.add_feats_and_tools(entry, feats, things, filter(spells.sounds_like_healing, feats))
    defences.of_words(entry, _listed_defences(build))
    read_healing(build, feats).write(entry)
    return entry


def _without_spaces(value: Any, depth: int = 4) -> Any:
    """An export that went through a chat or an e-mail may have gained spaces inside its keys."""
    if not isinstance(value, dict) or not depth:
        return value
    return {"".join(key.split()).lower(): _without_spaces(inner, depth - 1) for key, inner in value.items()}


def _ability(build: Node, ability: str) -> int:
    return (build["abilities"][ability].number() - 10) // 2


def _health(build: Node, level: int) -> int:
    points = build["attributes"]
    each_level = points["classhp"].number() + points["bonushpperlevel"].number(0) + _ability(build, "con")
    return points["ancestryhp"].number() + points["bonushp"].number(0) + level * each_level


def _rank(build: Node, name: str) -> int:
    """Pathbuilder stores a proficiency as its bonus."""
    node = build["proficiencies"][name]
    bonus = node.number()
    if bonus not in (0, 2, 4, 6, 8):
        raise invalid(f"The field {node.path} is {bonus}, and must be 0, 2, 4, 6 or 8.")
    return bonus // 2


def _modifiers(build: Node, name: str) -> list[sheet.Modifier]:
    modifiers = []
    for kind, value in build["mods"][name].pairs():
        modifiers.append((kind.removesuffix("bonus").removesuffix("penalty"), value.number(0)))
    return modifiers


def _resilient_rune(build: Node) -> int:
    bonuses = [sheet.resilient_bonus(armor["res"].text) for armor in build["armor"] if armor["worn"]]
    return max(bonuses, default=0)


def _listed_defences(build: Node) -> dict[str, list[str]]:
    """An old export has no lists."""
    lists = {}
    for field in defences.FIELDS:
        if build[field].value is not None:
            lists[field] = [words.name for words in build[field]]
    return lists


def _feats(build: Node) -> set[str]:
    """The slugs of the feats that matter here. A feat is a list of its name and its choice, or just a name."""
    feats = set()
    written = set()
    for feat in build["feats"]:
        name = feat.at(0).text or feat.text
        written |= {squashed(name), squashed(f"{name} {feat.at(1).text}")}
        if spells.sounds_like_healing(name):
            feats.add(slug(name))
    for name in build["specials"].texts:
        written.add(squashed(name).removesuffix("researchfield").removesuffix("methodology"))
    return feats | {feat for feat in WANTED_FEATS if squashed(feat) in written}
