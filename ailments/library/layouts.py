"""The editors, as tables: which fields each shows, in what order, and what a new entry starts from."""

from dataclasses import dataclass, field
from typing import Any

from patients.wording.stat_blocks import Shelved
from rules.library import Change, PoolAilment, Power, Remedy, SimpleAilment, Stage, StagedAilment
from rules.rule_set import RuleSet


@dataclass(frozen=True)
class Rows:
    """A list inside an entry."""

    name: str
    schema: type[Stage | Change]
    noun: str
    heading: str
    help: str
    rule: str
    most: int
    first: tuple[str, ...]
    folded: tuple[str, ...] = ()


@dataclass(frozen=True)
class Layout:
    name: str
    label: str
    schema: type[Shelved]
    rule: str
    first: tuple[str, ...]  # a name with a dot, as "ward.bonus", is a field of one of the entry's parts
    folds: dict[str, tuple[str, ...]] = field(default_factory=dict)  # by title
    rows: Rows | None = None
    start: dict[str, Any] = field(default_factory=dict)
    noun: str = "ailment"  # as in `add_ailment`
    shelf: str = "ailments"

    @property
    def names(self) -> list[str]:
        return [*self.first, *(name for names in self.folds.values() for name in names)]

    @property
    def is_ailment(self) -> bool:
        return self.noun == "ailment"

    @property
    def plural(self) -> str:
        return f"{self.label.lower()}s" if self.is_ailment else self.shelf


_MORE = ("difficulty", "diagnosed_by", "damage_kind", "blocks_healing", "needs", "traits", "reminder")

POOL = Layout(
    "pool",
    "Pool ailment",
    PoolAilment,
    rule="a1",
    first=(
        *("name", "kind", "curable", "mortality", "transmission", "interval", "max_intervals"),
        *("symptoms", "difficulty", "onset", "vectors", "description"),
    ),
    folds={
        "Magic and more": (
            *("resisted_by", "diagnosed_by", "needs", "conditions", "traits"),
            *("spreads", "immunity", "dc", "blocks_healing", "reminder"),
        )
    },
    rows=Rows(
        "changes",
        Change,
        noun="change",
        heading="Changes over time",
        help="It can worsen, ease or grow plainer. A blank stays as it was, and “none” clears a list.",
        rule="a5",
        most=100,
        first=("from", "mortality", "difficulty", "symptoms", "conditions"),
    ),
    start={
        **{"kind": "disease", "mortality": 3, "transmission": 3, "difficulty": 2},
        **{"interval": "1 day", "max_intervals": 7, "curable": True},
    },
)
STAGED = Layout(
    "staged",
    "Staged ailment",
    StagedAilment,
    rule="s1",
    first=("name", "kind", "virulent", "save", "dc", "onset", "max_duration", "symptoms", "description"),
    folds={"Magic and more": _MORE},
    rows=Rows(
        "stages",
        Stage,
        noun="stage",
        heading="Stages",
        help="A save comes when a stage's duration, which may be dice, ends. Damage may have types: 2d6 fire.",
        rule="s3",
        most=50,
        first=("damage", "conditions", "duration"),
        folded=("symptoms", "persistent", "as_stage", "text", "kills"),
    ),
    start={
        **{"kind": "poison", "save": "fortitude", "dc": 15, "difficulty": 2, "max_duration": "6 rounds"},
        "stages": [{"damage": dice, "duration": "1 round"} for dice in ("1d4", "1d6")],
    },
)
SIMPLE = Layout(
    "simple",
    "Simple ailment",
    SimpleAilment,
    rule="z1",
    first=(
        *("name", "kind", "onset", "save", "dc", "effect.damage", "effect.half_on_success"),
        *("effect.conditions", "effect.exhaustion", "effect.lasts", "symptoms", "description"),
    ),
    folds={
        "More saves to end it": (
            *("repeat.every", "repeat.save", "repeat.dc", "repeat.successes"),
            *("repeat.damage", "repeat.exhaustion", "repeat.always"),
            *("repeat.lifts_exhaustion", "keeps_exhaustion"),
        ),
        "Sleep and shorter effects": ("effect.shorter", "effect.wakes_on_damage", "effect.nonlethal"),
        "Bad failures and immunity": ("effect.conditions_if_failed_by_5", "immune_for", "spares", "drains"),
        "Magic and more": _MORE,
    },
    start={"kind": "poison", "dc": 12, "save": "fortitude", "difficulty": 2, "effect": {"damage": "2d6"}},
)
REMEDY = Layout(
    "remedy",
    "Remedy",
    Remedy,
    rule="r1",
    first=(
        *("name", "takes", "check.dc", "check.hits"),
        *("heals", "ward.bonus", "ward.against", "ward.lasts", "description"),
    ),
    folds={
        "Spells and other healing": (
            *("rank", "per_rank", "spell", "point_for_point"),
            *("temp_health", "temp_health_lasts", "heals_kind"),
        ),
        "Rescues and cures": (
            *("stabilizes", "stops_bleeding", "revives_within", "one_of"),
            *("ends", "lowers_stage", "lowers", "ends_cause_of"),
        ),
        "More help with saves": ("ward.advantage", "ward.type", "ward.save"),
        "Limits and risks": ("cooldown", "patients", "cost", "check.botch", "self_only", "swallowed"),
    },
    start={"heals": "1d6", "rank": 1, "patients": 1, "cost": 1},
    noun="remedy",
    shelf="remedies",
)
POWER = Layout(
    "power",
    "Power",
    Power,
    rule="p3",
    first=("name", "treats", "takes", "cooldown", "equipment", "description"),
    start={"treats": "wound_damage", "equipment": ["healers_tools"], "takes": "10 minutes", "cooldown": "1 day"},
    noun="power",
    shelf="powers",
)
LAYOUTS = {layout.name: layout for layout in (POOL, STAGED, SIMPLE, REMEDY, POWER)}

WIDTHS = {
    **dict.fromkeys(("name", "treats", "symptoms", "conditions", "vectors", "needs", "traits", "equipment"), "double"),
    **dict.fromkeys(("effect.conditions", "effect.conditions_if_failed_by_5", "description"), "double"),
    **dict.fromkeys(("ends", "lowers_stage", "lowers", "ends_cause_of"), "double"),
    "effect.shorter": "double",
    "text": "triple",
    "reminder": "triple",
}


def layout_of(entry: Shelved) -> Layout:
    return next(layout for layout in LAYOUTS.values() if isinstance(entry, layout.schema))


def layouts_in(rules: RuleSet) -> dict[str, Layout]:
    return {
        name: LAYOUTS[name] for name in (*rules.ailment_forms, "remedy", *(["power"] if rules.has("powers") else []))
    }


def fitted(fields: dict[str, Any], rules: RuleSet) -> dict[str, Any]:
    """A new entry's fields, with its saves under this game's names for them."""
    if ward := fields.get("ward"):
        return fields | {"ward": fitted(ward, rules)}
    return fields | {"save": rules.sheet.save_named(fields["save"])} if fields.get("save") else fields
