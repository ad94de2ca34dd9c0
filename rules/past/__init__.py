"""What is kept of play for later: a group's history, and the summary of a command."""
