"""The save that a word such as "dex" or "fort" names in a campaign's game."""

from patients.row_field.phrase import query
from rules.rule_set import RuleSet
from rules.values.fields import listed

SAVES = (
    *("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"),
    *("fortitude", "reflex", "will"),
)


def in_full(typed: str) -> str | None:
    """The save that begins so, in any game. Three letters are enough."""
    for save in SAVES:
        if len(typed) >= 3 and save.startswith(typed.lower()):
            return save
    return None


def in_this_game(typed: str, rules: RuleSet) -> str:
    """Dexterity is Reflex in Pathfinder, and the other way round in fifth edition."""
    saves = rules.sheet.saves
    if not saves:
        raise query(typed, f"the {rules.label} rule set has no saves against a DC.")
    save = rules.sheet.save_named(in_full(typed) or "")
    if save not in saves:
        raise query(typed, f"the saves of this game are {listed(map(str.capitalize, saves))}.")
    return save
