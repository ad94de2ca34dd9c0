"""Surgery in fifth edition, which anyone may try (W5)."""

from dataclasses import replace

from rules.actions import injuries
from rules.care.visit import Visit
from rules.dice.checks import Check

CRITICAL_MARGIN = 5


class Operate(injuries.Operate):
    """The game has no criticals, so here 5 or more over or under the DC is one."""

    trained = False

    def check(self, visit: Visit) -> Check:
        return replace(visit.medicine_check(self.dc(visit)), critical_margin=CRITICAL_MARGIN)
