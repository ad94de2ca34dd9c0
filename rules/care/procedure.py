"""How an action is played: what is in its way, its time and cost, its check, and what each result does."""

from collections.abc import Iterator

from rules.body import blows, health, supplies
from rules.body.modifiers import conditions_of
from rules.care.visit import Change, Visit
from rules.dice.checks import Check, Pool, Result
from rules.dice.modifiers import Modifier
from rules.dice.source import Roll
from rules.game import Game
from rules.refusal import Refusal
from rules.rolls import roll_amount
from rules.state import Character, Treatment
from rules.values.fields import KITS, thing_key

HELPLESS = ("unconscious", "paralyzed", "petrified", "stunned", "incapacitated")  # C6


class Procedure:
    """The half of an Action that plays it."""

    name: str
    label: str
    goes_by_its_subject = False  # pages call it by the library's entry, as “Surgery”

    trained = False
    kit: str | None = None
    takes_the_dead = False
    outlasts_its_patient = False  # C5

    def subject(self, game: Game, treatment: Treatment) -> str:
        """The name of the library's entry that it is about, if any."""
        return "" if treatment.ailment is None else game.library.ailments[treatment.ailment].name

    def title(self, game: Game, treatment: Treatment) -> str:
        return self.subject(game, treatment) if self.goes_by_its_subject else self.label

    def is_off(self, game: Game) -> bool:
        """R7."""
        off = game.settings.actions_off
        return bool(off) and (self.name in off or self.do in off)

    @property
    def do(self) -> str:
        """The name of its command."""
        return self.name

    def is_sound(self, game: Game, treatment: Treatment) -> bool:
        """Whether a stored treatment has all that this action reads, and nothing that it doesn't know."""
        return treatment.power is None

    def validate(self, visit: Visit) -> None:
        """Refuses a value that this action can never take."""

    def obstacles(self, visit: Visit) -> Iterator[Refusal]:
        """Every reason why this can't be done now."""
        yield from self.healers_obstacles(visit)
        for patient in visit.patients:
            if patient.benched:
                yield Refusal("not_applicable", f"{patient.name} is benched.")
            if patient.dead and not self.takes_the_dead:
                yield Refusal("not_applicable", f"{patient.name} is dead.")
            else:
                yield from self.patient_obstacles(visit, patient)

    def healers_obstacles(self, visit: Visit) -> Iterator[Refusal]:
        healer = visit.healer
        yield from unfit(visit.game, healer)
        if self.is_off(visit.game):
            yield Refusal("not_applicable", f"{self.label} is switched off in this campaign's house rules.")
        if healer.benched:
            yield Refusal("not_applicable", f"{healer.name} is benched.")
        if self.trained and not visit.game.rules.sheet.knows_medicine(healer):
            yield Refusal("untrained", f"{healer.name} is not trained in Medicine.")
        if visit.treatment.assurance and visit.game.rules.sheet.assured(healer) is None:
            yield Refusal("untrained", f"{healer.name} doesn't have Assurance in Medicine.")
        yield from self.too_many(visit)
        yield from self.lacks(visit)

    def too_many(self, visit: Visit) -> Iterator[Refusal]:
        if len(visit.patients) > (most := self.most_patients(visit)):
            who = self.subject(visit.game, visit.treatment) if self.goes_by_its_subject else visit.healer.name
            yield Refusal("too_many", f"{who} can take {most} {'patient' if most == 1 else 'patients'} at a time.")

    def lacks(self, visit: Visit) -> Iterator[Refusal]:
        """What the healer is short of."""
        if self.kit:
            yield from lacks_kit(visit, self.kit)
        if (cost := self.sup(visit)) > (stock := supplies.stock(visit.game, visit.healer) if cost else 0):
            yield Refusal("supplies", f"{self.label} takes {cost} SUP, and {visit.healer.name} has {stock}.")

    def patient_obstacles(self, visit: Visit, patient: Character) -> Iterator[Refusal]:
        return iter(())

    def most_patients(self, visit: Visit) -> int:
        return 1

    def sup(self, visit: Visit) -> int:
        return 0

    def sup_spent(self, visit: Visit, roll: Roll | None) -> int:
        return visit.treatment.sup

    def seconds(self, visit: Visit) -> int:
        return 0

    def cooldown(self, visit: Visit) -> int:
        """For how long from its start it keeps every healer from doing the same for a patient."""
        return 0

    def rank(self, visit: Visit) -> int | None:
        """The rank at which it is used, if it has ranks."""
        return None

    def begin(self, visit: Visit) -> None:
        """Starts the cooldowns that count from the start."""

    def on_check(self, visit: Visit) -> Iterator[Modifier]:
        """What feats and equipment add to its Medicine check."""
        return iter(())

    def opening_cut(self, visit: Visit) -> Change | None:
        """Harm done before the check."""
        return None

    def check(self, visit: Visit) -> Check | Pool | None:
        raise NotImplementedError

    def change(self, visit: Visit, patient: Character, result: Result | None, hits: int = 0) -> Change | None:
        return None

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        """Applies the result to one patient."""
        self.change_health(visit, patient, self.change(visit, patient, roll.result, roll.total))

    def conclude(self, visit: Visit, roll: Roll | None) -> None:
        """Whatever follows once, after the patients."""

    def change_health(self, visit: Visit, patient: Character, change: Change | None, cause: str = "") -> int:
        if not change:
            return 0
        game = visit.game
        amount, roll = roll_amount(game, patient, change.purpose, change.amount, visit.healer if change.heals else None)
        if change.heals:
            health.heal(game, patient, amount, change.kind, cause or change.cause or self.label, roll)
        else:
            hit = blows.Hit(amount, change.type, roll)
            blows.strike(game, patient, [hit], change.kind, cause or change.cause or f"botched {self.label}")
        return amount


def unfit(game: Game, healer: Character) -> Iterator[Refusal]:
    """What keeps a healer from every action (C5, C6)."""
    if healer.status != "alive":
        yield Refusal("incapacitated", f"{healer.name} is {healer.status} and can't act.")
    elif held := next(filter(conditions_of(game, healer).get, HELPLESS), None):
        yield Refusal("incapacitated", f"{healer.name} is {held} and can't act.")
    if healer.treatment:
        doing = game.rules.actions[healer.treatment.action].label
        yield Refusal("busy", f"{healer.name} is busy with {doing}.", until=healer.treatment.ends)


def lacks_kit(visit: Visit, thing: str) -> Iterator[Refusal]:
    if not supplies.equipped(visit.game, visit.healer, thing):
        yield Refusal("equipment", f"{visit.healer.name} needs {KITS.get(thing_key(thing), thing)}.", overridable=True)
