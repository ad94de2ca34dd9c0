"""Checks with no criticals, and Advantage that doesn't stack (G1)."""

from collections.abc import Sequence

from rules.dice.checks import Check, Checks, Result, Throw
from rules.dice.modifiers import Modifier


class FifthChecks(Checks):
    def levels(self, modifiers: Sequence[Modifier]) -> int:
        """Neither stacks, and any of one cancels all of the other."""
        has_advantage = any(modifier.advantage > 0 for modifier in modifiers)
        has_disadvantage = any(modifier.advantage < 0 for modifier in modifiers)
        return int(has_advantage) - int(has_disadvantage)

    def throw(self, check: Check, setting: str) -> Throw:
        return super().throw(check, "extra_d20")

    def degree(self, total: int, natural: int | None, dc: int) -> Result:
        if total >= dc:
            return "success"
        return "failure"
