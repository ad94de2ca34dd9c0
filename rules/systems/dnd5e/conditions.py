"""Conditions, both forms of Exhaustion, and what damage does (G1, G2, G5, G6, G9)."""

from rules.body import conditions
from rules.body.conditions import CONCENTRATING, Conditions
from rules.body.damage_types import WEAPONS
from rules.body.interruptions import break_rest
from rules.body.modifiers import conditions_of, exhaustion_of
from rules.body.wounds import Wounds
from rules.dice.modifiers import Modifier
from rules.events import Part
from rules.game import Game
from rules.state import Character, Effect
from rules.systems.dnd5e import concentration

_CHECKS = ("medicine", "lore")  # all else that is rolled is a save
_HELPLESS = ("unconscious", "paralyzed", "petrified", "stunned")


class FifthConditions(Conditions):
    usual = (
        *("blinded", "charmed", CONCENTRATING, "deafened", "exhaustion", "frightened", "grappled", "incapacitated"),
        *("invisible", "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious"),
    )
    have_values = False
    can_be_held = True

    def modifiers(self, game: Game, character: Character, rolling: str) -> list[Modifier]:
        """Poisoned and frightened give Disadvantage on checks, and restrained on Dexterity saves."""
        hindering: tuple[str, ...] = ()
        if rolling in _CHECKS:
            hindering = ("poisoned", "frightened")
        elif rolling == "dexterity":
            hindering = ("restrained",)
        has = conditions_of(game, character)
        modifiers = [Modifier(name, advantage=-1) for name in hindering if name in has]
        return modifiers + self.exhausted(exhaustion_of(character), rolling)

    def exhausted(self, level: int, rolling: str) -> list[Modifier]:
        """Each level takes 2 from every check and save."""
        return [Modifier("Exhaustion", -2 * level)]

    def fails(self, game: Game, character: Character, save: str) -> bool:
        """The helpless fail Strength and Dexterity saves with no roll."""
        if save not in ("strength", "dexterity"):
            return False
        return not character.health or not conditions_of(game, character).keys().isdisjoint(_HELPLESS)

    def set_timers(self, game: Game, character: Character) -> None:
        concentration.keep_in_line(game, character)

    def can_hold(self, game: Game, holder: Character) -> bool:
        return concentration.is_able(game, holder)

    def hold(self, game: Game, holder: Character, condition: str, bearers: list[Character]) -> None:
        concentration.hold(game, holder, condition, bearers)

    def concentrate_on(self, game: Game, holder: Character, spell: str) -> None:
        concentration.name_the_spell(game, holder, spell)

    def effects_ended(self, game: Game, effects: list[Effect]) -> None:
        concentration.after_endings(game, effects)

    def let_go(self, game: Game, holder: Character) -> None:
        concentration.lose(game, holder)


class Conditions2014(FifthConditions):
    def exhausted(self, level: int, rolling: str) -> list[Modifier]:
        """Disadvantage on checks from level 1, and on saves from level 3."""
        from_level = 1 if rolling in _CHECKS else 3
        if level >= from_level:
            return [Modifier("Exhaustion", advantage=-1)]
        return []

    def drain(self, game: Game, character: Character, maximum: int) -> int:
        """From level 4, Exhaustion halves the maximum."""
        if exhaustion_of(character) >= 4:
            return maximum - maximum // 2
        return 0


class Wounds2014(Wounds):
    types = (
        *WEAPONS,
        *("acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant", "thunder"),
    )
    defences_have_numbers = False
    highest_concentration_dc: int | None = None

    def resists_all(self, game: Game, patient: Character) -> bool:
        return "petrified" in conditions_of(game, patient)

    def adjust(self, part: Part, weaknesses: list[int], resistances: list[int]) -> None:
        """Resistance halves damage, rounded down, and a weakness then doubles it."""
        if resistances:
            part.resistance = part.amount - part.amount // 2
        if weaknesses:
            part.weakness = part.amount - part.resistance

    def after_damage(self, game: Game, patient: Character, amount: int) -> None:
        if patient.rest and game.rules.rests[patient.rest.kind].is_fragile:
            break_rest(game, patient)

    def after_surviving(self, game: Game, patient: Character, amount: int) -> None:
        concentration.save_after_damage(game, patient, amount, self.highest_concentration_dc)

    def after_healing(self, game: Game, patient: Character) -> None:
        conditions.end_knockout(game, patient)


class FifthWounds(Wounds2014):
    highest_concentration_dc = 30
