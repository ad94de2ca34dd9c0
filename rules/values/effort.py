"""Says how much work is being done, to whoever wants to know. The listener may end the work by raising.

A step is about what one character costs to read, to add to a game, or to play for one instant.
"""

from collections.abc import Callable
from contextvars import ContextVar

listener: ContextVar[Callable[[int], None] | None] = ContextVar("listener", default=None)


def spend(steps: int) -> None:
    listen = listener.get()
    if listen:
        listen(steps)


def foresee(steps: int) -> None:
    """For work that will be counted as it is done, but is better not begun if it is too much."""
    spend(steps)
    spend(-steps)
