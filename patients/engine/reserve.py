"""The cast's reserve in the database, which hands over members of crowds when the rules ask for them."""

from typing import Any

from campaigns.rows import row_id
from patients.engine import character_rows, documents, sql
from patients.engine.character_rows import TABLE
from rules.cast import Question
from rules.state import Character

_IN_RESERVE = "campaign_id = %s AND at_hand = FALSE"
_CONDITIONS: dict[Question, str] = {
    "name": "campaign_id = %s AND name_key = %s",
    "number": "campaign_id = %s AND id = %s",
    "due": f"{_IN_RESERVE} AND next_due <= %s",
    "group": f"{_IN_RESERVE} AND group_keys LIKE %s ESCAPE '!'",
    "all": _IN_RESERVE,
}


class StoredReserve:
    """It must not refer to the game: in a cycle, a plague's events would outlive their request."""

    def __init__(self, campaign_id: int, for_writing: bool) -> None:
        self.as_loaded: dict[int, bytes] = {}  # for finding what a command changed
        self._campaign_id, self._for_writing = campaign_id, for_writing
        self._handed_over = 0

    def at_hand(self) -> list[Character]:
        return self._read("campaign_id = %s AND at_hand = TRUE", self._campaign_id)

    def fetch(self, by: Question, value: str | int) -> list[Character]:
        if "\0" in str(value):
            return []
        condition = _CONDITIONS[by]
        if by == "group":
            value = character_rows.group_pattern(str(value))
        elif by == "number":
            value = row_id(self._campaign_id, int(value))
        if by == "all":
            found = self._read(condition, self._campaign_id)
        else:
            found = self._read(condition, self._campaign_id, value)
        self._handed_over += len(found)
        return found

    def next_due(self) -> int | None:
        query = f"SELECT number, next_due FROM {TABLE} WHERE {_IN_RESERVE} AND next_due IS NOT NULL ORDER BY next_due"
        first = sql.rows(f"{query} LIMIT %s", self._campaign_id, self._handed_over + 1)
        for number, due in first:
            # Once someone is handed over, their row may be out of date.
            if number not in self.as_loaded:
                return due
        return None

    def size(self) -> int:
        ((stored,),) = sql.rows(f"SELECT COUNT(*) FROM {TABLE} WHERE {_IN_RESERVE}", self._campaign_id)
        return stored - self._handed_over

    def _read(self, condition: str, *values: Any) -> list[Character]:
        found = character_rows.read(condition, values, skip=self.as_loaded)
        for character in found:
            if self._for_writing:
                self.as_loaded[character.number] = documents.snapshot(character)
            else:
                self.as_loaded[character.number] = b""
        return found
