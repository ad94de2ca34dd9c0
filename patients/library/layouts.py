"""The three editors, as tables: which fields each shows, in what order, and what a new entry starts from."""

from dataclasses import dataclass, field
from typing import Any

from rules.library import Ailment, Change, PoolAilment, Power, Stage, StagedAilment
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
    schema: type[Ailment | Power]
    rule: str
    first: tuple[str, ...]
    folded: tuple[str, ...] = ()
    rows: Rows | None = None
    start: dict[str, Any] = field(default_factory=dict)

    @property
    def noun(self) -> str:
        """As in `add_ailment` and `add_power`."""
        return "power" if self.schema is Power else "ailment"


POOL = Layout(
    "pool",
    "Pool ailment",
    PoolAilment,
    rule="a1",
    first=(
        *("name", "kind", "curable", "mortality", "transmission", "interval", "max_intervals"),
        *("symptoms", "difficulty", "onset", "vectors", "description"),
    ),
    folded=("resisted_by", "diagnosed_by", "needs", "conditions", "traits", "spreads", "immunity", "dc"),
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
    folded=("difficulty", "diagnosed_by", "damage_kind", "needs", "traits"),
    rows=Rows(
        "stages",
        Stage,
        noun="stage",
        heading="Stages",
        help="A save comes when a stage's duration ends. Damage and durations may be dice.",
        rule="s3",
        most=50,
        first=("damage", "conditions", "duration"),
        folded=("symptoms", "persistent", "as_stage", "text", "kills"),
    ),
    start={
        **{"kind": "poison", "dc": 15, "difficulty": 2, "max_duration": "6 rounds"},
        "stages": [{"damage": dice, "duration": "1 round"} for dice in ("1d4", "1d6")],
    },
)
POWER = Layout(
    "power",
    "Power",
    Power,
    rule="p3",
    first=("name", "treats", "takes", "cooldown", "equipment", "description"),
    start={"treats": "wound_damage", "equipment": ["healers_tools"], "takes": "10 minutes", "cooldown": "1 day"},
)

WIDTHS = {
    **dict.fromkeys(("name", "treats", "symptoms", "conditions", "vectors", "needs", "traits", "equipment"), "double"),
    "description": "double",
    "text": "triple",
}


def layout_of(entry: Ailment | Power) -> Layout:
    return next(layout for layout in (POOL, STAGED, POWER) if isinstance(entry, layout.schema))


def layouts_in(rules: RuleSet) -> dict[str, Layout]:
    offered = (*rules.ailment_forms, "power") if rules.has("powers") else rules.ailment_forms
    return {layout.name: layout for layout in (POOL, STAGED, POWER) if layout.name in offered}
