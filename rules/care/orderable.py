"""What an action must also say to be a standing order (O4)."""

from typing import Literal

from rules.care.action import Action
from rules.care.visit import Visit
from rules.game import Game
from rules.state import Character

# Why an order has nothing to do for a patient just now.
Wait = Literal["nobody_sick", "no_sign", "all_diagnosed", "tried", "in_hand", "undiagnosed"]


class OrderableAction(Action):
    """An action that a healer can be left to repeat for a group, once it has an `order_place`."""

    def concerns(self, patient: Character) -> bool:
        """A quick test of whether a standing order need look at someone."""
        return not patient.dead

    def passed_over(self, visit: Visit) -> Wait | None:
        """Why a standing order has no reason to try this, if it has none."""
        return None

    def suits_nursing(self, game: Game, members: list[Character]) -> bool:
        """Whether it is among the standing orders that nursing this group gives."""
        return True
