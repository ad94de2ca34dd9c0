"""Each kind of entry's editor, as a table: where its fields stand, and what a new one starts from.

A field that is not placed here still shows, in the last fold.
"""

from dataclasses import dataclass, field
from functools import cached_property

from pydantic import BaseModel

from ailments.library.controls import Control, Fields, controls_of
from rules.library import Change, PoolAilment, Power, Remedy, SimpleAilment, Stage, StagedAilment
from rules.library.ailments import Clue
from rules.library.catalogue import LibraryEntry
from rules.library.creatures import Creature
from rules.library.forms import form_of
from rules.library.injuries import Injury
from rules.library.labels import Feature, Label, label_of
from rules.rule_set import RuleSet
from rules.values.defences import Defences


@dataclass(frozen=True)
class Rows:
    """A list inside an entry, such as its stages. The fields of a row that are not `first` are folded away."""

    name: str
    schema: type[BaseModel]
    noun: str
    rule: str
    most: int
    first: tuple[str, ...]
    is_nothing_without: str = ""  # a row that leaves this field blank is left out

    @property
    def controls(self) -> dict[str, Control]:
        return controls_of(self.schema)

    @property
    def folded(self) -> list[str]:
        return [path for path in self.controls if path not in self.first]


@dataclass(frozen=True)
class Fold:
    """Fields that are seldom wanted. It stays shut until one of them is set."""

    title: str
    paths: tuple[str, ...]
    rows: Rows | None = None


@dataclass(frozen=True)
class Layout:
    """A path with a dot, as "ward.bonus", leads to a field of one of the entry's parts."""

    name: str
    label: str
    offer: str  # how the New button describes it, in a GM's words
    schema: type[LibraryEntry]
    rule: str  # the anchor of its rules on the Rules page
    first: tuple[str, ...]
    rows: Rows | None = None
    folds: tuple[Fold, ...] = ()
    start: Fields = field(default_factory=dict)
    noun: str = "ailment"  # as in `add_ailment`
    shelf: str = "ailments"

    @property
    def controls(self) -> dict[str, Control]:
        return controls_of(self.schema)

    @cached_property
    def all_rows(self) -> list[Rows]:
        lists = [self.rows, *(fold.rows for fold in self.folds)]
        return [rows for rows in lists if rows]

    @cached_property
    def placed(self) -> list[str]:
        """The paths that this table names, in its order."""
        paths = list(self.first)
        for fold in self.folds:
            paths += fold.paths
        return paths

    @cached_property
    def unplaced(self) -> list[str]:
        return [path for path in self.controls if path not in self.placed]

    def label_of(self, name: str) -> Label:
        return label_of(name, self.schema.model_fields[name])

    @property
    def is_ailment(self) -> bool:
        return self.noun == "ailment"

    @property
    def plural(self) -> str:
        return f"{self.label.lower()}s" if self.is_ailment else self.shelf


CHANGES = Rows(
    "changes",
    Change,
    noun="change",
    rule="a5",
    most=100,
    first=("from", "mortality", "difficulty", "symptoms", "conditions"),
)
STAGES = Rows("stages", Stage, noun="stage", rule="s3", most=50, first=("damage", "conditions", "duration"))
CLUES = Rows("clues", Clue, noun="clue", rule="m1", most=20, first=("depth", "text"), is_nothing_without="text")

_MYSTERY = Fold("Clues and false leads", ("mistaken_for",), rows=CLUES)
_MORE_OF_A_SAVE = Fold(
    "Magic and more", ("difficulty", "diagnosed_by", "damage_kind", "blocks_healing", "needs", "traits", "reminder")
)

POOL = Layout(
    "pool",
    "Pool ailment",
    offer="A sickness that runs its course, and may spread",
    schema=PoolAilment,
    rule="a1",
    first=(
        *("name", "kind", "curable", "mortality", "transmission", "interval", "max_intervals"),
        *("symptoms", "difficulty", "onset", "vectors", "description"),
    ),
    rows=CHANGES,
    folds=(
        _MYSTERY,
        Fold(
            "Magic and more",
            (
                *("resisted_by", "diagnosed_by", "needs", "conditions", "traits"),
                *("spreads", "immunity", "dc", "blocks_healing", "reminder"),
            ),
        ),
    ),
    start={
        "kind": "disease",
        "mortality": 3,
        "transmission": 3,
        "difficulty": 2,
        "interval": "1 day",
        "max_intervals": 7,
    },
)
STAGED = Layout(
    "staged",
    "Staged ailment",
    offer="A poison, disease or curse that worsens stage by stage",
    schema=StagedAilment,
    rule="s1",
    first=("name", "kind", "virulent", "save", "dc", "onset", "max_duration", "symptoms", "description"),
    rows=STAGES,
    folds=(_MYSTERY, _MORE_OF_A_SAVE),
    start={
        "kind": "poison",
        "save": "fortitude",
        "dc": 15,
        "max_duration": "6 rounds",
        "stages": [{"damage": "1d4", "duration": "1 round"}, {"damage": "1d6", "duration": "1 round"}],
    },
)
SIMPLE = Layout(
    "simple",
    "Simple ailment",
    offer="A poison, disease or hazard with one save and an effect",
    schema=SimpleAilment,
    rule="z1",
    first=(
        *("name", "kind", "onset", "save", "dc", "effect.damage", "effect.half_on_success"),
        *("effect.conditions", "effect.exhaustion", "effect.lasts", "symptoms", "description"),
    ),
    folds=(
        Fold(
            "More saves to end it",
            (
                *("repeat.every", "repeat.save", "repeat.dc", "repeat.successes"),
                *("repeat.damage", "repeat.exhaustion", "repeat.always", "repeat.lifts_exhaustion", "keeps_exhaustion"),
            ),
        ),
        Fold("Sleep and shorter effects", ("effect.shorter", "effect.wakes_on_damage", "effect.nonlethal")),
        Fold("Bad failures and immunity", ("effect.conditions_if_failed_by_5", "immune_for", "spares", "drains")),
        _MYSTERY,
        _MORE_OF_A_SAVE,
    ),
    start={"kind": "poison", "dc": 12, "save": "fortitude", "effect": {"damage": "2d6"}},
)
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
LAYOUTS = {layout.name: layout for layout in (POOL, STAGED, SIMPLE, REMEDY, POWER, CREATURE, INJURY)}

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
