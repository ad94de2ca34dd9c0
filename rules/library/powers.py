"""What a power is (P3)."""

from typing import Annotated, Literal

from rules.time.durations import Length
from rules.values.fields import Chosen, Name, Schema, Text, Things

HEALING_TOUCH = "Healing Touch"
CONVALESCENT_CARE = "Convalescent Care"


class Power(Schema):
    name: Name
    treats: Annotated[Literal["wound_damage", "ailment_damage", "wound_penalties"], Chosen]
    equipment: Things = []
    takes: Length | None = None
    cooldown: Length | None = None
    description: Text = ""
    retired: bool = False
