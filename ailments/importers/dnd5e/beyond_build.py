"""Which of a D&D Beyond character's modifiers count, and the ability scores that come of them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..nodes import Node
from . import sheet

CLASS_FEATURE = 12168134  # a `componentId` is unique only among those of one `componentTypeId`
FIRST_INCREASES = "__INITIAL_ASI"  # tags a species' increases to scores, and the feat that holds a background's
USUAL_MAXIMUM = 20
NEW_MAXIMUM = re.compile(r"(?i)maximum\D{0,20}(\d\d)\b")
RAISED_MAXIMUM = re.compile(r"(?i)\+(\d) to (?:score )?maximum")

Key = tuple[int | None, int | None]


class Modifier(NamedTuple):
    node: Node
    source: str  # the name of its feature or item, where that is known
    levels: int  # of its class, or else of the character

    @property
    def value(self) -> int:
        return self.node["value"].whole or self.node["fixedValue"].whole or 0

    @property
    def restriction(self) -> str:
        return self.node["restriction"].name

    @property
    def is_passing(self) -> bool:
        return self.source == "Rage" or bool(self.node["duration.durationInterval"])


def component(node: Node) -> Key:
    return node["componentId"].whole, node["componentTypeId"].whole


def _key(definition: Node) -> Key:
    return definition["id"].whole, definition["entityTypeId"].whole


def is_in_use(item: Node) -> bool:
    about = item["definition"]
    if about["isConsumable"] and not about["canEquip"]:
        return False
    return bool((item["equipped"] or not about["canEquip"]) and (item["isAttuned"] or not about["canAttune"]))


class Build:
    def __init__(self, data: Node) -> None:
        self.data = data
        self.classes = list(data["classes"])
        self.level = sheet.level_of([one["level"].number() for one in self.classes])
        self.features = {feature["id"].whole: (one, feature) for one in self.classes for feature in _features(one)}
        self.options = {_key(option["definition"]): component(option) for option in data["options.class"]}
        self.modifiers: dict[tuple[str, str], list[Modifier]] = defaultdict(list)
        for found in (*self._of_classes(), *self._of_items(), *self._of_the_rest()):
            self.modifiers[found.node["type"].text, found.node["subType"].text].append(found)
        self.proficiency = sheet.proficiency(self.level) + sum(
            one.value for one in self.of("bonus", "proficiency-bonus")
        )
        self.ability_modifiers = {number: sheet.modifier(self._score(number)) for number in range(1, 7)}

    def of(self, kind: str, *subjects: str) -> list[Modifier]:
        return [found for subject in subjects for found in self.modifiers.get((kind, subject), ())]

    def ability(self, number: int | None) -> int:
        """The modifier of an ability, counted from 1 for Strength."""
        return self.ability_modifiers.get(number or 0, 0)

    def feature_of(self, node: Node) -> tuple[Node, Node]:
        """The class and the feature that gave a modifier or a spell. Both are empty if it isn't a class's."""
        number, kind = self.options.get(component(node), component(node))
        nothing = Node(None), Node(None)
        return self.features.get(number, nothing) if kind in (CLASS_FEATURE, None) else nothing

    def levels_with(self, feature_name: str) -> int:
        """The level of the class that has this feature, or 0 if none has it yet."""
        having = (
            one
            for one, feature in self.features.values()
            if feature["name"].name == feature_name and _has(one, feature)
        )
        return max((one["level"].number() for one in having), default=0)

    def _of_classes(self) -> Iterator[Modifier]:
        optional = self.data["optionalClassFeatures"]
        replaced = {one["affectedClassFeatureId"].whole for one in optional}
        for node in self.data["modifiers.class"]:
            owner, feature = self.feature_of(node)
            if not owner:
                yield Modifier(node, "", self.level)
                continue
            is_first = owner["isStartingClass"] or len(self.classes) == 1
            allowed = is_first or node["availableToMulticlass"].value is not False
            if allowed and _has(owner, feature) and feature["id"].whole not in replaced:
                yield Modifier(node, feature["name"].name, owner["level"].number())

    def _of_items(self) -> Iterator[Modifier]:
        """`modifiers.item` has those of everything carried. Two of one item count once."""
        listed = defaultdict(list)
        for node in self.data["modifiers.item"]:
            listed[component(node)].append(node)
        in_use = {_key(item["definition"]): item["definition"] for item in self.data["inventory"] if is_in_use(item)}
        for key, about in in_use.items():
            nodes = {str(node["id"].value or node.path): node for node in listed[key] or about["grantedModifiers"]}
            yield from (Modifier(node, about["name"].name, self.level) for node in nodes.values())

    def _of_the_rest(self) -> Iterator[Modifier]:
        idle = self._idle_traits()
        chosen_for = {_key(option["definition"]): component(option) for option in self.data["options.race"]}
        for node in self.data["modifiers.race"]:
            if chosen_for.get(component(node), component(node)) not in idle:
                yield Modifier(node, "", self.level)
        for node in (*self.data["modifiers.background"], *self.data["modifiers.feat"]):
            yield Modifier(node, "", self.level)

    def _idle_traits(self) -> set[Key]:
        """Those of a later level, and the species' increases to scores once a 2024 background gives its own."""
        replaced = any(_gives_first_increases(feat["definition"]) for feat in self.data["feats"])
        return {
            _key(trait)
            for trait in (one["definition"] for one in self.data["race.racialTraits"])
            if (trait["requiredLevel"].whole or 0) > self.level or (replaced and _gives_first_increases(trait))
        }

    def _score(self, number: int) -> int:
        if override := self._stat("overrideStats", number).number(0):
            return override
        subject = f"{sheet.ABILITIES[number - 1]}-score"
        base = self._stat("stats", number).number()
        bonuses = self.of("bonus", subject) + self.of("stacking-bonus", subject)
        score = min(base + sum(one.value for one in bonuses), max(base, self._maximum(number, bonuses)))
        set_to = (one.value for one in self.of("set", subject) if not one.is_passing)
        return max([score + self._stat("bonusStats", number).number(0), *set_to])

    def _maximum(self, number: int, bonuses: list[Modifier]) -> int:
        """It is raised by a modifier of its own, or only in the words of the bonus."""
        givers = {component(one.node) for one in bonuses}
        raised = sum(
            one.value
            for one in self.of("bonus", "ability-score-maximum")
            if one.node["statId"].whole == number or (not one.node["statId"] and component(one.node) in givers)
        )
        in_words = sum(int(found[1]) for one in bonuses if (found := RAISED_MAXIMUM.search(one.restriction)))
        stated = (int(found[1]) for one in bonuses if (found := NEW_MAXIMUM.search(one.restriction)))
        return max([USUAL_MAXIMUM + max(raised, in_words), *stated])

    def _stat(self, field: str, number: int) -> Node:
        values = (stat["value"] for stat in self.data[field] if stat["id"].whole == number)
        return next(values, Node(None, f"{field}.{number - 1}.value"))


def _gives_first_increases(definition: Node) -> bool:
    return any(tag["tagName"].text == FIRST_INCREASES for tag in definition["categories"])


def _features(one: Node) -> Iterator[Node]:
    yield from one["definition.classFeatures"]
    yield from one["subclassDefinition.classFeatures"]
    yield from (feature["definition"] for feature in one["classFeatures"])


def _has(one: Node, feature: Node) -> bool:
    return (feature["requiredLevel"].whole or 0) <= one["level"].number()
