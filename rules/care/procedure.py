"""How an action is played: what is in its way, its time and cost, its check, and what each result does."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TypeVar

from rules.body import blows, health, supplies
from rules.body.modifiers import conditions_of
from rules.care.switches import ASSURANCE, SWITCHES, Switch
from rules.care.visit import HealthChange, Visit
from rules.dice.checks import Check, Pool, Result
from rules.dice.modifiers import Modifier
from rules.dice.source import Roll
from rules.game import Game
from rules.refusal import Refusal
from rules.rolls import roll_amount
from rules.state import Character, Treatment
from rules.values.fields import KITS, thing_key
from rules.values.house_rules import HouseRule

HELPLESS = ("unconscious", "paralyzed", "petrified", "stunned", "incapacitated")  # nobody can act with these (C6)

Declared = TypeVar("Declared")


class Procedure:
    """The half of an Action that plays it. `rules.care.treatments` calls these methods in their order here."""

    name: str
    label: str
    goes_by_its_subject = False  # pages call it by the library's entry, as “Surgery”

    as_a_noun = ""  # where its label is a verb: what a healer starts or is busy with, such as "surgery"

    trained = False  # the healer needs training in Medicine
    kit: str | None = None
    takes_the_dead = False
    outlasts_its_patient = False  # it goes on if the patient dies meanwhile

    assurance = ASSURANCE

    @cached_property
    def house_rules(self) -> list[HouseRule]:
        """Those that its class declares or inherits."""
        return self._declared(HouseRule)

    @cached_property
    def all_switches(self) -> list[Switch]:
        """Those that its class declares or inherits."""
        return self._declared(Switch)

    def _declared(self, kind: type[Declared]) -> list[Declared]:
        attributes: dict[str, object] = {}
        for ancestor in reversed(type(self).__mro__):
            attributes.update(vars(ancestor))
        return [attribute for attribute in attributes.values() if isinstance(attribute, kind)]

    @property
    def do(self) -> str:
        """The name of its command."""
        return self.name

    def subject(self, game: Game, treatment: Treatment) -> str:
        """The name of the library's entry that it is about, if any."""
        if treatment.ailment is None:
            return ""
        return game.library.ailments[treatment.ailment].name

    def title(self, game: Game, treatment: Treatment) -> str:
        """What pages call this use of it."""
        if self.goes_by_its_subject:
            return self.subject(game, treatment)
        return self.label

    def is_off(self, game: Game) -> bool:
        """Whether the campaign's house rules have switched it off."""
        off = game.settings.actions_off
        return self.name in off or self.do in off

    def is_sound(self, game: Game, treatment: Treatment) -> bool:
        """Whether a stored treatment has all that this action reads, and nothing that it doesn't know."""
        return treatment.power is None

    # What is in its way.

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
            yield switched_off(self)
        if healer.benched:
            yield Refusal("not_applicable", f"{healer.name} is benched.")
        if self.trained and not visit.game.rules.sheet.knows_medicine(healer):
            yield Refusal("untrained", f"{healer.name} is not trained in Medicine.")
        for name in visit.treatment.switches:
            yield from self._switch_obstacles(visit, SWITCHES[name])
        yield from too_many(visit)
        yield from self.lacks(visit)

    def _switch_obstacles(self, visit: Visit, switch: Switch) -> Iterator[Refusal]:
        if not visit.has_feat(switch.feat):
            yield Refusal("untrained", f"{visit.healer.name} doesn't have {switch.label}.")
        elif switch not in self.all_switches:
            yield Refusal("not_applicable", f"{switch.label} doesn't go with {self.label}.")

    def equipment(self, visit: Visit) -> list[str]:
        """The kits and other things that this healer needs for it."""
        if self.kit:
            return [self.kit]
        return []

    def power_needed(self, visit: Visit) -> str | None:
        """The name of the power that the healer must hold, if there is one."""
        return None

    def is_equipped(self, visit: Visit) -> bool:
        """Whether the healer has its equipment and its power."""
        power = self.power_needed(visit)
        if power and not supplies.holds(visit.game, visit.healer, power):
            return False
        return all(supplies.equipped(visit.game, visit.healer, thing) for thing in self.equipment(visit))

    def lacks(self, visit: Visit) -> Iterator[Refusal]:
        """What the healer is short of."""
        power = self.power_needed(visit)
        if power and not supplies.holds(visit.game, visit.healer, power):
            yield Refusal("untrained", f"{visit.healer.name} doesn't have {power}.")
        for thing in self.equipment(visit):
            yield from lacks_kit(visit, thing)
        cost = self.sup(visit)
        if not cost:
            return
        held = supplies.stock(visit.game, visit.healer)
        if cost > held:
            yield Refusal("supplies", f"{self.label} takes {cost} SUP, and {visit.healer.name} has {held}.")

    def patient_obstacles(self, visit: Visit, patient: Character) -> Iterator[Refusal]:
        """Why it can't be done for this patient, whoever tries or for this healer."""
        return iter(())

    def most_patients(self, visit: Visit) -> int:
        return 1

    # Its time and cost.

    def sup(self, visit: Visit) -> int:
        """The SUP that it takes to start."""
        return 0

    def sup_spent(self, visit: Visit, roll: Roll | None) -> int:
        """The SUP that is gone once it is rolled."""
        return visit.treatment.sup

    def seconds(self, visit: Visit) -> int:
        return 0

    def cooldown(self, visit: Visit) -> int:
        """For how long from its start it keeps every healer from doing the same for a patient."""
        return 0

    def begin(self, visit: Visit) -> None:
        """Starts the cooldowns that count from the start."""

    # Its check and results.

    def attempts(self, visit: Visit) -> Iterable[Visit]:
        """Each attempt that is rolled when its time is up. Usually one roll serves all its patients."""
        return [visit]

    def rank(self, visit: Visit) -> int | None:
        """The rank at which it is used, if it has ranks."""
        return None

    def opening_cut(self, visit: Visit) -> HealthChange | None:
        """Harm done before the check."""
        return None

    def on_check(self, visit: Visit) -> Iterator[Modifier]:
        """What feats and equipment add to its Medicine check."""
        return iter(())

    def check(self, visit: Visit) -> Check | Pool | None:
        """What the healer rolls, or None if it can't fail."""
        raise NotImplementedError

    def pool_result(self, pool: Pool, hits: int) -> Result | None:
        """What so many hits come to. Most pools only succeed or fail."""
        return pool.result(hits)

    def change(self, visit: Visit, patient: Character, result: Result | None, hits: int = 0) -> HealthChange | None:
        """What this result does to a patient's health. Playing it and its odds both ask."""
        return None

    def resolve(self, visit: Visit, patient: Character, roll: Roll) -> None:
        """Applies the result to one patient."""
        self.change_health(visit, patient, self.change(visit, patient, roll.result, roll.total))

    def conclude(self, visit: Visit, roll: Roll | None) -> None:
        """Whatever follows once, after the patients."""

    def change_health(self, visit: Visit, patient: Character, change: HealthChange | None, cause: str = "") -> int:
        """Rolls a change and applies it. Gives the amount that was rolled."""
        if change is None:
            return 0
        game = visit.game
        cause = cause or change.cause
        if change.heals:
            amount, roll = roll_amount(game, patient, change.purpose, change.amount, visit.healer)
            health.heal(game, patient, amount, change.kind, cause or self.label, roll)
        else:
            amount, roll = roll_amount(game, patient, change.purpose, change.amount, None)
            hit = blows.Hit(amount, change.type, roll)
            blows.strike(game, patient, [hit], change.kind, cause or f"botched {self.label}")
        return amount


def unfit(game: Game, healer: Character) -> Iterator[Refusal]:
    """What keeps a healer from every action: being down, helpless, busy or a foe (C5, C6, E8)."""
    if healer.status != "alive":
        yield Refusal("incapacitated", f"{healer.name} is {healer.status} and can't act.")
    else:
        held = conditions_of(game, healer)
        for condition in HELPLESS:
            if held.get(condition):
                yield Refusal("incapacitated", f"{healer.name} is {condition} and can't act.")
                break
    if healer.treatment:
        action = game.rules.actions[healer.treatment.action]
        yield Refusal(
            "busy", f"{healer.name} is busy with {action.as_a_noun or action.label}.", until=healer.treatment.ends
        )
    if healer.foe:
        yield Refusal("not_applicable", f"{healer.name} is a foe, and treats nobody.")


def switched_off(action: Procedure) -> Refusal:
    return Refusal("not_applicable", f"{action.label} is switched off in this campaign's house rules.")


def too_many(visit: Visit) -> Iterator[Refusal]:
    most = visit.action.most_patients(visit)
    if len(visit.patients) <= most:
        return
    who = visit.healer.name
    if visit.action.goes_by_its_subject:
        who = visit.action.subject(visit.game, visit.treatment)
    patients = "patient" if most == 1 else "patients"
    yield Refusal("too_many", f"{who} can take {most} {patients} at a time.")


def lacks_kit(visit: Visit, thing: str) -> Iterator[Refusal]:
    if supplies.equipped(visit.game, visit.healer, thing):
        return
    message = f"{visit.healer.name} needs {KITS.get(thing_key(thing), thing)}."
    # Whoever gave a doctor tools expects them to do for any medicine, so say that they don't.
    if thing_key(thing) in ("trauma_kit", "surgeons_kit") and supplies.carries(visit.healer, "healers_tools"):
        message += " Healer's tools are not enough for this."
    yield Refusal("equipment", message, overridable=True)
