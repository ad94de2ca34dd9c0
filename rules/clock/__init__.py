"""Time passing, and whatever drives it: turns, fights, the schedule, patching up and journeys."""

from rules.clock.moving import advance, advance_until
from rules.clock.running import MOST_ROLLS, MOST_WORK, Clock, run_cases

__all__ = ["MOST_ROLLS", "MOST_WORK", "Clock", "advance", "advance_until", "run_cases"]
