"""Telling what a table is of."""

from rules.rule_set import RuleSet

from ..reading import Reading
from . import ailment_sheet, injuries, roster


def read_table(text: str, rules: RuleSet) -> Reading | None:
    """None if the text is no roster, sheet of ailments or table of injuries."""
    return ailment_sheet.read_sheet(text) or roster.read_roster(text, rules) or injuries.read_table(text)
