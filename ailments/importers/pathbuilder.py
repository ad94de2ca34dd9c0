"""A character from Pathbuilder 2e's JSON export."""

from typing import Any

from rules.refusal import invalid

from . import defences, sheets, spells
from .nodes import Node
from .pathbuilder_healing import read_healing
from .reading import Entry
from .text import slug


def is_export(document: Node) -> bool:
    return bool(document["build"] or (document["proficiencies"] and document["abilities"]))


def read_character(document: Node) -> Entry:
    build = Node(_without_spaces((document["build"] or document).value), "build")
    level = build["level"].number()
    feats = _feats(build)
    entry = sheets.named(build["name"].name)
    entry.fields |= {"level": level, "constitution": _ability(build, "con"), "max_health": _health(build, level)}
    for save, ability in sheets.SAVES.items():
        bonus = sheets.stacked([*_mods(build, save), ("item", _resilient(build))])
        entry.fields[save] = sheets.proficiency(_rank(build, save), level) + _ability(build, ability) + bonus
    rank = entry.fields["medicine_ranks"] = _rank(build, "medicine")
    bonus = sheets.stacked(_mods(build, "medicine"))
    entry.fields["medicine_bonus"] = sheets.skill_proficiency(rank, level, feats) + _ability(build, "wis") + bonus
    sheets.add_feats_and_tools(
        entry,
        feats,
        (slug(name) for thing in build["equipment"] for name in thing.texts[:1]),
        filter(spells.sounds_like_healing, feats),
    )
    defences.of_pathbuilder(entry, build)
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
    node = build["proficiencies"][name]
    if (bonus := node.number()) not in (0, 2, 4, 6, 8):
        raise invalid(f"The field {node.path} is {bonus}, and must be 0, 2, 4, 6 or 8.")
    return bonus // 2


def _mods(build: Node, name: str) -> list[sheets.Modifier]:
    pairs = build["mods"][name].pairs()
    return [(kind.removesuffix("bonus").removesuffix("penalty"), value.number(0)) for kind, value in pairs]


def _resilient(build: Node) -> int:
    runes = {name.replace("-", ""): bonus for name, bonus in sheets.RESILIENT.items()}
    worn = (slug(armor["res"].text).replace("-", "") for armor in build["armor"] if armor["worn"])
    return max((runes.get(rune, 0) for rune in worn), default=0)


def _feats(build: Node) -> set[str]:
    """Each feat's slug, alone and with its choice. Spaces can't be trusted, so they are compared without."""
    written = set()
    for feat in build["feats"]:
        parts = [part.text for part in feat][:2] or [feat.text]
        written |= {slug(parts[0]), slug(" ".join(parts))}
    healing = {
        feat
        for feat in (slug((feat.texts or [feat.text])[0]) for feat in build["feats"])
        if spells.sounds_like_healing(feat)
    }
    written |= {
        slug(name).removesuffix("-research-field").removesuffix("-methodology") for name in build["specials"].texts
    }
    joined = {name.replace("-", "") for name in written}
    wanted = [
        *sheets.FEATS,
        *sheets.OTHER_SKILL,
        *sheets.OTHER_MEDICAL_FEATS,
        "untrained-improvisation",
        "healing-hands",
    ]
    return healing | {feat for feat in wanted if feat.replace("-", "") in joined}
