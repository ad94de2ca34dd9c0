"""A character's wards, remedies and stocks in words. They are shown in the preview, and corrected on the sheet."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import asdict
from typing import Any

from rules.state import Character
from rules.values.fields import listed


def compared(character: Character, fields: dict[str, Any], remedies: dict[int, str]) -> Iterator[tuple[str, str, str]]:
    """For each that a file names: its name, what the sheet has, and what an update makes of it."""
    if "wards" in fields:
        yield "Wards", _wards([asdict(ward) for ward in character.wards]), _wards(fields["wards"])
    for name in dict.fromkeys(one["remedy"] for one in fields.get("remedies", ())):
        old = [asdict(one) for one in character.remedies if remedies.get(one.remedy) == name]
        yield name, _how_held(old), _how_held([one for one in fields["remedies"] if one["remedy"] == name])
    for name, stock in fields.get("stocks", {}).items():
        held = character.stocks.get(name)
        if stock.get("max"):
            yield f"{name}, maximum", str(held.max or "") if held else "", str(stock["max"])
        elif not held:
            yield f"{name}, count", "", str(stock["left"])


def _how_held(held: list[dict[str, Any]]) -> str:
    ways = (f"{one.get('stock') or 'free'} {one.get('heals') or format(one.get('mod', 0), '+')}" for one in held)
    return ", ".join(way.removesuffix(" +0") for way in ways)


def _wards(wards: list[dict[str, Any]]) -> str:
    return ", ".join(f"{_help(ward)} against {listed(ward['against'])}" for ward in wards)


def _help(ward: dict[str, Any]) -> str:
    return "Advantage" if ward.get("advantage") else f"{ward.get('bonus', 0):+}"


def _remedies(held: list[dict[str, Any]]) -> str:
    ranks = defaultdict(set)
    for one in held:
        ranks[one["remedy"]].add(one.get("rank", 0))
    return ", ".join(f"{name} ({min(own)}–{max(own)})" if len(own) > 1 else name for name, own in ranks.items())


def _stocks(stocks: dict[str, dict[str, Any]]) -> str:
    return ", ".join(
        f"{name}: {stock['left']}" + (f" of {stock['max']}" if stock.get("max") else "")
        for name, stock in stocks.items()
    )


IN_WORDS: dict[str, Callable[[Any], str]] = {"wards": _wards, "remedies": _remedies, "stocks": _stocks}
