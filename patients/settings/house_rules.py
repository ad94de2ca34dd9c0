"""A campaign's settings in words, beside what the book has (R7)."""

from collections.abc import Sequence
from typing import Any

from rules.rule_set import RuleSet
from rules.settings import Tier, field_of
from rules.values.fields import listed
from rules.values.house_rules import HouseRule

OPTIONS = {
    "calendar": {"days": "A count of days", "gregorian": "Gregorian", "custom": "Your own months"},
    "advantage": {"extra_d20": "One more d20", "two_a_level": "±2", "highest_d6": "± the highest d6"},
    "wound_penalties": {"roll": "Roll", "remind": "Remind me", "off": "Off"},
    "grave_injuries": {
        "never": "Never",
        "falling": "On falling",
        "falling_or_critical": "On falling or a critical hit",
    },
    "net_hit": {"point": "One point", "tenth": "A tenth"},
    "transmission": {"shared": "One for all", "each": "One each"},
    "staged_damage": {"ailment": "Ailment damage", "wound": "Wound damage"},
}


def of_actions(rules: RuleSet) -> dict[str, HouseRule]:
    """The house rules that this rule set's actions declare, by name."""
    found: dict[str, HouseRule] = {}
    for action in rules.actions.values():
        for rule in action.house_rules:
            found.setdefault(rule.name, rule)
    return found


def usual(name: str, rules: RuleSet) -> Any:
    """What holds until a campaign changes it."""
    rule = of_actions(rules).get(name)
    if rule:
        return rule.usual
    return field_of(name).default


def is_tiers(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(entry, Tier) for entry in value)


def option_label(name: str, value: str) -> str:
    return OPTIONS.get(name, {}).get(value) or value.replace("_", " ").capitalize()


def in_words(name: str, value: Any, rules: RuleSet) -> str:
    if is_tiers(value):
        return "; ".join(tier_lines(value, rules.sheet.rank_names))
    if name == "actions_off":
        return listed(action.label for action in rules.actions.values() if action.name in value or action.do in value)
    if isinstance(value, bool):
        if value:
            return "yes"
        return "no"
    if name in OPTIONS:
        return OPTIONS[name][value]
    return str(value).replace("_", " ")


def tier_lines(tiers: Sequence[Tier], rank_names: Sequence[str]) -> list[str]:
    """Such as "DC 20, 2 Ranks, +10", or "DC 20, expert, +10" in a game that names its ranks."""
    return [f"DC {tier.dc}, {_training(tier.ranks, rank_names)}, +{tier.extra}" for tier in tiers]


def _training(ranks: int, rank_names: Sequence[str]) -> str:
    if ranks < len(rank_names):
        return rank_names[ranks].lower()
    if ranks == 1:
        return "1 Rank"
    return f"{ranks} Ranks"
