"""The values of a Foundry dnd5e actor once its standing effects are applied, and the formulas that refer to them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..foundry_formulas import MAX_FORMULA, value_of
from ..healing import within
from ..nodes import NOTHING, Node, foundry_data
from ..text import slug
from . import sheet

MODES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"]  # by number, which is also their order
ADDS = ("add", "custom")  # modules that add up bonuses mark their effects as custom
# In a formula: “@abilities.con.mod”, the “[fire]” after a term, and a plus sign that adds nothing.
REFERENCE = re.compile(r"@([\w.-]*\w)")
FLAVOUR = re.compile(r"\[[^\[\]]*\]")
SPARE_PLUS = re.compile(r"(^|[(+,*-])\s*\+")
# Effects that are switched on for good, though they only sometimes apply.
SITUATIONAL = re.compile(r"aura-of-|rage$|raging$|bladesong$")
# The values whose changes matter here.
ON_A_SHEET = re.compile(r"abilities\.|attributes\.hp\.|traits\.d[riv]\.|skills\.med\.")
SHORT_NAMES = [ability[:3] for ability in sheet.ABILITIES]


class EffectChange(NamedTuple):
    """What an active effect does to one value."""

    priority: int
    mode: str
    value: str


def identifier(item: Node) -> str:
    return slug(foundry_data(item)["identifier"].name or item["name"].name)


def is_in_use(item: Node) -> bool:
    """Worn and attuned, as far as it needs to be. Before version 3.2, `attunement` was 1 for needed and 2 for done."""
    data = foundry_data(item)
    unattuned = data["attunement"].value in ("required", 1) and not data["attuned"]
    return data["equipped"].value is not False and not unattuned


def advancements(item: Node, kind: str) -> list[Node]:
    return [advancement for advancement in foundry_data(item)["advancement"] if advancement["type"].text == kind]


class Actor:
    def __init__(self, document: Node) -> None:
        self.document = document
        self.data = foundry_data(document)
        self.items = list(document["items"])
        self.by_id = {item["_id"].text: item for item in self.items if item["_id"].text}
        classes = [item for item in self.items if item["type"].text == "class"]
        self.classes = [(item, foundry_data(item)["levels"].number(1)) for item in classes]
        self.level = sheet.level_of([levels for _, levels in self.classes])
        self.left_out: list[str] = []  # effects that don't always apply
        self.unread: list[str] = []  # formulas
        self.changes: dict[str, list[EffectChange]] = defaultdict(list)
        self.known = self._values_by_level()  # what a formula may refer to, by its path
        for effect in self._standing_effects():
            self._note_changes(effect)
        self._work_out_abilities()

    def number(self, path: str, start: int | None = None) -> int:
        """A number or a formula, as effects leave it. `start` stands for a value that Foundry works out."""
        value = start
        if value is None:
            value = self.worked_out(self.data[path])
        for _, mode, written in sorted(self.changes.get(path, ()), key=lambda change: change.priority):
            if mode == "multiply":
                value = self.worked_out(Node(f"{value} * ({written})"), value)
                continue
            other = self.formula(Node(written))
            if other is None:
                self.unread.append(written)
            else:
                value = _changed(value, mode, other)
        return value

    def halves(self, path: str) -> int:
        """A proficiency, in halves: 0, 1 for half, 2 for proficient and 4 for expertise."""
        value = self.worked_out(Node(f"2 * ({self.data[path].value or 0})"))
        for _, mode, written in self.changes.get(path, ()):
            other = self.worked_out(Node(f"2 * ({written})"))
            if mode in ("custom", "multiply"):
                mode = "upgrade"
            value = _changed(value, mode, other)
        return within(value, 4)

    def words(self, path: str) -> list[str]:
        """A list such as the resistances, as effects leave it. They take a word away with a minus sign."""
        words = dict.fromkeys(self.data[path].texts)
        for _, mode, written in self.changes.get(path, ()):
            if mode == "override":
                words.clear()
            for word in re.findall(r"-?\w+", written):
                if word.startswith("-"):
                    words.pop(word[1:], None)
                else:
                    words[word] = None
        return [word.lower() for word in words]

    def flag(self, name: str) -> bool:
        changes = self.changes.get(f"flags.dnd5e.{name}")
        if changes:
            return changes[-1].value.lower() not in ("", "0", "false")
        return bool(self.document[f"flags.dnd5e.{name}"])

    def item_at(self, link: str) -> Node:
        return self.by_id.get(link.partition("Item.")[2].partition(".")[0], NOTHING)

    def modifier(self, ability: str) -> int:
        return self.known.get(f"abilities.{ability}.mod", 0)

    def levels_in(self, name: str) -> int:
        return self.known.get(f"classes.{name}.levels", 0)

    def formula(self, written: Node) -> int | None:
        """None if it rolls dice, or refers to something that isn't worked out here."""
        if written.value is None or written.value == "":
            return 0
        text = str(written.value)
        if len(text) > MAX_FORMULA:
            return None
        text = REFERENCE.sub(lambda found: f"({self.known.get(found[1], '?')})", FLAVOUR.sub("", text))
        text = SPARE_PLUS.sub(r"\1", text.strip())
        return value_of(Node(text or "0"), self.level)

    def worked_out(self, written: Node, otherwise: int = 0) -> int:
        value = self.formula(written)
        if value is None:
            self.unread.append(str(written.value))
            return otherwise
        return value

    def _values_by_level(self) -> dict[str, int]:
        """The levels themselves, and the scales that grow with them, such as a monk's Ki."""
        by_class = {identifier(item): levels for item, levels in self.classes}
        values = {f"classes.{name}.levels": levels for name, levels in by_class.items()}
        values["details.level"] = self.level
        for item in self.items:
            level = by_class.get(foundry_data(item)["classIdentifier"].text or identifier(item), self.level)
            for scale in advancements(item, "ScaleValue"):
                value = _step_reached(scale, level)
                if value is None:
                    continue
                name = scale["configuration.identifier"].text or slug(scale["title"].name)
                path = f"scale.{identifier(item)}.{name}"
                values |= {path: value, f"{path}.value": value}
        return values

    def _work_out_abilities(self) -> None:
        challenge = self.data["details.cr"].whole or 0
        prof = self.number("attributes.prof", sheet.proficiency(max(self.level, challenge)))
        self.known |= {"prof": prof, "attributes.prof": prof}
        for ability in SHORT_NAMES:
            path = f"abilities.{ability}.value"
            score = self.number(path, self.data[path].number())
            self.known |= {path: score, f"abilities.{ability}.mod": sheet.modifier(score)}

    def _standing_effects(self) -> Iterator[Node]:
        """Before version 3, Foundry copied an item's effects to the actor, and only the copy was switched on or off."""
        copied = set()
        for effect in self.document["effects"]:
            item = self.item_at(effect["origin"].text)
            if effect["origin"]:
                copied.add((item["_id"].text, _name(effect)))
            passing = any(effect["duration"][unit] for unit in ("seconds", "rounds", "turns", "value"))
            if self._stands(effect, item, passing or bool(effect["statuses"])):
                yield effect
        for item in self.items:
            for effect in item["effects"]:
                # A copy loses track of its item when the actor is moved between worlds.
                own = effect["transfer"] and not copied & {(item["_id"].text, _name(effect)), ("", _name(effect))}
                if own and self._stands(effect, item, passing=False):
                    yield effect

    def _stands(self, effect: Node, item: Node, passing: bool) -> bool:
        if effect["disabled"] or "enchantment" in (effect["type"].text, effect["flags.dnd5e.type"].text):
            return False
        if not is_in_use(item):
            return False
        if passing or SITUATIONAL.match(identifier(item)) or SITUATIONAL.match(slug(_name(effect))):
            if any(ON_A_SHEET.search(change["key"].text) for change in _changes(effect)):
                self.left_out.append(item["name"].name or _name(effect) or "an effect with no name")
            return False
        return True

    def _note_changes(self, effect: Node) -> None:
        for change in _changes(effect):
            kind = change["type"].text
            written = str(change["value"].value)
            if kind == "subtract":
                kind = "add"
                written = f"-{written}" if written.isalpha() else f"-({written})"
            # Newer files name the mode, and older ones number it.
            number = change["mode"].whole or 0
            if kind in MODES:
                number = MODES.index(kind)
            if 0 <= number < len(MODES) and change["value"].value is not None:
                path = change["key"].text.strip().removeprefix("system.").removeprefix("data.")
                priority = change["priority"].whole or 10 * number
                self.changes[path].append(EffectChange(priority, MODES[number], written))


def _changed(value: int, mode: str, other: int) -> int:
    if mode in ADDS:
        return value + other
    if mode == "downgrade":
        return min(value, other)
    if mode == "upgrade":
        return max(value, other)
    return other


def _step_reached(scale: Node, level: int) -> int | None:
    """A scale lists the levels at which its value changes."""
    steps = {Node(at).whole or 0: step["value"].whole for at, step in scale["configuration.scale"].pairs()}
    reached = [at for at in steps if at <= level]
    return steps.get(max(reached, default=0))


def _name(effect: Node) -> str:
    return effect["name"].name or effect["label"].name


def _changes(effect: Node) -> Node:
    return effect["changes"] or effect["system.changes"]
