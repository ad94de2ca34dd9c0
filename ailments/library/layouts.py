"""The layout of every sort of entry's editor. Each form of ailment has its own, in `patients/wording/forms/`."""

from ailments.library.controls import Control, Fields, controls_of
from patients.wording.forms import PRESENTERS
from patients.wording.forms.layout import Fold, Layout, Rows
from rules.library import PoolAilment, Power, Remedy
from rules.library.catalogue import LibraryEntry
from rules.library.creatures import Creature
from rules.library.forms import form_of
from rules.library.injuries import Injury
from rules.library.labels import Feature
from rules.rule_set import RuleSet
from rules.values.defences import Defences

REMEDY = Layout(
    "remedy",
    "Remedy",
    offer="A potion, herb, spell or treatment",
    schema=Remedy,
    rule="r1",
    first=(
        "name",
        "takes",
        "check.dc",
        "check.hits",
        "heals",
        "ward.bonus",
        "ward.against",
        "ward.lasts",
        "description",
    ),
    folds=(
        Fold(
            "Spells and other healing",
            ("rank", "per_rank", "spell", "point_for_point", "temp_health", "temp_health_lasts", "heals_kind"),
        ),
        Fold(
            "Rescues and cures",
            (
                *("stabilizes", "stops_bleeding", "revives_within", "one_of"),
                *("ends", "lowers_stage", "lowers", "ends_cause_of", "cures", "ends_when_raised", "mends"),
            ),
        ),
        Fold(
            "A recipe for brewing it",
            (
                "recipe.needs",
                "recipe.takes",
                "recipe.makes",
                "recipe.check.dc",
                "recipe.check.hits",
                "recipe.check.botch",
            ),
        ),
        Fold("More help with saves", ("ward.ailments", "ward.condition", "ward.advantage", "ward.type", "ward.save")),
        Fold(
            "Limits and risks",
            ("cooldown", "patients", "cost", "check.botch", "equipment", "self_only", "swallowed", "per_hit"),
        ),
    ),
    start={"heals": "1d6"},
    noun="remedy",
    shelf="remedies",
)
POWER = Layout(
    "power",
    "Power",
    offer="A healer's skill, rolled as a dice pool",
    schema=Power,
    rule="p3",
    first=("name", "treats", "takes", "cooldown", "equipment", "description"),
    start={"treats": "wound_damage", "equipment": ["healers_tools"], "takes": "10 minutes", "cooldown": "1 day"},
    noun="power",
    shelf="powers",
)
CREATURE = Layout(
    "creature",
    "Creature",
    offer="A monster or an enemy to fight",
    schema=Creature,
    rule="e8",
    first=("name", "health", "initiative", "fortitude", "reflex", "will", "physical", "saves", "venom"),
    folds=(Fold("Defences and notes", ("resistances", "weaknesses", "immunities", "mental", "social", "description")),),
    start={"health": 15},
    give_verb="Fight",
    noun="creature",
    shelf="creatures",
)
INJURY = Layout(
    "injury",
    "Injury",
    offer="A wound with a name, such as a broken wrist",
    schema=Injury,
    rule="w1",
    first=("name", "part", "grave", "from", "description", "conditions", "mends_in", "difficulty", "festers", "scar"),
    start={"part": "arm", "grave": True},
    noun="injury",
    shelf="injuries",
)

_OF_AILMENTS = [presenter.layout for presenter in PRESENTERS.values()]
LAYOUTS = {layout.name: layout for layout in (*_OF_AILMENTS, REMEDY, POWER, CREATURE, INJURY)}

_BY_SCHEMA = {layout.schema: layout for layout in LAYOUTS.values()}


def layout_of(entry: LibraryEntry) -> Layout:
    return _BY_SCHEMA[type(entry)]


def layout_for(shelf: str, fields: Fields) -> Layout:
    """The layout of an entry that has not been checked yet. Its fields tell which form an ailment has."""
    if shelf == "ailments":
        return _BY_SCHEMA[form_of(fields) or PoolAilment]
    [layout] = (layout for layout in LAYOUTS.values() if layout.shelf == shelf)
    return layout


def layouts_in(rules: RuleSet) -> dict[str, Layout]:
    """Those of the entries that this rule set can run, by name."""
    names = [*rules.ailment_forms, "remedy"]
    if rules.has("powers"):
        names.append("power")
    names += ["creature", "injury"]
    return {name: LAYOUTS[name] for name in names}


def unplaced(layout: Layout) -> list[str]:
    """The paths of the fields that a layout doesn't name."""
    return [path for path in controls_of(layout.schema) if path not in layout.placed]


def folded(rows: Rows) -> list[str]:
    """The paths of a row's fields that don't show at first."""
    return [path for path in controls_of(rows.schema) if path not in rows.first]


def is_used(control: Control, layout: Layout, rules: RuleSet) -> bool:
    """Whether a field has any effect in this rule set."""
    if layout is CREATURE and control.path in Defences.model_fields:
        return rules.has(control.path)
    if layout is INJURY and control.path == "grave":
        return rules.has("wound_penalties")  # without them, every injury is grave
    feature = control.label.only_with
    return feature is None or _features(rules)[feature]


def _features(rules: RuleSet) -> dict[Feature, bool]:
    return {
        "d20": rules.checks.has_d20,
        "no_d20": not rules.checks.has_d20,
        "pools": rules.has("mental"),
        "advantage": rules.checks.has_advantage,
        "two_kinds_of_damage": len(rules.wounds.kinds) > 1,
    }
