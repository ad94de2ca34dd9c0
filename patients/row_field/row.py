"""What every reader is given, and what it gives back."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from patients.row_field.vocabulary import Vocabulary
from rules.game import Game
from rules.state import Character


@dataclass(frozen=True, slots=True)
class Row:
    """Where a line was typed. `patients` is the row's character, or all whose rows are ticked."""

    game: Game
    character: Character
    patients: list[Character]
    vocabulary: Vocabulary
    text: str
    foe_saves: dict[str, int]  # the bonuses that the line ends with, by the foes' shared name

    @property
    def names(self) -> list[str]:
        return [patient.name for patient in self.patients]

    @property
    def is_for_several(self) -> bool:
        return len(self.patients) > 1


class Reading(NamedTuple):
    """A command, and the same in words."""

    fields: dict[str, Any]
    says: str
    is_played: bool = True  # the line under the field tries it, and tells the result
