"""The values of a Foundry dnd5e actor once its standing effects are applied, and the formulas that refer to them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..foundry_formulas import MAX_FORMULA, value_of
from ..foundry_rules import system
from ..healing import within
from ..nodes import Node
from ..text import slug
from . import sheet

MODES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"]  # by number, which is also their order
ADDS = ("add", "custom")  # modules that add up bonuses mark their effects as custom
REFERENCE = re.compile(r"@([\w.-]*\w)")
FLAVOUR = re.compile(r"\[[^\[\]]*\]")
SITUATIONAL = re.compile(r"aura-of-|rage$|raging$|bladesong$")
ON_A_SHEET = re.compile(r"abilities\.|attributes\.hp\.|traits\.d[riv]\.|skills\.med\.")
SHORT_NAMES = [ability[:3] for ability in sheet.ABILITIES]


class Change(NamedTuple):
    priority: int
    mode: str
    value: str


def identifier(item: Node) -> str:
    return slug(system(item)["identifier"].name or item["name"].name)


def is_in_use(item: Node) -> bool:
    """Worn and attuned, as far as it needs to be. Before version 3.2, `attunement` was 1 for needed and 2 for done."""
    data = system(item)
    unattuned = data["attunement"].value in ("required", 1) and not data["attuned"]
    return data["equipped"].value is not False and not unattuned


def advancements(item: Node, kind: str) -> Iterator[Node]:
    return (one for one in system(item)["advancement"] if one["type"].text == kind)


class Actor:
    def __init__(self, document: Node) -> None:
        self.document = document
        self.data = system(document)
        self.items = list(document["items"])
        self.by_id = {item["_id"].text: item for item in self.items if item["_id"].text}
        classes = [item for item in self.items if item["type"].text == "class"]
        self.classes = [(item, system(item)["levels"].number(1)) for item in classes]
        self.level = sheet.level_of([levels for _, levels in self.classes])
        self.left_out: list[str] = []  # effects that don't always apply
        self.unread: list[str] = []  # formulas
        self.changes: dict[str, list[Change]] = defaultdict(list)
        self.known = dict(self._levels())
        for effect in self._standing_effects():
            self._note_changes(effect)
        self._work_out_abilities()

    def number(self, path: str, start: int | None = None) -> int:
        """A number or a formula, as effects leave it. `start` stands for a value that Foundry works out."""
        value = self.worked_out(self.data[path]) if start is None else start
        for _, mode, written in sorted(self.changes.get(path, ()), key=lambda change: change.priority):
            if mode == "multiply":
                value = self.worked_out(Node(f"{value} * ({written})"), value)
            elif (other := self.formula(Node(written))) is None:
                self.unread.append(written)
            else:
                value = _changed(value, mode, other)
        return value

    def halves(self, path: str) -> int:
        """A proficiency, in halves: 0, 1 for half, 2 for proficient and 4 for expertise."""
        value = self.worked_out(Node(f"2 * ({self.data[path].value or 0})"))
        for _, mode, written in self.changes.get(path, ()):
            other = self.worked_out(Node(f"2 * ({written})"))
            value = _changed(value, "upgrade" if mode in ("custom", "multiply") else mode, other)
        return within(value, 4)

    def words(self, path: str) -> list[str]:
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
        return (
            changes[-1].value.lower() not in ("", "0", "false")
            if changes
            else bool(self.document[f"flags.dnd5e.{name}"])
        )

    def item_at(self, link: str) -> Node:
        return self.by_id.get(link.partition("Item.")[2].partition(".")[0], Node(None))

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
        return value_of(Node(re.sub(r"(^|[(+,*-])\s*\+", r"\1", text.strip()) or "0"), self.level)

    def worked_out(self, written: Node, otherwise: int = 0) -> int:
        if (value := self.formula(written)) is None:
            self.unread.append(str(written.value))
            return otherwise
        return value

    def _levels(self) -> Iterator[tuple[str, int]]:
        yield "details.level", self.level
        by_class = {identifier(item): levels for item, levels in self.classes}
        yield from ((f"classes.{name}.levels", levels) for name, levels in by_class.items())
        for item in self.items:
            level = by_class.get(system(item)["classIdentifier"].text or identifier(item), self.level)
            for scale in advancements(item, "ScaleValue"):
                steps = {Node(at).whole or 0: step["value"].whole for at, step in scale["configuration.scale"].pairs()}
                if (value := steps.get(max((at for at in steps if at <= level), default=0))) is not None:
                    own = scale["configuration.identifier"].text or slug(scale["title"].name)
                    name = f"scale.{identifier(item)}.{own}"
                    yield from ((name, value), (f"{name}.value", value))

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
            kind, written = change["type"].text, str(change["value"].value)
            if kind == "subtract":
                kind, written = "add", f"-{written}" if written.isalpha() else f"-({written})"
            number = MODES.index(kind) if kind in MODES else change["mode"].whole or 0
            if 0 <= number < len(MODES) and change["value"].value is not None:
                path = change["key"].text.strip().removeprefix("system.").removeprefix("data.")
                priority = change["priority"].whole or 10 * number
                self.changes[path].append(Change(priority, MODES[number], written))


def _changed(value: int, mode: str, other: int) -> int:
    if mode in ADDS:
        return value + other
    return {"downgrade": min(value, other), "upgrade": max(value, other)}.get(mode, other)


def _name(effect: Node) -> str:
    return effect["name"].name or effect["label"].name


def _changes(effect: Node) -> Node:
    return effect["changes"] or effect["system.changes"]
