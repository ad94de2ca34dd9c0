"""Where a campaign's settings depart from the usual, by the rule that each bears on."""

from dataclasses import dataclass

from patients.settings.house_rules import in_words, usual
from rules.rule_set import RuleSet
from rules.settings import Settings, field_of
from rules.time.reckoning import Calendar

HOUSE_RULES = "r7"  # a setting that is not listed below stands above this rule

# The settings that each rule turns on. A setting may be under several rules, of which a game has only one.
_SETTINGS_BY_RULE = {
    "c1": ("round_length", "start_time", "dawn"),
    "d2": ("advantage",),
    "d3": ("pool_sides", "hit_on"),
    "h3": ("dies_at",),
    "h5": ("wound_penalties",),
    "h6": (
        *("short_rest", "short_rest_levels", "short_rests", "short_rest_heals"),
        *("long_rest", "long_rest_levels", "long_rest_heals"),
    ),
    "t1": ("shared_sup",),
    "a3": ("net_hit",),
    "x1": ("transmission",),
    "p3": ("convalescent_care",),
    "s1": ("staged_damage",),
    "f6": ("dies_at", "stable_wakes_after"),
    "f9": ("long_rest",),
    "g4": ("short_rest", "long_rest"),
    "w3": ("grave_injuries",),
    "j4": ("shared_diagnosis",),
    "k1": ("party_health",),
    "k4": ("player_actions",),
    "k5": ("player_entries",),
}


@dataclass(frozen=True)
class Departure:
    anchors: list[str]  # of the rules that it stands above
    title: str
    value: str
    usual: str = ""


def changed_settings(settings: Settings, rules: RuleSet) -> list[Departure]:
    departures = []
    for name in rules.settings:
        anchors = _rules_turning_on(name, rules)
        if not anchors and name in Calendar.model_fields:
            continue  # the names of months and days change no rule
        value = getattr(settings, name, None)  # an action's house rule is absent until it is set
        book_value = usual(name, rules)
        if value is None or value == book_value:
            continue
        title = field_of(name).title or name
        departures.append(
            Departure(anchors or [HOUSE_RULES], title, in_words(name, value, rules), in_words(name, book_value, rules))
        )
    return departures


def switched_off(settings: Settings, rules: RuleSet) -> list[Departure]:
    departures = []
    for action in rules.actions.values():
        if action.name in settings.actions_off or action.do in settings.actions_off:
            departures.append(Departure([action.rule], action.label, "switched off"))
    return departures


def _rules_turning_on(setting: str, rules: RuleSet) -> list[str]:
    anchors = [anchor for anchor, names in _SETTINGS_BY_RULE.items() if setting in names]
    for action in rules.actions.values():
        if any(house_rule.name == setting for house_rule in action.house_rules):
            anchors.append(action.rule)
    return anchors
