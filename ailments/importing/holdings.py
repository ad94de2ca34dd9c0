"""A character's wards, remedies and stocks. They are shown in the preview, and corrected on the sheet."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from ailments.importers.healing import thing_among
from ailments.importers.leftovers import note
from ailments.importers.pf2e.spells import sounds_like_healing
from ailments.importers.reading import Entry
from rules.game import Game
from rules.state import Character
from rules.values.fields import listed
from rules.values.names import ByName

ORDINALS = {1: "1st", 2: "2nd", 3: "3rd"}


def fit_library(entry: Entry, library: list[str]) -> None:
    """A remedy that the library lacks is left out, with its stock. A stock that is named after one pays for it."""
    read = entry.fields.pop("remedies", [])
    stocks = entry.fields.get("stocks", {})
    if not read and not stocks:
        return
    known = ByName((name, name) for name in library)
    kept = [held for held in read if held["remedy"] in known]
    lacking = [held for held in read if held["remedy"] not in known]
    note(entry, "Not in this campaign's library, and left out", [held["remedy"] for held in lacking])
    paying = {held.get("stock") for held in kept}
    for held in lacking:
        if held.get("stock") not in paying:
            stocks.pop(held.get("stock"), None)

    for name in stocks:
        if name in paying:
            continue
        remedy = known.get(name) or thing_among(library, name)
        if remedy:
            kept.append({"remedy": remedy, "stock": name})
        elif sounds_like_healing(name) or "potion" in name.lower():
            entry.notes.append(f"No remedy is called {name}, so it is only counted. Give its remedy on the sheet.")
    if kept:
        entry.fields["remedies"] = kept


def each_in_words(game: Game, character: Character) -> dict[str, str]:
    """A line for each remedy that they hold and for each stock, by its label."""
    holdings = defaultdict(list)
    for held in sorted(character.remedies, key=lambda held: (held.rank, held.stock or "")):
        remedy = game.remedy(held.remedy)
        words = [_ordinal(held.rank)] if remedy.has_ranks else []
        words.append(f"from {held.stock}" if held.stock else "free")
        if held.heals:
            words.append(f"({held.heals})")
        if held.mod:
            words.append(f"({held.mod:+})")
        holdings[remedy.name].append(" ".join(words))
    lines = {name: ", ".join(each) for name, each in holdings.items()}
    for name, stock in character.stocks.items():
        lines[f"Stock of {name}"] = _count(asdict(stock))
    return lines


def _wards(wards: list[dict[str, Any]]) -> str:
    lines = []
    for ward in wards:
        against = listed([*ward["against"], *ward.get("ailments", ())])
        if ward.get("advantage"):
            lines.append(f"Advantage against {against}")
        else:
            lines.append(f"{ward.get('bonus', 0):+} against {against}")
    return ", ".join(lines)


def _remedies(remedies: list[dict[str, Any]]) -> str:
    ranks = defaultdict(set)
    for held in remedies:
        ranks[held["remedy"]].add(held.get("rank", 0))
    return ", ".join(f"{name} {_ranks(own)}".strip() for name, own in ranks.items())


def _ranks(ranks: set[int]) -> str:
    """“1st–3rd” for a run, and “1st/3rd” otherwise."""
    if len(ranks) > 1 and len(ranks) == max(ranks) - min(ranks) + 1:
        return f"{_ordinal(min(ranks))}–{_ordinal(max(ranks))}"
    return "/".join(_ordinal(rank) for rank in sorted(ranks) if rank)


def _ordinal(rank: int) -> str:
    return ORDINALS.get(rank, f"{rank}th")


def _stocks(stocks: dict[str, dict[str, Any]]) -> str:
    return ", ".join(f"{name}: {_count(stock)}" for name, stock in stocks.items())


def _count(stock: dict[str, Any]) -> str:
    if stock.get("max"):
        return f"{stock['left']} of {stock['max']}"
    return str(stock["left"])


IN_WORDS: dict[str, Callable[[Any], str]] = {"wards": _wards, "remedies": _remedies, "stocks": _stocks}
