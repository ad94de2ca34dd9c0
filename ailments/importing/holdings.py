"""A character's wards, remedies and stocks in words. They are shown in the preview, and corrected on the sheet."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from typing import Any

from ailments.importers import Entry
from ailments.importers.healing import thing_among
from ailments.importers.leftovers import note
from ailments.importers.spells import sounds_like_healing
from rules.state import Character
from rules.values.fields import listed
from rules.values.names import name_key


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


def fit_library(entry: Entry, library: Iterable[str]) -> None:
    """A remedy that the library lacks is left out, with its stock. A stock that is named after one pays for it."""
    known = {name_key(name): name for name in library}
    held, stocks = entry.fields.get("remedies", []), entry.fields.get("stocks", {})
    kept = [one for one in held if name_key(one["remedy"]) in known]
    note(entry, "Not in this campaign's library, and left out", (one["remedy"] for one in held if one not in kept))
    paying = {one.get("stock") for one in kept}
    for name in {one.get("stock") for one in held} - paying - {None}:
        del stocks[name]
    for name in [name for name in stocks if name not in paying]:
        if remedy := known.get(name_key(name)) or thing_among(known.values(), name):
            kept.append({"remedy": remedy, "stock": name})
        elif sounds_like_healing(name) or "potion" in name.lower():
            entry.notes.append(f"No remedy is called {name}, so it is only counted. Give its remedy on the sheet.")
    entry.fields.pop("remedies", None)
    if kept:
        entry.fields["remedies"] = kept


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
    return ", ".join(f"{name} {_ranks(own)}".strip() for name, own in ranks.items())


def _ranks(ranks: set[int]) -> str:
    if len(ranks) > 1 and len(ranks) == max(ranks) - min(ranks) + 1:
        return f"{_ordinal(min(ranks))}–{_ordinal(max(ranks))}"
    return "/".join(_ordinal(rank) for rank in sorted(ranks) if rank)


def _ordinal(rank: int) -> str:
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(rank, f"{rank}th")


def _stocks(stocks: dict[str, dict[str, Any]]) -> str:
    return ", ".join(
        f"{name}: {stock['left']}" + (f" of {stock['max']}" if stock.get("max") else "")
        for name, stock in stocks.items()
    )


IN_WORDS: dict[str, Callable[[Any], str]] = {"wards": _wards, "remedies": _remedies, "stocks": _stocks}
