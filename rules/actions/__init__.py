"""The actions that several rule sets have. A file holds all that is said about one: its command, rule and words."""
