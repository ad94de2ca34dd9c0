"""What comes of damage in a rule set: its kinds, wound penalties and healing with time (H1, H5, H7)."""

from rules.body import health, injuries
from rules.body.damage_types import WEAPONS, fitting
from rules.events import Part, PenaltyRolled
from rules.game import Game
from rules.library import DamageKind
from rules.refusal import invalid
from rules.rolls import roll_pool
from rules.state import Character
from rules.time.durations import WEEK


class Wounds:
    """One kind of damage, which leaves nothing behind and heals only when something heals it."""

    kinds: tuple[DamageKind, ...] = ("wound",)
    persistent: tuple[str, ...] = ("bleed",)  # the types that forms suggest; with none, nobody bleeds
    bleeds_have_a_dc = False
    # The types of damage that pages know. Any other word is a type too.
    types: tuple[str, ...] = (*WEAPONS, "acid", "cold", "electricity", "fire", "force", "mental", "poison", "sonic")
    defences_have_numbers = True

    def defences(self, given: dict[str, int], field: str) -> dict[str, int]:
        """A sheet's resistances or weaknesses, as they are kept."""
        if not self.defences_have_numbers:
            return dict.fromkeys(given, 0)
        for type, number in given.items():
            if not number:
                raise invalid(f"Give {type} a number, such as {type} 5.", field)
        return given

    def half(self, amount: int) -> int:
        """Half of a blow, as after a successful save."""
        return amount // 2

    def resists_all(self, game: Game, patient: Character) -> bool:
        """Whether a condition makes them resist every type, whatever their sheet says."""
        return False

    def part_taken(self, game: Game, patient: Character, amount: int, type: str) -> Part:
        """What the patient's immunities, weaknesses and resistances make of so much of one type (E5)."""
        part = Part(amount, type)
        resists_all = self.resists_all(game, patient)
        if not amount or not (patient.immunities or patient.weaknesses or patient.resistances or resists_all):
            return part
        if fitting(type, patient.immunities):
            part.immune = True
            return part
        weaknesses = [patient.weaknesses[word] for word in fitting(type, patient.weaknesses)]
        resistances = [patient.resistances[word] for word in fitting(type, patient.resistances)]
        if resists_all:
            resistances.append(0)
        self.adjust(part, weaknesses, resistances)
        return part

    def adjust(self, part: Part, weaknesses: list[int], resistances: list[int]) -> None:
        """The highest weakness adds its number, and then the highest resistance takes off its own."""
        part.weakness = max(weaknesses, default=0)
        part.resistance = min(part.amount + part.weakness, max(resistances, default=0))

    def after_damage(self, game: Game, patient: Character, amount: int) -> None:
        """Someone has taken damage, which has yet to make them fall."""

    def after_loss(
        self, game: Game, patient: Character, lost: int, kind: DamageKind, case: int | None, type: str
    ) -> None:
        """Someone has lost health, and lives. `type` is that of the blow's largest part."""

    def after_surviving(self, game: Game, patient: Character, amount: int) -> None:
        """Someone has lived through a blow, and all else that it does is done."""

    def after_healing(self, game: Game, patient: Character) -> None:
        """Someone has been given healing, though they may have needed none."""

    def set_timers(self, game: Game, character: Character) -> None:
        """Their damage has changed."""


class LastingWounds(Wounds):
    """Ailment damage beside wounds, wound penalties, and a point of healing a week."""

    kinds = ("wound", "ailment")
    rolled_for: tuple[DamageKind, ...] = kinds  # other damage only offers the roll for a penalty

    def after_loss(
        self, game: Game, patient: Character, lost: int, kind: DamageKind, case: int | None, type: str
    ) -> None:
        setting = game.settings.wound_penalties
        if setting == "off" or patient.foe:
            return
        wound_type = None
        if kind == "wound":
            wound_type = type
        if setting == "roll" and kind in self.rolled_for:
            hidden = any(running.hidden and running.number == case for running in patient.cases)
            roll_penalty(game, patient, lost, wound_type, hidden)
        else:
            patient.penalty_offer = lost
            patient.penalty_offer_type = wound_type

    def set_timers(self, game: Game, character: Character) -> None:
        injuries.follow_penalties(game, character)
        if not (character.hurt or character.wound_penalties):
            character.healing_due = None
        elif character.healing_due is None:
            character.healing_due = game.time + WEEK


def roll_penalty(game: Game, patient: Character, points: int, wound_type: str | None, hidden: bool = False) -> None:
    """A die for each point lost meets their Physical, and any net hits add a penalty (H5).

    A penalty that comes from a wound, whose type is `wound_type`, draws a light injury as its name (W2).
    """
    penalty = roll_pool(game, f"{patient.name}:penalty", points)
    # To ask a player to soak the harm of a hidden case would give it away.
    if hidden:
        roller = None
    else:
        roller = patient
    soak = roll_pool(game, f"{patient.name}:soak", patient.physical, roller)
    gained = penalty.total > soak.total
    game.tell(PenaltyRolled(patient.tag, penalty, soak, gained))
    if gained:
        patient.wound_penalties += 1
        if wound_type is not None:
            injuries.draw(game, patient, wound_type, grave=False)
    health.set_timers(game, patient)


def heal_by_the_week(game: Game, patient: Character) -> None:
    """Each week removes one point, wound damage first, and one penalty. Someone Dying misses that week (H7)."""
    if patient.healing_due != game.time:
        return
    patient.healing_due += WEEK
    if patient.status == "dying":
        return
    if patient.hurt:
        health.heal(game, patient, 1, patient.first_to_heal, "a week's healing", by_itself=True)
    if patient.wound_penalties:
        health.heal_penalties(game, patient, 1)
