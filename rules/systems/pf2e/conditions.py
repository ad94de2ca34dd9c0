"""What conditions and persistent damage do (F6 to F8)."""

from rules.body import bleeding, conditions
from rules.body.conditions import Conditions
from rules.body.modifiers import conditions_of
from rules.body.wounds import Wounds
from rules.dice.modifiers import Modifier
from rules.game import Game
from rules.state import Character
from rules.time.durations import MINUTE

WOUNDED_FADES_AFTER = 10 * MINUTE
_HINDERED_BY = {"fortitude": "drained", "reflex": "clumsy", "will": "stupefied", "medicine": "stupefied"}


class PathfinderConditions(Conditions):
    effects = ("save_bonus", "fast_healing")
    drain_hurts = True
    lingering = Conditions.lingering | {"fatigued"}

    def modifiers(self, game: Game, character: Character, rolling: str) -> list[Modifier]:
        """Each is a status penalty, so only the worst counts. Anyone at 0 HP is unconscious."""
        has = conditions_of(game, character)
        modifiers = []
        for name in (_HINDERED_BY.get(rolling, ""), "sickened", "frightened"):
            if name in has:
                modifiers.append(Modifier(name, -has[name], type="status"))
        if rolling in game.rules.sheet.saves and "fatigued" in has:
            modifiers.append(Modifier("fatigued", -1, type="status"))
        if rolling == "reflex" and ("unconscious" in has or not character.health):
            modifiers.append(Modifier("unconscious", -4, type="status"))
        return modifiers

    def tire(self, game: Game, character: Character, levels: int, case: int | None = None) -> None:
        """Any number of levels makes them fatigued."""
        if "fatigued" not in character.conditions:
            game.alarm("worse", character)
            conditions.set_condition(game, character, "fatigued", 1, case)

    def drain(self, game: Game, character: Character, maximum: int) -> int:
        return conditions_of(game, character).get("drained", 0) * max(1, character.level)

    def cannot_swallow(self, game: Game, character: Character) -> str:
        if "sickened" in conditions_of(game, character):
            return "sickened"
        return ""

    def was_set(self, character: Character, name: str) -> None:
        if name == "frightened":
            character.frightened_due = None  # it counts a round from when it was last set
        elif name == "stunned":
            character.stunned_due = None

    def set_timers(self, game: Game, character: Character) -> None:
        # Wounded ends after ten minutes at full HP.
        if character.hurt or "wounded" not in character.conditions:
            character.wounded_due = None
        elif character.wounded_due is None:
            character.wounded_due = game.time + WOUNDED_FADES_AFTER
        if "frightened" in character.conditions and character.frightened_due is None:
            character.frightened_due = game.next_round
        if "stunned" in character.conditions and character.stunned_due is None:
            character.stunned_due = game.next_round

    def fade_early(self, game: Game, character: Character) -> None:
        """Stunned falls by the actions that they would have had."""
        if character.stunned_due == game.time:
            actions = 4 if "quickened" in conditions_of(game, character) else 3
            conditions.lower(game, character, "stunned", actions)

    def fade(self, game: Game, character: Character) -> None:
        if character.frightened_due == game.time:
            conditions.lower(game, character, "frightened")
        if character.wounded_due == game.time:
            conditions.set_condition(game, character, "wounded", 0)


class PathfinderWounds(Wounds):
    persistent = ("bleed", "acid", "cold", "electricity", "fire", "mental", "poison", "void")
    bleeds_have_a_dc = True
    types = (*Wounds.types, "precision", "spirit", "vitality", "void")

    def half(self, amount: int) -> int:
        """Half of 1 is 1."""
        if amount == 1:
            return 1
        return amount // 2

    def after_damage(self, game: Game, patient: Character, amount: int) -> None:
        _rouse(game, patient)

    def after_healing(self, game: Game, patient: Character) -> None:
        _rouse(game, patient)
        if not patient.hurt and patient.bleeding:
            bleeding.end(game, patient, patient.bleeding)


def _rouse(game: Game, patient: Character) -> None:
    """Any damage or healing that leaves someone above 0 HP wakes them."""
    if patient.health and "unconscious" in conditions_of(game, patient):
        conditions.remove(game, patient, "unconscious")
