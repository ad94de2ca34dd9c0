"""Changing the settings."""

from typing import Any

from rules.body import health
from rules.commands.base import Command
from rules.events import CampaignChanged
from rules.game import Game
from rules.refusal import invalid
from rules.settings import Settings, field_of
from rules.timers import hold_still
from rules.values.validation import validate

# Pages keep these for every rule set, though the rules never read them.
_FOR_PAGES = ("populations",)


class ChangeSettings(Command):
    title = "Change the settings"

    settings: dict[str, Any]

    def run(self, game: Game) -> None:
        old = game.settings
        new = validate(Settings, old.model_dump() | self.settings)
        self._refuse_what_is_unused(game, new)
        game.settings = new

        changed = [field_of(name).title or name for name in self.settings if getattr(new, name) != getattr(old, name)]
        game.tell(CampaignChanged(f"Settings changed: {', '.join(changed) or 'none'}."))
        if new.dies_at < old.dies_at:
            _settle_the_dying(game)

    def _refuse_what_is_unused(self, game: Game, new: Settings) -> None:
        """A setting is obeyed or refused, and never accepted in vain (R7)."""
        rules = game.rules
        for name in self.settings:
            if name not in rules.settings and name not in _FOR_PAGES:
                raise invalid(f"The {rules.label} rule set doesn't use the setting “{name}”.", name)
        if "actions_off" not in self.settings:
            return
        known = set(rules.actions) | {action.do for action in rules.actions.values()}
        for name in new.actions_off:
            if name not in known:
                raise invalid(f"{rules.label} has no action called “{name}” to switch off.", "actions_off")


def _settle_the_dying(game: Game) -> None:
    """Whoever is already at the new Dying value that kills dies."""
    for character in game.cast.everyone():
        if character.dying:
            hold_still(character, game.time)
            health.settle(game, character)
