"""The saves that damage or a condition may call for (E9, E10)."""

from typing import Annotated, Literal

from pydantic import Field

from rules.commands import foes
from rules.game import Game
from rules.library.ailments import Save
from rules.library.creatures import MOST_FOES
from rules.refusal import invalid
from rules.values.fields import DC, Bonus, Chosen, Name, Schema, listed


class SaveFields(Schema):
    dc: DC
    save: Save


class DamageSave(SaveFields):
    on_success: Annotated[Literal["half", "none"], Chosen] = "half"


class CallsForSaves(Schema):
    # Foes are typed in a hurry, so the first command that needs a save of theirs may give it.
    foe_saves: Annotated[dict[Name, Bonus], Field(max_length=MOST_FOES)] = {}

    def ready_save(self, game: Game, asked: SaveFields | None, field: str, *, for_foes: bool = True) -> str:
        """Returns this game's name for the save, or "" if none is asked for, and writes `foe_saves` on their sheets."""
        if asked is None:
            return ""
        sheet = game.rules.sheet
        if not game.rules.checks.has_d20:
            raise invalid(f"{game.rules.label} has no d20, so nothing here can call for a save.", field)
        save = sheet.save_named(asked.save)
        if save not in sheet.saves:
            raise invalid(f"The save must be one of {listed(sheet.saves)}.", field)
        if for_foes:
            foes.give_saves(game, save, self.foe_saves)
        return save
