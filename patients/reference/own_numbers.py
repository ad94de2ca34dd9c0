"""Where a campaign's settings depart from the usual, by the rule that each bears on."""

from collections.abc import Iterator
from dataclasses import dataclass

from patients.settings.house_rules import in_words, usual
from rules.rule_set import RuleSet
from rules.settings import Settings

# A name in lower case is an action's, whose rule differs from game to game. Of several, a game has only some.
_RULES = {
    "C1": "round_length start_time dawn",
    "D2": "advantage",
    "D3": "pool_sides hit_on",
    "H3 F6": "dies_at",
    "F6": "stable_wakes_after",
    "H5": "wound_penalties",
    "H6": "short_rest short_rest_levels short_rests short_rest_heals long_rest long_rest_levels long_rest_heals",
    "T1": "shared_sup",
    "A3": "net_hit",
    "X1": "transmission",
    "P3": "convalescent_care",
    "S1": "staged_damage",
    "J4": "shared_diagnosis",
    "K1": "party_health",
    "K4": "player_actions",
    "K5": "player_entries",
    "R7": "actions_off",
    "stabilize": "stabilize_dc",
    "stop_bleeding": "stop_bleeding_dc",
    "treat_wounds": "treat_wounds_takes treat_wounds_cooldown treat_wounds_dice treat_wounds_tiers",
    "battle_medicine": "battle_medicine_cooldown",
}


@dataclass(frozen=True)
class Departure:
    anchors: list[str]
    title: str
    value: str
    usual: str = ""


def departures(settings: Settings, rules: RuleSet) -> Iterator[Departure]:
    for place, names in _RULES.items():
        for name in (name for name in names.split() if name in rules.settings):
            if (value := getattr(settings, name)) not in (None, book := usual(name, rules)):
                anchors = [rules.actions[place].rule] if place in rules.actions else place.lower().split()
                title = Settings.model_fields[name].title or name
                yield Departure(anchors, title, in_words(name, value, rules), in_words(name, book, rules))


def switched_off(settings: Settings, rules: RuleSet) -> Iterator[Departure]:
    for action in rules.actions.values():
        if {action.name, action.do} & set(settings.actions_off):
            yield Departure([action.rule], action.label, "switched off")
