"""Dying, Stable and death: what every rule set shares, and the part in which they differ (H2)."""

from dataclasses import dataclass, replace

from rules.body import illness, stocks
from rules.body.interruptions import break_rest, drop_treatment, drop_treatments_of, shed_effects
from rules.events import FightChanged, StatusChanged
from rules.game import Game
from rules.settings import Settings
from rules.state import Character, Harm, Status, Treatment
from rules.timers import restart_injuries


@dataclass(frozen=True, slots=True)
class Blow:
    """What took someone to 0 health, or hurt them there."""

    slow: bool = False  # bleeding or an ailment did it
    critical: bool = False
    amount: int = 0
    excess: int = 0  # beyond their temporary health and health; below 0 if it left some


class Dying:
    """How a rule set has people fall, linger and die."""

    rule = "h3"  # where the Rules page states it
    next_step = "recovery check"  # what `dying_due` brings
    by_turns = True  # that step is part of their turn (C8)
    countdown: int | None = None  # the seconds from the fall to death, where no roll comes between
    counts_criticals = False  # a critical hit brings death closer
    spared_with = 0  # the health that a nonlethal blow leaves
    yields_place = False  # whoever falls moves to just before the present turn (E4)
    has_value = True  # the GM can set how far gone they are

    def fall(self, game: Game, character: Character, blow: Blow) -> None:
        """Someone has come to 0 health, or was hurt while Stable."""
        if character.falls_as_a_hero:
            self.begin(game, character, self.first_value(game, character, blow))
        else:
            die(game, character)

    def kills_outright(self, character: Character, blow: Blow) -> bool:
        return False

    def spare(self, game: Game, character: Character) -> None:
        """A nonlethal blow has felled them (E6)."""
        if character.status == "alive":
            knock_out(game, character)
            end(game, character, "stable")

    def first_value(self, game: Game, character: Character, blow: Blow) -> int:
        """How far gone they are as they fall."""
        return 1

    def first_step(self, settings: Settings) -> int:
        """Seconds from the fall."""
        return self.countdown or settings.round_length

    def begin(self, game: Game, character: Character, value: int) -> None:
        knock_out(game, character)
        character.dying_due = game.time + self.first_step(game.settings)
        character.worsening = False
        character.wakes_at = None
        character.last_breath = None
        self.set_value(game, character, value)

    def set_value(self, game: Game, character: Character, value: int) -> None:
        set_status(game, character, "dying", 1)

    def set_by_hand(self, game: Game, character: Character, value: int) -> None:
        if character.status == "dying" and self.has_value:
            self.set_value(game, character, value)
        else:
            self.begin(game, character, value)

    def hurt_again(self, game: Game, character: Character, blow: Blow) -> None:
        """Someone Dying takes damage."""

    def take_step(self, game: Game, character: Character) -> None:
        """`dying_due` has come."""
        raise NotImplementedError

    def ended(self, game: Game, character: Character, was: Status) -> None:
        """They have become Stable, or come round."""

    def sleep(self, game: Game, character: Character) -> int | None:
        """How long someone Stable lies before they wake by themselves, if they do."""
        return None

    def died(self, game: Game, character: Character) -> None:
        """They have died, and what was going on with them is over."""

    def succumb(self, game: Game, character: Character) -> None:
        """They are past saving."""
        die(game, character)

    def marks(self, character: Character) -> tuple[int, int] | None:
        """Their successes and failures so far, where Dying is counted so."""
        return None

    def about_to_be_raised(self, game: Game, character: Character) -> None:
        """A remedy is about to bring them back from the dead."""

    def raised(self, game: Game, character: Character) -> None:
        """A remedy has brought them back from the dead."""

    def is_past_saving(self, game: Game, character: Character) -> bool:
        """Whether they die of the state that they are in, as after a change in their conditions."""
        return False

    def would_die(self, game: Game, character: Character) -> bool:
        """Whether an ordinary blow that left them at 0 health would kill."""
        return not character.falls_as_a_hero

    def seconds_left(self, game: Game, character: Character) -> int | None:
        if self.countdown is None or character.dying_due is None:
            return None
        return character.dying_due - game.now_for(character)

    def chances(self, game: Game, dying: int, worsening: bool, steps: int) -> tuple[float, ...] | None:
        """After so many steps, the chance of Stable, of each value from 1, and of death. None if it takes playing."""
        return None


def take_round(game: Game, character: Character) -> None:
    if character.dying_due == game.time:
        game.rules.dying.take_step(game, character)


def knock_out(game: Game, character: Character) -> None:
    """Someone who was on their feet stops whatever they were doing."""
    if character.status == "alive":
        drop_treatment(game, character, "healer_down")
        break_rest(game, character)
        game.rules.conditions.let_go(game, character)


def end(game: Game, character: Character, status: Status) -> None:
    """Makes someone Stable, or brings them round."""
    was = character.status
    character.dying_due = None
    character.worsening = False
    character.died_of = None
    character.last_breath = None
    set_status(game, character, status)
    game.rules.dying.ended(game, character, was)
    set_timers(game, character)


def set_timers(game: Game, character: Character) -> None:
    """Someone Stable wakes by themselves in time, unless nothing can heal them."""
    if character.status != "stable" or illness.blocks_healing(game, character):
        character.wakes_at = None
    elif character.wakes_at is None:
        seconds = game.rules.dying.sleep(game, character)
        if seconds:
            character.wakes_at = game.time + seconds


def die(game: Game, character: Character, cause: str = "", at: int = 0) -> None:
    """With no `cause`, they die of their last harm. `at` is the Dying value that killed, if one did."""
    character.died_of = _cause_of_death(game, character, cause)
    character.last_breath = None
    character.wound_damage += character.health
    set_status(game, character, "dead", at)

    def needs_the_living(treatment: Treatment) -> bool:
        return not game.rules.actions[treatment.action].outlasts_its_patient

    drop_treatment(game, character, "healer_down")
    drop_treatments_of(game, character, "patient_gone", needs_the_living)
    break_rest(game, character)
    for case in list(character.cases):
        illness.end(game, character, case, "died")
    shed_effects(game, character)
    _stop_timers(character)
    stocks.set_timers(game, character)
    game.rules.dying.died(game, character)


def set_status(game: Game, character: Character, status: Status, dying: int = 0) -> None:
    rules = game.rules.dying
    was = character.status
    character.status = status
    if status == "dead":
        character.dying = 0
    else:
        character.dying = dying
    game.tell(StatusChanged(character.tag, status, dying, was, rules.countdown, rules.has_value))
    if status == was:
        return
    if was == "dead":
        restart_injuries(character, game.time)
    if status in ("dying", "dead"):
        game.alarm("dying", character)

    # So that every ally acts before their first check (E4).
    fight = game.underway.fight
    if status == "dying" and rules.yields_place and fight and fight.put_before_the_turn(character.number):
        game.tell(FightChanged("reordered", [place.name for place in fight.order], character.name))


def _cause_of_death(game: Game, character: Character, cause: str) -> Harm:
    if cause:
        return Harm(cause, game.stamp)
    if character.harms:
        return replace(character.harms[-1], time=game.stamp)
    return Harm("no mark that can be found", game.stamp)


def _stop_timers(character: Character) -> None:
    character.bleeds = []
    character.exposures = []
    character.orders = []
    character.cooldowns = []
    character.dying_due = character.healing_due = character.wakes_at = None
    character.wounded_due = character.frightened_due = character.stunned_due = None
    character.worsening = character.hungry = False
    character.penalty_offer = 0
