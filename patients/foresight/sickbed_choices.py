"""What there is to choose in the Patch up dialog, and the command that the choices come to."""

from collections import defaultdict
from functools import cached_property
from typing import Any, NamedTuple

from django.http import QueryDict

from patients.wording import words
from rules.body import injuries
from rules.care import switches
from rules.clock.sickbed import rescue, wounds
from rules.clock.sickbed.plan import Plan
from rules.commands.planning import PatchUp
from rules.events import Goal
from rules.game import Game
from rules.refusal import Refusal
from rules.state import Character
from rules.values.fields import listed
from rules.values.validation import validate

GOALS: dict[Goal, str] = {"safe": "Out of danger", "healed": "Wounds healed", "well": "Until well"}


class Stock(NamedTuple):
    """One that is spent only if the GM ticks it."""

    holder: Character
    name: str
    remedies: str

    @property
    def key(self) -> str:
        return f"{self.holder.number}:{self.name}"

    @property
    def left(self) -> int:
        return self.holder.stocks[self.name].left


class Choices:
    """With no `ticks`: the goal that fits, the party, every healer, and no stock."""

    def __init__(self, game: Game, ticks: QueryDict | None) -> None:
        self.game = game
        self.patching = game.rules.patching
        self.present = [person for person in game.cast.in_play() if not person.foe]
        self.ailing = [person for person in self.present if self.patching.is_needed(game, [person])]
        self.stocks = self._stocks()
        self.medics = self._medics()

        self.ticks = ticks or QueryDict()
        if ticks is None:
            self.patients = [patient for patient in self.ailing if not patient.npc]
            self.healers = self.medics
        else:
            self.patients = [patient for patient in self.ailing if patient.name in ticks.getlist("patients")]
            self.healers = [healer for healer in self.medics if healer.name in ticks.getlist("healers")]
        self.in_danger = [patient for patient in self.patients if rescue.in_danger(game, patient)]
        self.goal: Goal = "healed"
        if ticks is None:
            self.goal = self._goal_that_fits()
        for goal in GOALS:
            if self.ticks.get("until") == goal:
                self.goal = goal

    @cached_property
    def plan(self) -> Plan:
        return validate(PatchUp, self.command()).plan(self.game)

    def command(self, goal: Goal | None = None) -> dict[str, Any]:
        # Heroes who need nothing have their place in a rest, and any hero can try First Aid.
        heroes = [person for person in self.present if not person.npc]
        patients = _names(self.patients) + _without(heroes, self.ailing)
        healers = _names(self.healers) + _without(heroes, self.medics)
        spend = defaultdict(list)
        for stock in self.stocks:
            if stock.key in self.ticks.getlist("stocks"):
                spend[stock.holder.name].append(stock.name)
        command: dict[str, Any] = {
            "do": "patch_up",
            "until": goal or self.goal,
            "safe_first": True,
            "interrupt": True,
            "patients": patients,
            "healers": healers,
            "stocks": spend,
            "careful": "bold" not in self.ticks,
        }
        for name in switches.harmful():
            command[name] = name in self.ticks
        for name in ("within", "sup"):
            if self.ticks.get(name, "").strip():
                command[name] = self.ticks[name]
        return command

    def refusal(self) -> str:
        """Why it can't run as chosen, in terms of the dialog. Empty if it can."""
        if self.ailing and not self.patients:
            return "Tick at least one patient."
        try:
            refusal = self.patching.refusal(self.game, self.plan)
        except Refusal as invalid:
            return invalid.message
        if refusal is None:
            return ""
        if refusal.code == "untrained" and self.medics and not self.healers:
            return "Tick at least one healer."
        if refusal.code == "untrained" and self.stocks and not self.plan.spend:
            return "Tick what may be spent: nothing here is free."
        return refusal.message

    @property
    def patient_lines(self) -> list[tuple[Character, str, bool]]:
        """Each who needs anything, with what it is and whether they are ticked."""
        ticked = {patient.number for patient in self.patients}
        return [(patient, _needs(self.game, patient), patient.number in ticked) for patient in self.ailing]

    def _stocks(self) -> list[Stock]:
        found = []
        for (number, name), remedies in self.patching.stocks(self.game, self.present).items():
            pays_for = listed(dict.fromkeys(self.game.remedy(remedy).name for remedy in remedies))
            found.append(Stock(self.game.cast.at_hand[number], name, pays_for))
        return found

    def _medics(self) -> list[Character]:
        """Those with something to offer: training, a power, or a remedy that it could use."""
        every_stock = frozenset((stock.holder.number, stock.name) for stock in self.stocks)
        tools = wounds.all_tools(self.game, self.present, every_stock)
        holders = {tool.healer.number for tool in tools if tool.action.is_held}
        return [
            person
            for person in self.present
            if person.number in holders or person.powers or self.game.rules.sheet.knows_medicine(person)
        ]

    def _goal_that_fits(self) -> Goal:
        if self.in_danger:
            return "safe"
        wound_damage = sum(patient.wound_damage for patient in self.patients)
        ailment_damage = sum(patient.ailment_damage for patient in self.patients)
        if ailment_damage > wound_damage:
            return "well"
        refusal = self.patching.refusal(self.game, validate(PatchUp, self.command("healed")).plan(self.game))
        has_something_to_spend = wound_damage and self.stocks
        if refusal is None or has_something_to_spend or not self.ailing:
            return "healed"
        return "well"


def _names(people: list[Character]) -> list[str]:
    return [person.name for person in people]


def _without(people: list[Character], others: list[Character]) -> list[str]:
    """The names of those who are not among the others."""
    left_out = {other.number for other in others}
    return [person.name for person in people if person.number not in left_out]


def _needs(game: Game, patient: Character) -> str:
    """The most pressing two things that ail them, in a few words."""
    needs = []
    if patient.status == "dying":
        needs.append("Dying")
    if patient.bleeds:
        needs.append("bleeding")
    needs += [game.ailment(case).name for case in patient.cases]
    if patient.hurt:
        needs.append(f"{patient.wound_damage + patient.ailment_damage:,} to heal")
    needs += [injuries.entry(game, borne).name for borne in injuries.grave_ones(game, patient)]
    if patient.wound_penalties:
        needs.append(words.count(patient.wound_penalties, "wound penalty", "wound penalties"))
    if patient.exhaustion:
        needs.append(f"Exhaustion {patient.exhaustion}")
    return ", ".join(needs[:2])
