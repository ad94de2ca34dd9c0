"""A campaign's settings in words, beside what the book has (R7)."""

from collections.abc import Sequence
from typing import Any

from rules.rule_set import RuleSet
from rules.settings import BOOK, Settings, Tier
from rules.values.fields import listed

OPTIONS = {
    "calendar": {"days": "A count of days", "gregorian": "Gregorian", "custom": "Your own months"},
    "advantage": {"extra_d20": "One more d20", "two_a_level": "±2", "highest_d6": "± the highest d6"},
    "wound_penalties": {"roll": "Roll", "remind": "Remind me", "off": "Off"},
    "net_hit": {"point": "One point", "tenth": "A tenth"},
    "transmission": {"shared": "One for all", "each": "One each"},
    "staged_damage": {"ailment": "Ailment damage", "wound": "Wound damage"},
}
# The action that keeps the book's value of a setting, and under what name.
_KEPT_BY = {
    "stabilize_dc": ("stabilize", "usual_dc"),
    "stop_bleeding_dc": ("stop_bleeding", "usual_dc"),
    "treat_wounds_tiers": ("treat_wounds", "usual_tiers"),
}


def usual(name: str, rules: RuleSet) -> Any:
    """What holds until a campaign changes it."""
    if name in _KEPT_BY:
        action, attribute = _KEPT_BY[name]
        value = getattr(rules.actions[action], attribute)
        return list(value) if isinstance(value, tuple) else value
    return BOOK.get(name, Settings.model_fields[name].default)


def in_words(name: str, value: Any, rules: RuleSet) -> str:
    if name == "treat_wounds_tiers":
        return "; ".join(tier_lines(value, rules.sheet.rank_names))
    if name == "actions_off":
        return listed(one.label for one in rules.actions.values() if one.name in value or one.do in value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return OPTIONS[name][value] if name in OPTIONS else str(value).replace("_", " ")


def tier_lines(tiers: Sequence[Tier], rank_names: Sequence[str]) -> list[str]:
    def training(ranks: int) -> str:
        return rank_names[ranks].lower() if ranks < len(rank_names) else f"{ranks} {'Rank' if ranks == 1 else 'Ranks'}"

    return [f"DC {tier.dc}, {training(tier.ranks)}, +{tier.extra}" for tier in tiers]
