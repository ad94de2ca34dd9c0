"""Time passing, and whatever drives it: turns, fights, the schedule, patching up and journeys."""
