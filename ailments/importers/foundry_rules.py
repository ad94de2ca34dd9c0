"""A Foundry character's items, and the standing rules that they carry."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from .foundry_formulas import holds, value_of
from .nodes import Node
from .sheets import Modifier
from .text import slug

PASSING = {"effect", "condition", "affliction"}
CHOICE = re.compile(r"\{item\|flags\.\w{1,12}\.rulesSelections\.([\w-]{1,60})\}")


DEFENCES = ("Resistance", "Weakness", "Immunity")


class UnknownError(Exception):
    """A rule touches a value in a way that can't be followed. Its argument is the item's name."""


def system(document: Node) -> Node:
    """Before version 10, Foundry called it `data`."""
    return document["system"] if document["system"] or not document["data"] else document["data"]


def item_slug(item: Node) -> str:
    return system(item)["slug"].text or slug(item["name"].name)


def choices(item: Node) -> dict[str, str]:
    """What the player picked on this item, by flag."""
    made = {flag: node.name for flag, node in item["flags.pf2e.rulesSelections"].pairs()}
    rules = (rule for rule in system(item)["rules"] if rule["key"].text == "ChoiceSet" and rule["selection"].text)
    return made | {rule["flag"].text: rule["selection"].name for rule in rules}


def in_use(item: Node) -> bool:
    data = system(item)
    equipped = data["equipped"]
    if not equipped:
        return item["type"].text not in PASSING
    if "invested" in data["traits.value"].texts and not equipped["invested"]:
        return False
    wanted = "held" if data["usage.value"].text.startswith("held") or item["type"].text == "weapon" else "worn"
    return equipped["carryType"].text == wanted and equipped["inSlot"].value is not False


@dataclass(frozen=True)
class Rule:
    item: str
    targets: set[str]  # the selectors of a modifier, the path of a change, or the types of a defence
    node: Node


@dataclass
class Build:
    actor: Node

    @cached_property
    def level(self) -> int:
        level = system(self.actor)["details.level.value"]
        return level.number(0 if self.actor["type"].text == "npc" else None)

    @cached_property
    def items(self) -> list[Node]:
        return [item for item in self.actor["items"] if item["type"].text]

    def of_type(self, kind: str) -> list[Node]:
        return [item for item in self.items if item["type"].text == kind]

    def first(self, kind: str) -> Node:
        return next((system(item) for item in self.of_type(kind)), Node(None, kind))

    @cached_property
    def feats(self) -> set[str]:
        feats = {item_slug(item).removesuffix("-methodology") for item in self.of_type("feat")}
        for item in self.of_type("feat"):
            picked = {*choices(item).values(), slug(item["name"].name).removeprefix("assurance-")}
            if item_slug(item) == "assurance" and picked & {"medicine", "med"}:
                feats.add("assurance-medicine")
        return feats

    @cached_property
    def rules(self) -> list[Rule]:
        facts = {f"{kind}:{feat}" for kind in ("feat", "feature") for feat in self.feats}
        facts |= {
            f"{kind}:{item_slug(item)}" for kind in ("class", "ancestry", "heritage") for item in self.of_type(kind)
        }
        facts.add(f"self:level:{self.level}")
        return [rule for item in self.items if in_use(item) for rule in self._rules_of(item, facts)]

    def _rules_of(self, item: Node, facts: set[str]) -> Iterator[Rule]:
        picked, name = choices(item), item["name"].name
        for node in system(item)["rules"]:
            targeted = {"FlatModifier": node["selector"], "ActiveEffectLike": node["path"]}
            named = node["type"] if node["key"].text in DEFENCES else targeted.get(node["key"].text)
            if named and not node["ignored"] and holds(node["predicate"], self.level, facts):
                targets = named.texts or [named.text]
                yield Rule(name, {CHOICE.sub(lambda m: picked.get(m[1], picked.get("", "")), t) for t in targets}, node)

    @property
    def passing_defences(self) -> list[str]:
        """The items that give one only under some effect, such as rage."""
        return [
            item["name"].name
            for item in filter(in_use, self.items)
            for rule in system(item)["rules"]
            if rule["key"].text in DEFENCES and any(fact.startswith("self:effect") for fact in rule["predicate"].texts)
        ]

    def _value(self, rule: Rule) -> int:
        if (value := value_of(rule.node["value"], self.level)) is None:
            raise UnknownError(rule.item)
        return value

    def changed(self, value: int, *paths: str) -> int:
        """A value after the rules that add to it, raise it or replace it, in Foundry's order."""
        rules = [rule for rule in self.rules if rule.targets.intersection(paths)]
        for mode in ("add", "subtract", "downgrade", "upgrade", "override"):
            for by in (self._value(rule) for rule in rules if rule.node["mode"].text == mode):
                results = {
                    "add": value + by,
                    "subtract": value - by,
                    "downgrade": min(value, by),
                    "upgrade": max(value, by),
                }
                value = results.get(mode, by)
        return value

    def untrained(self, *selectors: str) -> int:
        """The best stand-in for proficiency that a feat gives, as Untrained Improvisation does."""
        rules = (rule for rule in self.rules if rule.targets.intersection(selectors))
        return max((self._value(rule) for rule in rules if rule.node["type"].text == "proficiency"), default=0)

    def modifiers(self, *selectors: str) -> list[Modifier]:
        """The modifiers that always apply. Proficiency and ability are counted elsewhere."""
        rules = (rule for rule in self.rules if rule.targets.intersection(selectors))
        typed = ((rule.node["type"].text or "untyped", rule) for rule in rules)
        found = [(kind, self._value(rule)) for kind, rule in typed if kind not in ("proficiency", "ability")]
        for selector in selectors:
            for custom in system(self.actor)["customModifiers"][selector]:
                if custom["enabled"].value is not False and not custom["predicate"]:
                    found.append((custom["type"].text or "untyped", custom["modifier"].number(0)))
        return found
