"""Changing the settings."""

from typing import Any

from rules.body import health
from rules.care.action import ACTIONS
from rules.commands.base import Command
from rules.events import CampaignChanged
from rules.game import Game
from rules.refusal import invalid
from rules.settings import Settings
from rules.timers import hold_still
from rules.values.validation import validate


class ChangeSettings(Command):
    title = "Change the settings"

    settings: dict[str, Any]

    def run(self, game: Game) -> None:
        old, game.settings = game.settings, validate(Settings, game.settings.model_dump() | self.settings)
        known = {*ACTIONS, *(action.do for action in game.rules.actions.values())}
        if unknown := [name for name in game.settings.actions_off if name not in known]:
            raise invalid(f"There is no action called “{unknown[0]}” to switch off.", "actions_off")
        fields = Settings.model_fields.items()
        changed = [about.title or name for name, about in fields if getattr(old, name) != getattr(game.settings, name)]
        game.tell(CampaignChanged(f"Settings changed: {', '.join(changed) or 'none'}."))
        for character in game.cast.everyone() if game.settings.dies_at < old.dies_at else ():
            if character.dying:
                hold_still(character, game.time)
                health.settle(game, character)
