"""Findings as 1.0.0 and 2.0.0 stored them, in today's shape.

Those releases hid NPCs' names each time that a finding was read. Today what a player may read is settled when it is
made, so here it is settled by who is hidden at the upgrade. Whatever is kept from the player stays with the GM.
"""

import re
from typing import Any

from rules.past import mentions
from rules.past.forensics import only_the_type

Document = dict[str, Any]

_FORENSICS_SENTENCE = re.compile(r"(.*?)( (?:died of|was hurt by|bears no mark) .*)", re.DOTALL)


class FindingsUpgrade:
    """For one campaign. `characters` are stored documents, and `ailment_names` those of its library."""

    def __init__(self, characters: list[Document], ailment_names: set[str]) -> None:
        self.characters = {character["number"]: character for character in characters}
        self.ailment_names = ailment_names
        self.seen: dict[int, str] = {}
        self.hidden_names: list[str] = []
        for number, character in self.characters.items():
            if character.get("npc") and not character.get("shown"):
                self.hidden_names.append(character["name"])
            else:
                self.seen[number] = character["name"]

    def character(self, fields: Document) -> None:
        """Changes a character's document in place, or one side of an undo step, which may lack `findings`."""
        if "findings" not in fields or "withheld_causes" in fields:
            return
        fields["findings"] = [self.finding(stored) for stored in fields["findings"]]
        fields["withheld_causes"] = []
        for finding in fields["findings"]:
            fields["withheld_causes"] += finding.get("withheld", [])

    def finding(self, stored: Document | str) -> Document:
        """One of a character's findings, or that of a Learned event."""
        if isinstance(stored, str):
            return self._from_a_sentence(stored)
        if stored.get("body") and "withheld" not in stored:
            return self._from_a_body(stored["body"])
        return stored

    def _from_a_sentence(self, sentence: str) -> Document:
        """1.0.0 stored only words. Those of Forensics start with the body's name, and may name anyone."""
        match = _FORENSICS_SENTENCE.match(sentence)
        if not match:
            return {"text": sentence}
        name, causes = match.groups()
        is_seen = name in self.seen.values()
        text = (name if is_seen else "Someone") + _blanked(causes, self.hidden_names)
        if text == sentence:
            return {"text": text}
        patient = {"number": 0, "name": name, "hidden": not is_seen}
        return {"text": text, "withheld": [{"patient": patient, "cause": sentence}]}

    def _from_a_body(self, old: Document) -> Document:
        number = old["who"]["number"]
        # The player read its present name: it may have had a telling one before it was shown.
        who = {"number": number, "name": self.seen.get(number, old["who"]["name"]), "hidden": number not in self.seen}
        # Those whom it named then, and who are hidden, removed or renamed now.
        masked = [npc["name"] for npc in old.get("mentions", []) if self.seen.get(npc["number"]) != npc["name"]]
        withheld = []

        def for_players(text: str) -> str:
            told = _blanked(text, masked)
            if told != text:
                withheld.append({"patient": who, "cause": text})
            return told

        def of_a_blow(text: str) -> str:
            if not mentions.names_in(text, [*masked, *self.hidden_names]):
                return text
            withheld.append({"patient": who, "cause": text})
            return only_the_type("")

        def settled(cause: Document, is_prepared: bool = False) -> Document:
            what = cause["what"]
            if what is None or what in self.ailment_names:
                return cause
            return cause | {"what": for_players(what) if is_prepared else of_a_blow(what)}

        body = {"who": who, "only_clues": old.get("only_clues", False)}
        if old.get("died_of"):
            body["died_of"] = settled(old["died_of"], self._is_prepared(number))
        body["hurt_by"] = [settled(cause) for cause in old.get("hurt_by", [])]
        body["clues"] = [for_players(clue) for clue in old.get("clues", [])]
        return {"body": body, "withheld": withheld}

    def _is_prepared(self, number: int) -> bool:
        """A body that the GM added took no blow, and its cause of death was written for players."""
        return number in self.characters and not self.characters[number].get("harms")


def _blanked(text: str, names: list[str]) -> str:
    """The text with "someone" for each run of words from these names, as its player has been reading it."""
    named = mentions.names_in(text, names)

    def blank(word: re.Match[str]) -> str:
        return "someone" if mentions.names_in(word[0], named) else word[0]

    blanked = re.sub(r"\w+", blank, text)
    return re.sub(r"someone(?: someone)+", "someone", blanked)
