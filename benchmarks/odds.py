"""Times Leechbook's odds beside icepool's on the same questions: python -m benchmarks.odds"""

import gc
import sys
from collections.abc import Callable, Sequence
from functools import _lru_cache_wrapper
from math import isclose
from statistics import median
from time import perf_counter
from typing import Any

import icepool
from icepool.evaluator.multiset_evaluator_base import MultisetEvaluatorBase

from rules import chances, commands
from rules.actions.wounds import TreatWoundsCommand
from rules.care.odds import odds
from rules.game import Game
from rules.odds.prognosis import prognosis
from rules.rule_sets import RULE_SETS
from rules.settings import Settings
from rules.starter import new_game

TARGET = 10
REPEATS = 21
BONUS, DC, EXTRA, RANKS, WOUNDS, HEALTH = 7, 20, 10, 2, 25, 30
MORTALITY, PHYSICAL, DAYS = 5, 3, 14

Question = Callable[[], Sequence[float]]


def table(rules: str, *played: dict[str, Any]) -> Game:
    game = new_game(RULE_SETS[rules], "benchmark")
    for fields in played:
        commands.play(game, commands.parse(fields))
    return game


def treat_wounds() -> tuple[Question, Question]:
    healer = {"medicine_ranks": RANKS, "medicine_bonus": BONUS, "equipment": ["healers_tools"]}
    game = table(
        "standard",
        {"do": "add_character", "name": "Mira", "max_health": HEALTH, **healer},
        {"do": "add_character", "name": "Bram", "max_health": HEALTH},
        {"do": "damage", "patient": "Bram", "amount": WOUNDS},
    )
    visit = TreatWoundsCommand(do="treat_wounds", healer="Mira", patient="Bram", dc=DC).visit(game)

    def ours() -> list[float]:
        found = odds(visit)
        return [*found.chances.values(), found.expected_change, found.drop]

    def result(face: int) -> int:
        margin = face + BONUS - DC
        return min(3, max(0, (margin < 10) + (margin < 0) + (margin <= -10) + (face == 1) - (face == 20)))

    def theirs() -> list[float]:
        d8, results = icepool.d(8), icepool.d(20).map(result)
        changes = {0: 4 @ d8 + EXTRA, 1: 2 @ d8 + EXTRA, 2: 2 * RANKS, 3: -d8}
        change = results.map(changes).clip(WOUNDS - HEALTH, WOUNDS)
        return [*map(results.probability, range(4)), change.mean(), change.probability(WOUNDS - HEALTH)]

    return ours, theirs


def net_hits(attack: int, defence: int) -> Any:
    hit = icepool.Die({0: 2, 1: 1})
    return (attack @ hit - defence @ hit).clip(0, None)


def big_pools() -> tuple[Question, Question]:
    settings = Settings()
    return lambda: chances.net_hits(12, 12, settings), lambda: net_hits(12, 12).probabilities()


def plague() -> tuple[Question, Question]:
    game = table(
        "pool",
        {"do": "add_character", "name": "Bram", "max_health": HEALTH, "physical": PHYSICAL},
        {"do": "infect", "patient": "Bram", "ailment": "Bubonic Plague"},
    )

    def day(state: tuple[int, int], net: int) -> tuple[int, int]:
        damage, days_hurt = state[0] + net, state[1] + bool(state[0])
        if damage >= HEALTH:
            return HEALTH, 0
        return (damage - 1, 0) if days_hurt == 7 else (damage, days_hurt)

    def theirs() -> list[float]:
        end = icepool.map(day, (0, 0), net_hits(MORTALITY, PHYSICAL), repeat=DAYS, star=False)
        return [end.probability((HEALTH, 0))]

    return lambda: [prognosis(game, game.cast.named("Bram")).death], theirs


def caches() -> list[Callable[[], None]]:
    """What empties each memoised function, and each of icepool's evaluators, which keep their own."""
    found = gc.get_objects()
    evaluators = [one for one in found if MultisetEvaluatorBase in type(one).__mro__ and hasattr(one, "_cache")]
    memoised = [one for one in found if type(one) is _lru_cache_wrapper]
    return [one.cache_clear for one in memoised] + [one._cache.clear for one in evaluators]


def seconds(question: Question, clearers: list[Callable[[], None]]) -> float:
    for clear in clearers:
        clear()
    began = perf_counter()
    question()
    return perf_counter() - began


QUESTIONS = {"Treat Wounds' odds": treat_wounds, "12 dice against 12": big_pools, "14 days of plague": plague}


def agree(ours: Question, theirs: Question) -> bool:
    return all(isclose(one, other, abs_tol=1e-12) for one, other in zip(ours(), theirs(), strict=True))


def main() -> int:
    print(f"Medians of {REPEATS}, caches cleared before each; icepool {icepool.__version__}; target {TARGET}×")
    print(f"{'question':<22}{'Leechbook':>12}{'icepool':>12}{'ratio':>8}  answers")
    met = True
    for name, make in QUESTIONS.items():
        ours, theirs = make()
        same = agree(ours, theirs)
        clearers = caches()
        quick, slow = (median(seconds(side, clearers) for _ in range(REPEATS)) for side in (ours, theirs))
        met &= same and slow / quick >= TARGET
        verdict = "agree" if same else "DIFFER"
        print(f"{name:<22}{quick * 1000:>9.3f} ms{slow * 1000:>9.3f} ms{slow / quick:>7.1f}×  {verdict}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
