"""Conditions, both forms of Exhaustion, and what damage does (G1, G2, G5, G6)."""

from collections.abc import Iterator

from rules.body import conditions
from rules.body.conditions import Conditions
from rules.body.interruptions import break_rest
from rules.body.modifiers import conditions_of
from rules.body.wounds import PHYSICAL, Wounds
from rules.dice.modifiers import Modifier
from rules.events import ConcentrationAtRisk, Part
from rules.game import Game
from rules.state import Character

CONCENTRATING = "concentrating"
_CHECKS = ("medicine", "lore")
_STILL = ("unconscious", "paralyzed", "petrified", "stunned")


class FifthConditions(Conditions):
    usual = (
        *("blinded", "charmed", CONCENTRATING, "deafened", "exhaustion", "frightened", "grappled", "incapacitated"),
        *("invisible", "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious"),
    )
    have_values = False

    def modifiers(self, game: Game, character: Character, rolling: str) -> list[Modifier]:
        has = conditions_of(game, character)
        hindering = (
            ("poisoned", "frightened") if rolling in _CHECKS else ("restrained",) if rolling == "dexterity" else ()
        )
        return [
            *(Modifier(name, advantage=-1) for name in hindering if name in has),
            *self.exhausted(character, rolling),
        ]

    def exhausted(self, character: Character, rolling: str) -> Iterator[Modifier]:
        yield Modifier("Exhaustion", -2 * character.exhaustion)

    def fails(self, game: Game, character: Character, save: str) -> bool:
        is_still = not character.health or not conditions_of(game, character).keys().isdisjoint(_STILL)
        return save in ("strength", "dexterity") and is_still


class Conditions2014(FifthConditions):
    def exhausted(self, character: Character, rolling: str) -> Iterator[Modifier]:
        if character.exhaustion >= (1 if rolling in _CHECKS else 3):
            yield Modifier("Exhaustion", advantage=-1)

    def drain(self, game: Game, character: Character, maximum: int) -> int:
        return maximum - maximum // 2 if character.exhaustion >= 4 else 0


class FifthWounds(Wounds):
    types = (
        *PHYSICAL[:3],
        "acid",
        "cold",
        "fire",
        "force",
        "lightning",
        "necrotic",
        "poison",
        "psychic",
        "radiant",
        "thunder",
    )
    defences_have_numbers = False

    def adjust(self, part: Part, weaknesses: list[int], resistances: list[int]) -> None:
        part.resistance = part.amount - part.amount // 2 if resistances else 0
        part.weakness = part.amount - part.resistance if weaknesses else 0

    def after_damage(self, game: Game, patient: Character, amount: int) -> None:
        if patient.rest and game.rules.rests[patient.rest.kind].is_fragile:
            break_rest(game, patient)
        if patient.health and CONCENTRATING in conditions_of(game, patient):
            game.tell(ConcentrationAtRisk(patient.tag, max(10, min(30, amount // 2))))

    def after_healing(self, game: Game, patient: Character) -> None:
        for effect in [effect for effect in patient.effects if effect.until_healed]:
            conditions.end_effect(game, patient, effect)
