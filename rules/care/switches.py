"""Switches: feats that a healer chooses to use, or not, on each attempt."""

from dataclasses import dataclass

SWITCHES: dict[str, "Switch"] = {}  # every one that an action has declared, by name


@dataclass(frozen=True)
class Switch:
    """Declare it as an attribute of the action's class, and ask `visit.uses(switch)` where it has its effect.

    Commands then take its name as a flag, Treat offers it to those with the feat, and advice weighs it.
    """

    name: str
    label: str
    feat: str  # the slug of the feat that allows it
    harms: bool = False  # it hurts the patient on purpose, so pages use it only with the GM's leave

    def __post_init__(self) -> None:
        SWITCHES[self.name] = self


# Every Medicine check can take this one, so it belongs to no single action.
ASSURANCE = Switch("assurance", "Assurance", "assurance-medicine")


def harmful() -> frozenset[str]:
    """The names of the switches that hurt the patient on purpose."""
    return frozenset(switch.name for switch in SWITCHES.values() if switch.harms)
