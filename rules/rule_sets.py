"""The three rule sets, as tables."""

from rules.actions import cures, diagnosis, exhaustion, first_aid, nursing, powers, study, wounds
from rules.actions.base import Action
from rules.durations import MINUTE
from rules.dying import DyingRules
from rules.rests import LongRest, NightsRest, ShortRest
from rules.rule_set import RuleSet

_SHEET = ("name", "max_health", "medicine_ranks", "equipment", "groups", "npc", "own_dice")
_D20_SHEET = ("medicine_bonus", "lore_bonus", "fortitude", "reflex", "will")
_POOL_SHEET = ("physical", "mental", "social", "spiritual_awareness", "powers", "precautions")

_CALENDAR = ("calendar", "start_date", "months", "start_year", "start_month", "start_day", "start_time", "dawn")
_SETTINGS = ("round_length", *_CALENDAR, "party_health", "player_actions")
_POOL_SETTINGS = ("pool_sides", "hit_on", "wound_penalties", "net_hit", "transmission")
_REST_SETTINGS = (
    *("short_rest", "short_rest_levels", "short_rests", "short_rest_heals"),
    *("long_rest", "long_rest_levels", "long_rest_heals"),
)


def _table(*actions: Action) -> dict[str, Action]:
    """In the order in which pages offer them: the most urgent first."""
    return {action.name: action for action in actions}


STANDARD = RuleSet(
    name="standard",
    label="Standard",
    actions=_table(
        first_aid.Stabilize(),
        first_aid.StopBleeding(),
        nursing.TreatPoison(),
        wounds.TreatWounds(),
        diagnosis.Diagnose(diagnosis.Method()),
        cures.Cure(),
        cures.TreatSymptoms(),
        nursing.TreatDisease(),
        powers.UsePower(),
        diagnosis.Examine(diagnosis.Method()),
        study.Forensics(),
        study.Lore(),
        exhaustion.TreatExhaustion(),
    ),
    rests={"short": ShortRest(), "long": LongRest()},
    dying=DyingRules(slow_harm_waits=True),
    ailment_forms=("pool", "staged"),
    sheet=(*_SHEET, *_D20_SHEET, *_POOL_SHEET, "sup", "exhaustion"),
    settings=(
        *_SETTINGS,
        *_POOL_SETTINGS,
        *_REST_SETTINGS,
        "advantage",
        "shared_sup",
        "convalescent_care",
        "staged_damage",
    ),
    usual_medicine_bonus=lambda character: character.medicine_ranks,
    penalty_rolled_for=("ailment",),
)

POOL = RuleSet(
    name="pool",
    label="Dice pool",
    actions=_table(
        first_aid.PoolStabilize(),
        diagnosis.Diagnose(diagnosis.Method()),
        cures.Cure(),
        cures.TreatSymptoms(),
        powers.UsePower(),
        diagnosis.Examine(diagnosis.Method()),
    ),
    rests={},
    dying=DyingRules(seconds_to_live=MINUTE),
    ailment_forms=("pool",),
    sheet=(*_SHEET, *_POOL_SHEET),
    settings=(*_SETTINGS, *_POOL_SETTINGS),
    usual_medicine_bonus=lambda character: character.medicine_ranks,
    bleeding=False,
    penalty_rolled_for=("wound", "ailment"),
)

PATHFINDER = RuleSet(
    name="pf2e",
    label="Pathfinder 2e",
    actions=_table(
        first_aid.PathfinderStabilize(),
        first_aid.PathfinderStopBleeding(),
        nursing.PathfinderTreatPoison(),
        wounds.PathfinderTreatWounds(),
        wounds.BattleMedicine(),
        wounds.FullHour(),
        diagnosis.Diagnose(diagnosis.SecretCheck()),
        nursing.PathfinderTreatDisease(),
        diagnosis.Examine(diagnosis.SecretCheck()),
        study.Forensics(),
        study.Lore(),
    ),
    rests={"long": NightsRest("long"), "day": NightsRest("day")},
    dying=DyingRules(critical_doubles=True),
    ailment_forms=("staged",),
    sheet=(*_SHEET, *_D20_SHEET, "level", "constitution", "feats", "temp_health"),
    settings=_SETTINGS,
    usual_medicine_bonus=lambda one: one.level + 2 * one.medicine_ranks if one.medicine_ranks else 0,
    rank_names=("untrained", "trained", "expert", "master", "legendary"),
    advantage=False,
    lasting_damage=False,
    lingering=frozenset({"fatigued"}),
    conditions_bite=True,
)

RULE_SETS = {rule_set.name: rule_set for rule_set in (STANDARD, POOL, PATHFINDER)}
