"""Which of a D&D Beyond character's modifiers count, and the ability scores that come of them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..nodes import NOTHING, Node
from . import sheet

CLASS_FEATURE = 12168134  # a `componentId` is unique only among those of one `componentTypeId`
FIRST_INCREASES = "__INITIAL_ASI"  # tags a species' increases to scores, and the feat that holds a background's
USUAL_MAXIMUM = 20
# In the words of a bonus: “to a maximum of 22”, and “+2 to score maximum”.
NEW_MAXIMUM = re.compile(r"(?i)maximum\D{0,20}(\d\d)\b")
RAISED_MAXIMUM = re.compile(r"(?i)\+(\d) to (?:score )?maximum")

Key = tuple[int | None, int | None]  # an id, and the id of its type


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
    """The feature, trait or item that gave this."""
    return node["componentId"].whole, node["componentTypeId"].whole


def _key(definition: Node) -> Key:
    return definition["id"].whole, definition["entityTypeId"].whole


def is_in_use(item: Node) -> bool:
    about = item["definition"]
    if about["isConsumable"] and not about["canEquip"]:
        return False
    return bool((item["equipped"] or not about["canEquip"]) and (item["isAttuned"] or not about["canAttune"]))


class Feature(NamedTuple):
    of_class: Node
    definition: Node

    @property
    def name(self) -> str:
        return self.definition["name"].name

    @property
    def levels(self) -> int:
        return self.of_class["level"].number()

    @property
    def is_gained(self) -> bool:
        return (self.definition["requiredLevel"].whole or 0) <= self.levels


NO_FEATURE = Feature(NOTHING, NOTHING)


class Build:
    def __init__(self, data: Node) -> None:
        self.data = data
        self.classes = list(data["classes"])
        self.level = sheet.level_of([taken["level"].number() for taken in self.classes])
        self.features: dict[int | None, Feature] = {}
        for taken in self.classes:
            for definition in _features_of(taken):
                self.features[definition["id"].whole] = Feature(taken, definition)
        # For each option that was picked, such as a fighting style, the feature that offered it.
        self.options = {_key(option["definition"]): component(option) for option in data["options.class"]}

        # Those that count, by their type and subject, as in ("bonus", "saving-throws").
        self.modifiers: dict[tuple[str, str], list[Modifier]] = defaultdict(list)
        for modifier in (*self._of_classes(), *self._of_items(), *self._of_the_rest()):
            self.modifiers[modifier.node["type"].text, modifier.node["subType"].text].append(modifier)
        self.proficiency = sheet.proficiency(self.level) + _sum(self.of("bonus", "proficiency-bonus"))
        self.ability_modifiers = {number: sheet.modifier(self._score(number)) for number in range(1, 7)}

    def of(self, kind: str, *subjects: str) -> list[Modifier]:
        found = []
        for subject in subjects:
            found += self.modifiers.get((kind, subject), [])
        return found

    def ability(self, number: int | None) -> int:
        """The modifier of an ability, counted from 1 for Strength."""
        return self.ability_modifiers.get(number or 0, 0)

    def feature_of(self, node: Node) -> Feature:
        """The class feature that gave a modifier or a spell, or NO_FEATURE."""
        number, kind = self.options.get(component(node), component(node))
        if kind not in (CLASS_FEATURE, None):
            return NO_FEATURE
        return self.features.get(number, NO_FEATURE)

    def levels_with(self, feature_name: str) -> int:
        """The level of the class that has this feature, or 0 if none has it yet."""
        levels = 0
        for feature in self.features.values():
            if feature.name == feature_name and feature.is_gained:
                levels = max(levels, feature.levels)
        return levels

    def _of_classes(self) -> Iterator[Modifier]:
        replaced = {optional["affectedClassFeatureId"].whole for optional in self.data["optionalClassFeatures"]}
        for node in self.data["modifiers.class"]:
            feature = self.feature_of(node)
            if not feature.of_class:
                yield Modifier(node, "", self.level)
                continue
            is_first_class = feature.of_class["isStartingClass"] or len(self.classes) == 1
            is_allowed = is_first_class or node["availableToMulticlass"].value is not False
            if is_allowed and feature.is_gained and feature.definition["id"].whole not in replaced:
                yield Modifier(node, feature.name, feature.levels)

    def _of_items(self) -> Iterator[Modifier]:
        """`modifiers.item` has those of everything carried. Two of one item count once."""
        listed = defaultdict(list)
        for node in self.data["modifiers.item"]:
            listed[component(node)].append(node)
        in_use = {_key(item["definition"]): item["definition"] for item in self.data["inventory"] if is_in_use(item)}
        for key, definition in in_use.items():
            nodes = listed[key] or definition["grantedModifiers"]
            distinct = {str(node["id"].value or node.path): node for node in nodes}
            for node in distinct.values():
                yield Modifier(node, definition["name"].name, self.level)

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
        background_gives_them = any(_gives_first_increases(feat["definition"]) for feat in self.data["feats"])
        idle = set()
        for trait in self.data["race.racialTraits"]:
            definition = trait["definition"]
            comes_later = (definition["requiredLevel"].whole or 0) > self.level
            if comes_later or (background_gives_them and _gives_first_increases(definition)):
                idle.add(_key(definition))
        return idle

    def _score(self, number: int) -> int:
        override = self._stat("overrideStats", number).number(0)
        if override:
            return override
        subject = f"{sheet.ABILITIES[number - 1]}-score"
        base = self._stat("stats", number).number()
        bonuses = self.of("bonus", subject) + self.of("stacking-bonus", subject)
        score = min(base + _sum(bonuses), max(base, self._maximum(number, bonuses)))
        score += self._stat("bonusStats", number).number(0)
        for modifier in self.of("set", subject):
            if not modifier.is_passing:
                score = max(score, modifier.value)
        return score

    def _maximum(self, number: int, bonuses: list[Modifier]) -> int:
        """It is raised by a modifier of its own, or only in the words of the bonus."""
        givers = {component(bonus.node) for bonus in bonuses}
        raised = 0
        for modifier in self.of("bonus", "ability-score-maximum"):
            ability = modifier.node["statId"]
            if ability.whole == number or (not ability and component(modifier.node) in givers):
                raised += modifier.value
        raised_in_words = 0
        stated = 0
        for bonus in bonuses:
            raised_in_words += _number_in(RAISED_MAXIMUM, bonus.restriction)
            stated = max(stated, _number_in(NEW_MAXIMUM, bonus.restriction))
        return max(USUAL_MAXIMUM + max(raised, raised_in_words), stated)

    def _stat(self, field: str, number: int) -> Node:
        for stat in self.data[field]:
            if stat["id"].whole == number:
                return stat["value"]
        return Node(None, f"{field}.{number - 1}.value")


def _sum(modifiers: list[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


def _number_in(pattern: re.Pattern[str], words: str) -> int:
    found = pattern.search(words)
    if not found:
        return 0
    return int(found[1])


def _gives_first_increases(definition: Node) -> bool:
    return any(tag["tagName"].text == FIRST_INCREASES for tag in definition["categories"])


def _features_of(taken: Node) -> Iterator[Node]:
    yield from taken["definition.classFeatures"]
    yield from taken["subclassDefinition.classFeatures"]
    for feature in taken["classFeatures"]:
        yield feature["definition"]
