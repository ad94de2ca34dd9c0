"""What comes of damage in a rule set: its kinds, wound penalties and healing with time (H1, H5, H7)."""

from rules.body import health
from rules.events import PenaltyRolled
from rules.game import Game
from rules.library import DamageKind
from rules.rolls import roll_pool
from rules.state import Character
from rules.time.durations import WEEK


class Wounds:
    """One kind of damage, which leaves nothing behind and heals only when something heals it."""

    kinds: tuple[DamageKind, ...] = ("wound",)
    persistent: tuple[str, ...] = ("bleed",)  # the types that forms suggest; with none, nobody bleeds
    bleeds_have_a_dc = False

    def after_loss(self, game: Game, patient: Character, lost: int, kind: DamageKind, case: int | None) -> None:
        """Someone has lost health, and lives."""

    def after_healing(self, game: Game, patient: Character) -> None:
        """Someone has been healed."""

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
