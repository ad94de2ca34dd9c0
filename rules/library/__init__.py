"""The entries of a campaign's library."""

from rules.library.ailments import DISEASES, POISONS, BaseAilment, DamageKind, Kind, Skill, covers
from rules.library.forms import Ailment, read_ailment
from rules.library.pool import IntervalChange, Phase, PoolAilment
from rules.library.powers import CONVALESCENT_CARE, HEALING_TOUCH, Power
from rules.library.remedies import Remedy
from rules.library.shelves import Entry, Library, as_fields, number_of
from rules.library.simple import SimpleAilment
from rules.library.staged import Stage, StagedAilment
from rules.library.with_a_save import SaveAilment

__all__ = [
    "CONVALESCENT_CARE",
    "DISEASES",
    "HEALING_TOUCH",
    "POISONS",
    "Ailment",
    "BaseAilment",
    "DamageKind",
    "Entry",
    "IntervalChange",
    "Kind",
    "Library",
    "Phase",
    "PoolAilment",
    "Power",
    "Remedy",
    "SaveAilment",
    "SimpleAilment",
    "Skill",
    "Stage",
    "StagedAilment",
    "as_fields",
    "covers",
    "number_of",
    "read_ailment",
]
