"""The cast's reserve in the database, which hands over members of crowds when the rules ask for them."""

from typing import Any

from campaigns.rows import row_id
from patients import models
from patients.engine import character_rows, documents, sql
from patients.engine.character_rows import TABLE
from rules.cast import Outline, Question
from rules.state import Character

_CASES, _EXPOSURES = sql.table(models.Case), sql.table(models.Exposure)
_IN_RESERVE = "campaign_id = %s AND at_hand = FALSE"
_IN_A_GROUP = f"{_IN_RESERVE} AND group_keys LIKE %s ESCAPE '!'"
_CONDITIONS: dict[Question, str] = {
    "name": "campaign_id = %s AND name_key = %s",
    "number": "campaign_id = %s AND id = %s",
    "due": f"{_IN_RESERVE} AND next_due <= %s",
    "group": _IN_A_GROUP,
    "exposed": f"{_IN_A_GROUP} AND EXISTS (SELECT 1 FROM {_EXPOSURES} WHERE character_id = {TABLE}.id)",
    "ailment": f"{_IN_RESERVE} AND id IN (SELECT character_id FROM {_CASES} WHERE ailment_id = %s)",
    "having": f"{_IN_RESERVE} AND details LIKE %s",
    "all": _IN_RESERVE,
}


class StoredReserve:
    """It must not refer to the game: in a cycle, a plague's events would outlive their request."""

    def __init__(self, campaign_id: int, for_writing: bool) -> None:
        self.as_loaded: dict[int, bytes] = {}  # every stored row that is at hand, to find what a command changed
        self._campaign_id, self._for_writing = campaign_id, for_writing

    def at_hand(self) -> list[Character]:
        return self._read("campaign_id = %s AND at_hand = TRUE", self._campaign_id)

    def fetch(self, by: Question, value: str | int) -> list[Character]:
        if "\0" in str(value):
            return []
        return self._read(_CONDITIONS[by], *self._values(by, value))

    def outlines(self, by: Question, value: str | int) -> list[Outline]:
        if "\0" in str(value):
            return []
        query = f"SELECT number, name, crowd, npc, status FROM {TABLE} WHERE {_CONDITIONS[by]}"
        found = []
        for number, name, crowd, npc, status in sql.rows(query, *self._values(by, value)):
            if number not in self.as_loaded:
                # Whoever is shown to the players is at hand, so every NPC here is hidden.
                found.append(Outline(number, name, crowd, bool(npc), status == "dead"))
        return found

    def next_due(self) -> int | None:
        query = f"SELECT number, next_due FROM {TABLE} WHERE {_IN_RESERVE} AND next_due IS NOT NULL ORDER BY next_due"
        first = sql.rows(f"{query} LIMIT %s", self._campaign_id, len(self.as_loaded) + 1)
        for number, due in first:
            # Once someone is handed over, their row may be out of date.
            if number not in self.as_loaded:
                return due
        return None

    def size(self) -> int:
        ((stored,),) = sql.rows(f"SELECT COUNT(*) FROM {TABLE} WHERE campaign_id = %s", self._campaign_id)
        return stored - len(self.as_loaded)

    def _values(self, by: Question, value: str | int) -> tuple[Any, ...]:
        """What the question's condition takes."""
        match by:
            case "all":
                return (self._campaign_id,)
            case "group" | "exposed":
                value = character_rows.group_pattern(str(value))
            case "number" | "ailment":
                value = row_id(self._campaign_id, int(value))
            case "having":
                value = character_rows.field_pattern(str(value))
        return self._campaign_id, value

    def _read(self, condition: str, *values: Any) -> list[Character]:
        found = character_rows.read(condition, values, skip=self.as_loaded)
        for character in found:
            if self._for_writing:
                self.as_loaded[character.number] = documents.snapshot(character)
            else:
                self.as_loaded[character.number] = b""
        return found
