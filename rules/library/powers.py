"""What a power is (P3)."""

from functools import lru_cache
from typing import Annotated, Any, Literal

from rules.library.labels import Label
from rules.library.remedies import CooldownLength, Equipment, Remedy, RemedyCheck, Takes
from rules.values.fields import Chosen, Name, Schema, Text

HEALING_TOUCH = "Healing Touch"
CONVALESCENT_CARE = "Convalescent Care"
SURGERY = "Surgery"

_FOR_EACH_HIT: dict[str, dict[str, Any]] = {
    "wound_damage": {"heals": "1"},
    "ailment_damage": {"heals": "1", "heals_kind": "ailment"},
    "wound_penalties": {"lowers": {"wound_penalties": 1}},
}


class Power(Schema):
    """Whoever holds it rolls Mental + Medicine, and each hit removes a point of what it treats."""

    name: Annotated[Name, Label("Name")]
    treats: Annotated[Literal["wound_damage", "ailment_damage", "wound_penalties"], Chosen, Label("Treats")]
    equipment: Equipment = []
    takes: Takes = None
    cooldown: CooldownLength = None
    description: Annotated[Text, Label("Description")] = ""
    retired: bool = False

    @property
    def as_remedy(self) -> Remedy:
        """A power is played as this remedy."""
        return _as_remedy(self.name, self.treats, tuple(self.equipment), self.takes, self.cooldown)


@lru_cache(maxsize=256)
def _as_remedy(name: str, treats: str, equipment: tuple[str, ...], takes: str | None, cooldown: str | None) -> Remedy:
    return Remedy(
        name=name,
        check=RemedyCheck(hits=1),
        per_hit=True,
        equipment=list(equipment),
        takes=takes,
        cooldown=cooldown,
        **_FOR_EACH_HIT[treats],
    )
