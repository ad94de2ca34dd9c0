"""The upgrade of one campaign.

Each method gives the same answer for the same document, wherever in the campaign it stands. That is what keeps both
sides of every undo step fitting the state between them.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from patients.upgrades.findings import FindingsUpgrade
from patients.upgrades.names import Bearer, Respelling
from rules.commands.shelving import MOST_ENTRIES
from rules.library import as_fields
from rules.rule_set import RuleSet
from rules.values import vectors
from rules.values.names import name_key

Document = dict[str, Any]
Shelves = dict[str, dict[int, Document]]

OLD_SHELVES = ("ailments", "powers", "remedies", "scheduled")
_OLD_SWITCHES = ("assurance", "risky_surgery")
# 1.0.0 told these two facts only by the words of a cause.
_UNEXPLAINED_CAUSES = ("a wound", "an ailment")
_NATURAL_CAUSES = ("a week's healing", "fast healing", "rest")


class Upgrade:
    """Made from the campaign as it stands, and the undo data of each of its journal's entries."""

    def __init__(self, characters: list[Document], library: Shelves, undo_steps: Iterable[Document]) -> None:
        self._library = library
        self._past_names = _names_in(undo_steps)
        self._respelling = Respelling()
        present_characters = [(character["number"], character["name"]) for character in characters]
        self._respelling.part_twins(present_characters, self._past_names["characters"])
        for shelf in OLD_SHELVES:
            self._respelling.part_twins(self._present_names(shelf), self._past_names[shelf])
        self._ailment_names = self._names_ever("ailments")
        self._diagnosed = _diagnosed_by_each(characters)
        self._findings = FindingsUpgrade(self.respelt(characters), self._ailment_names)

    def respelt(self, document: Any) -> Any:
        """For whatever only holds names: a library entry, a command or a case."""
        return self._respelling.applied(document)

    def character(self, fields: Document) -> Document:
        """A whole character, or only the fields that one command changed."""
        fields = self.respelt(fields)
        self._findings.character(fields)
        if fields.get("number") in self._diagnosed:
            fields.setdefault("diagnosed_ailments", sorted(self._diagnosed[fields["number"]]))
        for name in ("treatment", "full_hour"):
            if fields.get(name):
                fields[name] = self.treatment(fields[name])
        if "precautions" in fields:
            fields["precautions"] = vectors.dice_by_vector(fields["precautions"])
        return fields

    def treatment(self, fields: Document) -> Document:
        """Each switch used to be a field of its own."""
        upgraded = {name: value for name, value in fields.items() if name not in _OLD_SWITCHES}
        upgraded.setdefault("switches", [name for name in _OLD_SWITCHES if fields.get(name)])
        return upgraded

    def underway(self, fields: Document) -> Document:
        """The fight and the journey."""
        fields = self.respelt(fields)
        journey = fields.get("journey")
        if journey and not journey.pop("risky_surgery", False):
            journey.setdefault("barred_switches", ["risky_surgery"])
        return fields

    def undo_step(self, changes: Document) -> Document:
        upgraded = {name: self.respelt(pairs) for name, pairs in changes.items() if name != "characters"}
        for side in upgraded["campaign"]:
            if "underway" in side:
                side["underway"] = self.underway(side["underway"])
        upgraded["characters"] = {}
        for number, pair in changes.get("characters", {}).items():
            upgraded["characters"][number] = [side and self.character(side) for side in pair]
        return upgraded

    def event(self, kind: str, fields: Document) -> Document:
        """An event keeps the names of its own time."""
        if kind == "hurt" and fields.get("unexplained") is None:
            return fields | {"unexplained": fields["cause"] in _UNEXPLAINED_CAUSES}
        if kind == "healed" and fields.get("by_itself") is None:
            return fields | {"by_itself": fields["cause"] in _NATURAL_CAUSES}
        if kind == "learned" and fields["finding"] is not None:
            return fields | {"finding": self._findings.finding(fields["finding"])}
        if kind == "corrected":
            # 1.0.0 wrote a case's correction as a sentence that starts with the ailment's name.
            for name in self._ailment_names:
                if fields["text"].startswith(f"{name}: "):
                    return fields | {"subject": name}
        return fields

    def summary(self, stored: Document | list[Any]) -> Document:
        """1.0.0 kept a summary as finished lines."""
        if isinstance(stored, list):
            return {"told": stored}
        return stored

    def library(self, rules: RuleSet, next_number: int) -> tuple[Shelves, int]:
        """The library, with the starting entries that came after it was made, and the campaign's next number."""
        shelves: Shelves = defaultdict(dict)
        for shelf, entries in self._library.items():
            shelves[shelf] = {number: self.respelt(entry) for number, entry in entries.items()}
        for shelf in ("ailments", "injuries"):
            # One that the GM has renamed or retired is not missing.
            had = set(map(name_key, self._names_ever(shelf)))
            for starter in getattr(rules.starter, shelf):
                if name_key(starter.name) not in had and len(shelves[shelf]) < MOST_ENTRIES:
                    shelves[shelf][next_number] = as_fields(starter)
                    next_number += 1
        ailments = {name_key(entry["name"]) for entry in shelves["ailments"].values()}
        for injury in shelves["injuries"].values():
            if name_key(injury.get("festers") or "") not in ailments:
                injury["festers"] = None
        return shelves, next_number

    def _present_names(self, shelf: str) -> list[Bearer]:
        return [(number, entry["name"]) for number, entry in self._library.get(shelf, {}).items()]

    def _names_ever(self, shelf: str) -> set[str]:
        return {name for _, name in (*self._present_names(shelf), *self._past_names[shelf])}


def _names_in(undo_steps: Iterable[Document]) -> dict[str, set[Bearer]]:
    """Every name that undo or redo could bring back, by shelf, and under "characters"."""
    names: dict[str, set[Bearer]] = defaultdict(set)
    for changes in undo_steps:
        for sort in ("characters", *OLD_SHELVES):
            for number, pair in changes.get(sort, {}).items():
                names[sort].update((int(number), side["name"]) for side in pair if side and "name" in side)
    return names


def _diagnosed_by_each(characters: list[Document]) -> dict[int, set[int]]:
    """The ailments that each character has diagnosed or been told of, which only the cases used to record."""
    diagnosed: dict[int, set[int]] = defaultdict(set)
    for patient in characters:
        for case in (*patient.get("cases", ()), *patient.get("past_cases", ())):
            for field in ("diagnosed_by", "told", "known_by"):
                for knower in case.get(field, ()):
                    diagnosed[knower].add(case["ailment"])
    return diagnosed
