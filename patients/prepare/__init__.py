"""What the GM prepares before a game: the schedule and bodies."""
