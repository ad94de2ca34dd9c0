"""Time passing, and whatever drives it: turns, Camp and patching up."""

from rules.clock.running import MOST_ROLLS, MOST_WORK, Clock, advance, advance_until, run_cases

__all__ = ["MOST_ROLLS", "MOST_WORK", "Clock", "advance", "advance_until", "run_cases"]
