"""What the actions that only the patient can take share."""

from collections.abc import Iterator
from typing import Any

from rules.care.action import Action
from rules.care.visit import Visit
from rules.refusal import Refusal
from rules.state import Character, Treatment


class OwnAction(Action):
    is_own = True

    def healers(self, able: list[Character], patient: Character, treatment: Treatment) -> list[Character]:
        return [patient]

    def switches(self, visit: Visit) -> dict[str, str]:
        """There is no Medicine check for a feat to change."""
        return {}

    def command(self, visit: Visit) -> dict[str, Any]:
        return self.naming(visit.game, visit.treatment) | {"patient": visit.patient.name}

    def obstacles(self, visit: Visit) -> Iterator[Refusal]:
        yield from super().obstacles(visit)
        if visit.healer is not visit.patient:
            yield Refusal("untrained", f"Only {visit.patient.name} can do this.")
