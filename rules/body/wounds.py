"""What comes of damage in a rule set: its kinds, wound penalties and healing with time (H1, H5, H7)."""

from collections.abc import Iterable

from rules.body import health
from rules.events import Part, PenaltyRolled
from rules.game import Game
from rules.library import DamageKind
from rules.refusal import invalid
from rules.rolls import roll_pool
from rules.state import Character
from rules.time.durations import WEEK

PHYSICAL = ("bludgeoning", "piercing", "slashing", "bleed")


def fitting(type: str, held: Iterable[str]) -> list[str]:
    """Those of a sheet's immunities, weaknesses or resistances that cover this type of damage."""
    return [one for one in held if one in (type, "all") or (one == "physical" and type in PHYSICAL)]


class Wounds:
    """One kind of damage, which leaves nothing behind and heals only when something heals it."""

    kinds: tuple[DamageKind, ...] = ("wound",)
    persistent: tuple[str, ...] = ("bleed",)  # the types that forms suggest; with none, nobody bleeds
    bleeds_have_a_dc = False
    # The types of damage that pages know. Any other word is a type too.
    types: tuple[str, ...] = (
        *PHYSICAL[:3],
        "acid",
        "cold",
        "electricity",
        "fire",
        "force",
        "mental",
        "poison",
        "sonic",
    )
    defences_have_numbers = True

    def defences(self, given: dict[str, int], field: str) -> dict[str, int]:
        """A sheet's resistances or weaknesses, as they are kept."""
        if not self.defences_have_numbers:
            return dict.fromkeys(given, 0)
        if bare := [type for type, number in given.items() if not number]:
            raise invalid(f"Give {bare[0]} a number, such as {bare[0]} 5.", field)
        return given

    def adjusted(self, patient: Character, amount: int, type: str) -> Part:
        part = Part(amount, type)
        if amount and (patient.immunities or patient.weaknesses or patient.resistances):
            part.immune = bool(fitting(type, patient.immunities))
            if not part.immune:
                self.adjust(
                    part,
                    *([held[one] for one in fitting(type, held)] for held in (patient.weaknesses, patient.resistances)),
                )
        return part

    def adjust(self, part: Part, weaknesses: list[int], resistances: list[int]) -> None:
        part.weakness = max(weaknesses, default=0)
        part.resistance = min(part.amount + part.weakness, max(resistances, default=0))

    def after_damage(self, game: Game, patient: Character, amount: int) -> None:
        """Someone has taken damage, and it has had its effect on their status."""

    def after_loss(self, game: Game, patient: Character, lost: int, kind: DamageKind, case: int | None) -> None:
        """Someone has lost health, and lives."""

    def after_healing(self, game: Game, patient: Character) -> None:
        """Someone has been given healing, though they may have needed none."""

    def set_timers(self, game: Game, character: Character) -> None:
        """Their damage has changed."""


class LastingWounds(Wounds):
    """Ailment damage beside wounds, wound penalties, and a point of healing a week."""

    kinds = ("wound", "ailment")
    rolled_for: tuple[DamageKind, ...] = kinds  # other damage only offers the roll for a penalty

    def after_loss(self, game: Game, patient: Character, lost: int, kind: DamageKind, case: int | None) -> None:
        setting = game.settings.wound_penalties
        if setting == "roll" and kind in self.rolled_for:
            roll_penalty(game, patient, lost, any(one.hidden and one.number == case for one in patient.cases))
        elif setting != "off":
            patient.penalty_offer = lost

    def set_timers(self, game: Game, character: Character) -> None:
        if not (character.hurt or character.wound_penalties):
            character.healing_due = None
        elif character.healing_due is None:
            character.healing_due = game.time + WEEK


def roll_penalty(game: Game, patient: Character, points: int, hidden: bool = False) -> None:
    """To ask a player to soak the harm of a hidden case would give it away."""
    penalty = roll_pool(game, f"{patient.name}:penalty", points)
    soak = roll_pool(game, f"{patient.name}:soak", patient.physical, None if hidden else patient)
    gained = penalty.total > soak.total
    if gained:
        patient.wound_penalties += 1
    game.tell(PenaltyRolled(patient.tag, penalty, soak, gained))
    health.set_timers(game, patient)


def heal_by_the_week(game: Game, patient: Character) -> None:
    if patient.healing_due != game.time:
        return
    patient.healing_due += WEEK
    if patient.status == "dying":
        return
    if patient.hurt:
        kind: DamageKind = "wound" if patient.wound_damage else "ailment"
        health.heal(game, patient, 1, kind, "a week's healing", by_itself=True)
    if patient.wound_penalties:
        health.heal_penalties(game, patient, 1)
