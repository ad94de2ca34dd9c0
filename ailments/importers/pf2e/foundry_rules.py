"""A Foundry character's items, and the standing rules that they carry."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from ..foundry_formulas import holds, value_of
from ..nodes import Node, foundry_data
from ..text import slug
from .sheet import Modifier

PASSING = {"effect", "condition", "affliction"}  # the types of item that are no part of the build
DEFENCES = ("Resistance", "Weakness", "Immunity")
# For each kind of rule that is read, the key that says what it acts on.
TARGET_KEYS = {"FlatModifier": "selector", "ActiveEffectLike": "path"} | dict.fromkeys(DEFENCES, "type")
MODES = ("add", "subtract", "downgrade", "upgrade", "override")  # in the order in which Foundry applies them
# Stands for something that the player picked on the item.
CHOICE = re.compile(r"\{item\|flags\.\w{1,12}\.rulesSelections\.([\w-]{1,60})\}")


class UnknownError(Exception):
    """A rule touches a value in a way that can't be followed. Its argument is the item's name."""


def item_slug(item: Node) -> str:
    return foundry_data(item)["slug"].text or slug(item["name"].name)


def choices(item: Node) -> dict[str, str]:
    """What the player picked on this item, by flag."""
    picked = {flag: node.name for flag, node in item["flags.pf2e.rulesSelections"].pairs()}
    for rule in foundry_data(item)["rules"]:
        if rule["key"].text == "ChoiceSet" and rule["selection"].text:
            picked[rule["flag"].text] = rule["selection"].name
    return picked


def in_use(item: Node) -> bool:
    """Held or worn as it needs to be, and invested if it needs that."""
    data = foundry_data(item)
    equipped = data["equipped"]
    if not equipped:
        return item["type"].text not in PASSING
    if "invested" in data["traits.value"].texts and not equipped["invested"]:
        return False
    if equipped["inSlot"].value is False:
        return False
    if data["usage.value"].text.startswith("held") or item["type"].text == "weapon":
        return equipped["carryType"].text == "held"
    return equipped["carryType"].text == "worn"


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
        level = foundry_data(self.actor)["details.level.value"]
        if self.actor["type"].text == "npc":
            return level.number(0)
        return level.number()

    @cached_property
    def items(self) -> list[Node]:
        return [item for item in self.actor["items"] if item["type"].text]

    def of_type(self, kind: str) -> list[Node]:
        return [item for item in self.items if item["type"].text == kind]

    def first(self, kind: str) -> Node:
        """The data of its class, ancestry or background. It is empty if there is none."""
        items = self.of_type(kind)
        if not items:
            return Node(None, kind)
        return foundry_data(items[0])

    @cached_property
    def feats(self) -> set[str]:
        feats = set()
        for item in self.of_type("feat"):
            feats.add(item_slug(item).removesuffix("-methodology"))
            picked = {*choices(item).values(), slug(item["name"].name).removeprefix("assurance-")}
            if item_slug(item) == "assurance" and picked & {"medicine", "med"}:
                feats.add("assurance-medicine")
        return feats

    @cached_property
    def rules(self) -> list[Rule]:
        """Those that hold while the character is at rest."""
        facts = {f"self:level:{self.level}"}
        for feat in self.feats:
            facts |= {f"feat:{feat}", f"feature:{feat}"}
        for kind in ("class", "ancestry", "heritage"):
            facts |= {f"{kind}:{item_slug(item)}" for item in self.of_type(kind)}
        rules: list[Rule] = []
        for item in filter(in_use, self.items):
            rules += self._rules_of(item, facts)
        return rules

    def _rules_of(self, item: Node, facts: set[str]) -> Iterator[Rule]:
        picked = choices(item)

        def as_picked(choice: re.Match[str]) -> str:
            return picked.get(choice[1], picked.get("", ""))

        for node in foundry_data(item)["rules"]:
            key = TARGET_KEYS.get(node["key"].text)
            if not key or not node[key] or node["ignored"] or not holds(node["predicate"], self.level, facts):
                continue
            targets = node[key].texts or [node[key].text]
            yield Rule(item["name"].name, {CHOICE.sub(as_picked, target) for target in targets}, node)

    @property
    def passing_defences(self) -> list[str]:
        """The items that give one only under some effect, such as rage."""
        names = []
        for item in filter(in_use, self.items):
            for rule in foundry_data(item)["rules"]:
                needs_an_effect = any(fact.startswith("self:effect") for fact in rule["predicate"].texts)
                if rule["key"].text in DEFENCES and needs_an_effect:
                    names.append(item["name"].name)
        return names

    def _rules_on(self, targets: tuple[str, ...]) -> list[Rule]:
        return [rule for rule in self.rules if rule.targets.intersection(targets)]

    def _value(self, rule: Rule) -> int:
        value = value_of(rule.node["value"], self.level)
        if value is None:
            raise UnknownError(rule.item)
        return value

    def changed(self, value: int, *paths: str) -> int:
        """A value after the rules that add to it, raise it or replace it."""
        rules = self._rules_on(paths)
        for mode in MODES:
            for rule in rules:
                if rule.node["mode"].text == mode:
                    value = _after_change(value, mode, self._value(rule))
        return value

    def untrained(self, *selectors: str) -> int:
        """The best stand-in for proficiency that a feat gives, as Untrained Improvisation does."""
        values = [self._value(rule) for rule in self._rules_on(selectors) if rule.node["type"].text == "proficiency"]
        return max(values, default=0)

    def modifiers(self, *selectors: str) -> list[Modifier]:
        """The modifiers that always apply. Proficiency and ability are counted elsewhere."""
        found = []
        for rule in self._rules_on(selectors):
            kind = rule.node["type"].text or "untyped"
            if kind not in ("proficiency", "ability"):
                found.append((kind, self._value(rule)))
        for selector in selectors:
            for custom in foundry_data(self.actor)["customModifiers"][selector]:
                if custom["enabled"].value is not False and not custom["predicate"]:
                    found.append((custom["type"].text or "untyped", custom["modifier"].number(0)))
        return found


def _after_change(value: int, mode: str, other: int) -> int:
    match mode:
        case "add":
            return value + other
        case "subtract":
            return value - other
        case "downgrade":
            return min(value, other)
        case "upgrade":
            return max(value, other)
    return other
