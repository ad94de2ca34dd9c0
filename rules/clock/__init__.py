"""Time passing, and whatever drives it: turns, fights, the schedule, patching up and journeys."""

from rules.clock.moving import advance

__all__ = ["advance"]
