"""The games, a folder each. Each imports what it needs of the rest, and only `rules.rule_sets` imports one."""
