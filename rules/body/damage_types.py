"""Types of damage, and the words that cover several of them (E5)."""

from collections.abc import Iterable

WEAPONS = ("bludgeoning", "piercing", "slashing")
PHYSICAL = (*WEAPONS, "bleed")


def fitting(type: str, listed: Iterable[str]) -> list[str]:
    """Those of a list, such as a sheet's resistances, that cover this type of damage."""
    found = []
    for word in listed:
        if word in (type, "all") or (word == "physical" and type in PHYSICAL):
            found.append(word)
    return found
