"""Where the time of a plague goes. It runs in the server's own shell, with a stopwatch around each stage."""

import gc
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from time import perf_counter
from unittest.mock import patch

from django.contrib.auth.models import User

from benchmarks import games
from patients import engine
from patients.engine import entries
from patients.engine.reserve import StoredReserve
from patients.engine.store import Store
from rules import commands

STAGES = {
    "loading the crowd": (StoredReserve, "fetch"),
    "the rules": (commands, "play"),
    "saving the crowd": (Store, "save"),
    "writing the journal": (entries, "append"),
}
THE_REST = "committing and freeing"


class Stopwatch:
    """A stage's time leaves out that of the stages inside it."""

    def __init__(self) -> None:
        self.seconds: dict[str, float] = defaultdict(float)
        self._running: list[str] = []

    @contextmanager
    def timing(self, stage: str) -> Iterator[None]:
        self._running.append(stage)
        began = perf_counter()
        yield
        took = perf_counter() - began
        self.seconds[self._running.pop()] += took
        if self._running:
            self.seconds[self._running[-1]] -= took


def plague(user_id: int, crowd: int) -> None:
    """Prints each stage and its share, with a tab between."""
    campaign = engine.create(User.objects.get(pk=user_id), "Plague", "standard", "1")
    for command in games.sick_crowd(crowd, "Bubonic Plague"):
        engine.run(campaign.pk, command)
    gc.disable()  # as a worker does during a request
    watch, remaining, rolls, events = Stopwatch(), 14 * 24 * 3600, 0, 0
    with ExitStack() as patches, watch.timing(THE_REST):
        for stage, (owner, name) in STAGES.items():
            patches.enter_context(patch.object(owner, name, watch.timing(stage)(getattr(owner, name))))
        while remaining:
            game = engine.run(campaign.pk, {"do": "advance", "by": f"{remaining} seconds"}).game
            remaining, rolls, events = game.remaining, rolls + len(game.dice.rolls), events + len(game.events)
            del game
    print(f"its size\t{rolls:,} rolls, {events:,} events")
    for stage in (*STAGES, THE_REST):
        print(f"{stage}\t{watch.seconds[stage] / sum(watch.seconds.values()):.0%}")
