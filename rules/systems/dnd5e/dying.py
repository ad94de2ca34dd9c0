"""Death saves, massive damage and knocking out (G2, G5)."""

from dataclasses import replace

from rules import cases
from rules.body import conditions, effects, health, illness
from rules.body.dying import Blow, Dying, die, end, knock_out
from rules.body.modifiers import exhaustion_of, on_saves
from rules.dice.checks import Check
from rules.events import ConditionChanged, DeathSavesChanged, FlatChecked
from rules.game import Game
from rules.rolls import passed, roll_check, roll_told_length
from rules.state import Character, Status
from rules.systems.dnd5e.sheet import counts
from rules.time.durations import HOUR

DEATH_SAVE_DC = 10
ENOUGH = 3  # successes, or failures
DEADLY_EXHAUSTION = 6


class DeathSaves2014(Dying):
    """Each round brings a death save. Three successes make them Stable, and three failures kill."""

    rule, next_step = "g2", "death save"
    counts_criticals, has_value = True, False

    def kills_outright(self, character: Character, blow: Blow) -> bool:
        return blow.excess >= character.full_health

    def fall(self, game: Game, character: Character, blow: Blow) -> None:
        """Damage to someone Stable makes them Dying again, and is a failure too."""
        was_stable = character.status == "stable"
        super().fall(game, character, blow)
        if was_stable and not character.dead:
            self.hurt_again(game, character, blow)

    def hurt_again(self, game: Game, character: Character, blow: Blow) -> None:
        self._fail(game, character, blow.critical)

    def save(self, game: Game, character: Character) -> Check:
        modifiers = [*on_saves(character), *game.rules.conditions.modifiers(game, character, "death")]
        bonus = game.rules.sheet.value(character, "death_save_bonus")
        check = game.rules.checks.against(DEATH_SAVE_DC, bonus, modifiers)
        return replace(check, naturals_decide=True, flat=not bonus and not check.parts)

    def take_step(self, game: Game, character: Character) -> None:
        roll = roll_check(game, character, "recovery", self.save(game, character), about="Death save")
        game.tell(FlatChecked(character.tag, "death", roll))
        character.dying_due = game.next_round
        if roll.result == "critical_success" and not illness.blocks_healing(game, character):
            health.heal(game, character, 1, "wound", "a natural 20", by_itself=True)
        elif passed(roll):
            self._mark(game, character, "successes", 1)
        else:
            self._fail(game, character, roll.result == "critical_failure")

    def marks(self, character: Character) -> tuple[int, int]:
        marks = counts(character, "death_saves")
        return marks["successes"], marks["failures"]

    def ended(self, game: Game, character: Character, was: Status) -> None:
        character.own.pop("death_saves", None)
        if was == "dead":  # or the Exhaustion that killed them would do so again
            character.exhaustion = min(character.exhaustion, DEADLY_EXHAUSTION - 1)

    def died(self, game: Game, character: Character) -> None:
        character.own.pop("death_saves", None)

    def raised(self, game: Game, character: Character) -> None:
        """They have again each case that they died with (G8)."""
        cases.resume_after_death(game, character)

    def sleep(self, game: Game, character: Character) -> int:
        return roll_told_length(game, character, "1d4 hours", "sleep")

    def is_past_saving(self, game: Game, character: Character) -> bool:
        return exhaustion_of(character) >= DEADLY_EXHAUSTION

    def succumb(self, game: Game, character: Character) -> None:
        die(game, character, "Exhaustion")

    def _fail(self, game: Game, character: Character, critical: bool) -> None:
        """A critical hit or a natural 1 is two failures."""
        self._mark(game, character, "failures", 2 if critical else 1)

    def _mark(self, game: Game, character: Character, which: str, count: int) -> None:
        marks = counts(character, "death_saves")
        marks[which] = min(ENOUGH, marks[which] + count)
        character.own["death_saves"] = marks
        game.tell(DeathSavesChanged(character.tag, marks["successes"], marks["failures"]))
        if marks["failures"] >= ENOUGH:
            die(game, character)
        elif marks["successes"] >= ENOUGH:
            end(game, character, "stable")


class DeathSaves(DeathSaves2014):
    """In 2024 a nonlethal blow leaves 1 HP, and coming back from the dead removes a level of Exhaustion."""

    spared_with = 1

    def spare(self, game: Game, character: Character) -> None:
        if character.status != "alive":
            return
        knock_out(game, character)
        # A second such blow starts the hour again.
        character.effects = [effect for effect in character.effects if not effect.until_healed]
        effect = effects.new_effect(game, character, "condition", 1, HOUR, "unconscious")
        effect.until_healed = True
        conditions.begin_effect(game, character, effect)

    def about_to_be_raised(self, game: Game, character: Character) -> None:
        if character.exhaustion:
            character.exhaustion -= 1
            game.tell(ConditionChanged(character.tag, "exhaustion", character.exhaustion))
