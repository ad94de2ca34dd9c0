"""The entries of a campaign's library."""

from rules.library.ailments import (
    DISEASES,
    POISONS,
    USUAL_VECTORS,
    Ailment,
    BaseAilment,
    Change,
    DamageKind,
    Kind,
    Phase,
    PoolAilment,
    Skill,
    Stage,
    StagedAilment,
    covers,
    read_ailment,
)
from rules.library.powers import CONVALESCENT_CARE, HEALING_TOUCH, Power
from rules.library.remedies import Remedy
from rules.library.shelves import Entry, Library, as_fields, number_of

__all__ = [
    "CONVALESCENT_CARE",
    "DISEASES",
    "HEALING_TOUCH",
    "POISONS",
    "USUAL_VECTORS",
    "Ailment",
    "BaseAilment",
    "Change",
    "DamageKind",
    "Entry",
    "Kind",
    "Library",
    "Phase",
    "PoolAilment",
    "Power",
    "Remedy",
    "Skill",
    "Stage",
    "StagedAilment",
    "as_fields",
    "covers",
    "number_of",
    "read_ailment",
]
