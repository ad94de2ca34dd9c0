"""A character's wards, remedies and stocks in words. They are shown in the preview, and corrected on the sheet."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from rules.values.fields import listed


def _wards(wards: list[dict[str, Any]]) -> str:
    return ", ".join(f"{_help(ward)} against {listed(ward['against'])}" for ward in wards)


def _help(ward: dict[str, Any]) -> str:
    return "Advantage" if ward.get("advantage") else f"{ward.get('bonus', 0):+}"


def _remedies(held: list[dict[str, Any]]) -> str:
    ranks = defaultdict(list)
    for one in held:
        ranks[one["remedy"]].append(one.get("rank", 0))
    return ", ".join(f"{name} ({min(own)}–{max(own)})" if len(own) > 1 else name for name, own in ranks.items())


def _stocks(stocks: dict[str, dict[str, Any]]) -> str:
    return ", ".join(
        f"{name}: {stock['left']}" + (f" of {stock['max']}" if stock.get("max") else "")
        for name, stock in stocks.items()
    )


IN_WORDS: dict[str, Callable[[Any], str]] = {"wards": _wards, "remedies": _remedies, "stocks": _stocks}
