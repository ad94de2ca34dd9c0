"""First Aid, which needs nothing and can be repeated (G3)."""

from rules.actions import first_aid
from rules.care.action import Visit


class _BareHanded(first_aid.FirstAid):
    once_a_round = False

    def sup(self, visit: Visit) -> int:
        return 0


class Stabilize(_BareHanded, first_aid.Stabilize):
    rule, usual_dc = "g3", 10


class StopBleeding(_BareHanded, first_aid.StopBleeding):
    rule = "g3"
