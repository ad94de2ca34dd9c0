"""The game in plain Python: no storage, no HTML. `rules.commands.play` is the way in."""

# Importing the rule sets registers their actions and commands.
from rules import rule_sets  # noqa: F401
