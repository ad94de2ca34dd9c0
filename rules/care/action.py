"""What every action shares. Playing it, its buttons, its odds and patching up all ask these same methods."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, Literal

from rules.body import blows, health, supplies
from rules.body.modifiers import conditions_of, skill_pool
from rules.dice.checks import Check, Pool, Result
from rules.dice.expressions import Expression
from rules.dice.modifiers import Modifier
from rules.dice.source import Roll
from rules.game import Game
from rules.library import DamageKind
from rules.refusal import Refusal
from rules.rolls import roll_amount
from rules.state import Case, Character, RestKind, Treatment
from rules.values.fields import KITS, thing_key

TOOLS = "healers_tools"
HELPLESS = ("unconscious", "paralyzed", "petrified", "stunned", "incapacitated")  # C6

ACTIONS: dict[str, type["Action"]] = {}  # by name, for wording what is stored. Variants of one action share its words.

Wait = Literal["nobody_sick", "no_sign", "all_diagnosed", "tried", "in_hand", "undiagnosed"]


@dataclass(slots=True)
class Visit:
    """One attempt at an action, with the people that it is about."""

    game: Game
    healer: Character
    patients: list[Character]
    treatment: Treatment

    @property
    def action(self) -> "Action":
        return self.game.rules.actions[self.treatment.action]

    @property
    def patient(self) -> Character:
        return self.patients[0]

    def has_feat(self, slug: str) -> bool:
        return self.game.rules.sheet.has_feat(self.healer, slug)

    def medicine_check(self, dc: int | None, *, secret: bool = False) -> Check:
        sheet = self.game.rules.sheet
        if self.treatment.assurance:
            return Check(dc, assured=sheet.assured(self.healer) or 0, secret=secret)
        return self.skill_check(
            "medicine", sheet.medicine_bonus(self.healer), dc, *self.action.on_check(self), secret=secret
        )

    def skill_check(self, skill: str, bonus: int, dc: int | None, *more: Modifier, secret: bool = False) -> Check:
        rules, treatment = self.game.rules, self.treatment
        given = Modifier("the GM", treatment.bonus), Modifier("the GM", advantage=treatment.advantage)
        modifiers = [*given, *rules.conditions.modifiers(self.game, self.healer, skill), *more]
        return rules.checks.against(dc, bonus, modifiers, secret=secret)

    def medicine_pool(self, hits_needed: int | None, skill: str = "medicine") -> Pool:
        dice = skill_pool(self.healer, skill) + self.treatment.bonus + self.treatment.advantage
        return Pool(max(0, dice), hits_needed)


@dataclass(frozen=True, slots=True)
class Change:
    """What a result does to a patient's health. `purpose` names its dice."""

    amount: Expression
    purpose: str = "healing"
    kind: DamageKind = "wound"
    type: str = ""
    cause: str = ""  # if it is not the action

    @property
    def heals(self) -> bool:
        return self.purpose == "healing"


class Action:
    """One thing that a healer can do, with all that is said about it. Only `name`, `label` and `check` are needed."""

    name: str
    label: str
    rule = ""  # its anchor in the rules reference
    doing = "uses {label} on {patients}"  # for the journal, after the healer's name; it may name the {subject}
    goes_by_its_subject = False  # pages call it by the library's entry, as “Surgery”
    trying = ""  # for a prognosis, such as "treating wounds"

    trained = False
    kit: str | None = None
    takes_the_dead = False
    outlasts_its_patient = False  # C5
    takes_no_patient = False  # it is about an ailment of the library, or a question with a DC
    then_flat: int | None = None  # the DC of a flat check that a success only leads to
    by_the_interval = False  # one try an interval of a pool ailment
    during: RestKind | None = None  # the rest that it goes with

    # Where it is offered.
    by_itself = True  # false if it follows a rest or another action, or has no patient
    urgent = False  # on the urgent strip
    heals = False
    studies = False  # it only finds things out
    diagnoses = False  # K3: to a player it reads the same whatever there was to find
    last_resort = False
    rare = False  # left out where nobody has what it takes
    asks: tuple[str, ...] = ()  # which of "dc", "duration" and "skill" the GM may set
    on_a_phone: Literal["as_needed", "blind", "never"] = "as_needed"  # "blind": also for a case that isn't known
    odds_are_secret = False
    cooldown_is_public = False  # K1

    # What may use it unasked. A number is its place among the others, and 0 leaves it out.
    patches_up = False  # O3
    order_place = 0  # O4
    prognosis_place = 0  # a prognosis compares it with doing nothing

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            ACTIONS.setdefault(cls.name, cls)

    def naming(self, game: Game, treatment: Treatment) -> dict[str, Any]:
        """The fields of a command that say which action it is, and on what."""
        return {"do": self.do}

    def command(self, visit: Visit) -> dict[str, Any]:
        """The fields of the command that makes this visit."""
        treatment = visit.treatment
        fields = self.naming(visit.game, treatment) | {"healer": visit.healer.name}
        fields["patients"] = [patient.name for patient in visit.patients]
        fields |= {name: getattr(treatment, name) for name in ("dc", *self.switches(visit))}
        return {name: value for name, value in fields.items() if value}

    def subject(self, game: Game, treatment: Treatment) -> str:
        """The name of the library's entry that it is about, if any."""
        return "" if treatment.ailment is None else game.library.ailments[treatment.ailment].name

    def title(self, game: Game, treatment: Treatment) -> str:
        return self.subject(game, treatment) if self.goes_by_its_subject else self.label

    def aimed_at(self, subject: int) -> Treatment:
        """For the number of the library's entry that it is about, or 0."""
        return Treatment(self.name, ailment=subject or None)

    def candidates(self, game: Game, patient: Character) -> Iterable[Treatment]:
        """Each thing that it might be tried on. Those that don't apply are sifted out later."""
        return [Treatment(self.name)]

    def healers(self, able: list[Character], patient: Character, treatment: Treatment) -> list[Character]:
        """Those among them whom a page may suggest for it."""
        return able

    def is_urgent(self, visit: Visit) -> bool:
        return self.urgent

    def is_off(self, game: Game) -> bool:
        """R7."""
        off = game.settings.actions_off
        return bool(off) and (self.name in off or self.do in off)

    @property
    def do(self) -> str:
        """The name of its command."""
        return self.name

    def means(self, game: Game, healer: Character, spend: Container[int]) -> Iterable[Treatment]:
        """Each form of it that this healer might patch up with. `spend` has the remedies that may be used up."""
        return [Treatment(self.name)] if self.patches_up else []

    def follow_up(self, game: Game, healer: Character) -> str:
        """What it would do, if it is open to this healer for this moment only."""
        return ""

    def dcs(self, visit: Visit) -> list[int]:
        """Those that the healer may choose from."""
        return []

    def switches(self, visit: Visit) -> dict[str, str]:
        """The flags of a treatment that this healer may set, with their labels."""
        return {} if visit.game.rules.sheet.assured(visit.healer) is None else {"assurance": "Assurance"}

    def ways(self, visit: Visit) -> Iterator[Treatment]:
        """Each choice of DC and flags: the lowest DC and the fewest flags first."""
        flags = list(self.switches(visit))[::-1]
        dcs: Sequence[int | None] = self.dcs(visit) or [visit.treatment.dc]
        for dc in dcs:
            for chosen in product((False, True), repeat=len(flags)):
                way: dict[str, Any] = {"dc": dc, "assurance": False, "risky_surgery": False, "healing": {}}
                way.update(zip(flags, chosen, strict=True))
                yield replace(visit.treatment, **way)

    def is_needless(self, visit: Visit) -> bool:
        """Whether it would tell this healer only what they know."""
        return False

    def is_moot(self, visit: Visit) -> bool:
        """Whether no roll could come to anything. It is allowed all the same, so that a refusal tells nothing."""
        return False

    def out_of_reach(self, visit: Visit) -> Iterator[str]:
        """For the GM, why it is moot."""
        return iter(())

    def progress(self, game: Game, case: Case) -> tuple[int, int] | None:
        """For an action whose hits add up on a case: how many there are, and how many it takes."""
        return None

    def first(self, visit: Visit) -> Treatment | None:
        """What the healer must do before it can work."""
        return None

    def changes_the_odds(self, game: Game, treatment: Treatment) -> bool:
        return self.prognosis_place > 0

    def concerns(self, patient: Character) -> bool:
        """A quick test of whether a standing order need look at someone."""
        return not patient.dead

    def passed_over(self, visit: Visit) -> Wait | None:
        """Why a standing order has no reason to try this, if it has none."""
        return None

    def suits_nursing(self, game: Game, members: list[Character]) -> bool:
        """Whether it is among the standing orders that nursing this group gives."""
        return True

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

    def uses_up(self, visit: Visit) -> str:
        """A limited use of a feat that this attempt would spend."""
        return ""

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

    def flat_dc(self, visit: Visit) -> int | None:
        return self.then_flat

    def foreseen_check(self, visit: Visit) -> Check | Pool | None:
        """The check whose odds are shown, where the real one has no single target."""
        return self.check(visit)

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
