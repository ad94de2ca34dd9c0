"""Pages that the server draws for itself after a change, so that they need not ask.

All the screens of a campaign are drawn in one go, from one reading of its game.
"""

import logging
from collections.abc import Sequence
from typing import Protocol, Self

from django.db import close_old_connections

logger = logging.getLogger(__name__)


class Screen(Protocol):
    """One open page, which remembers what it was last sent."""

    @classmethod
    def events(cls, screens: Sequence[Self], is_routine: bool) -> list[bytes | None]:
        """For each of one campaign's screens, the event that brings it up to date.

        An empty event says that nothing has changed there, and None that the page must ask for itself.
        A page may also have asked between two changes that came close together. So unless the change `is_routine`,
        each gets an event, by which it checks what it shows.
        """


def draw(screens: Sequence[Screen], is_routine: bool) -> list[bytes | None]:
    """Runs `events` on one of Django's threads, with the care of its connection that a request would take."""
    if not screens:
        return []
    close_old_connections()
    try:
        return screens[0].events(screens, is_routine)
    except Exception:
        # One broken screen must not freeze the rest. Each page then asks, and only that one gets the error.
        logger.exception("The open screens of a campaign could not be drawn.")
        return [None] * len(screens)
    finally:
        close_old_connections()
