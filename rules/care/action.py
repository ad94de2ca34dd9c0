"""What every action shares: how it is offered and planned with. Its buttons, its odds and Patch up all ask this."""

from collections.abc import Container, Iterable, Iterator
from typing import Any, Literal

from rules.care.procedure import Procedure
from rules.care.visit import HealthChange, Visit
from rules.dice.checks import Check, Pool
from rules.game import Game
from rules.state import Case, Character, RestKind, Treatment

TOOLS = "healers_tools"

ACTIONS: dict[str, type["Action"]] = {}  # by name, for wording what is stored. Variants of one action share its words.

Spend = int | tuple[int, str]  # what Patch up may use up: a remedy, or a character's number and a stock of theirs


class Action(Procedure):
    """One thing that a healer can do, with all that is said about it. Only `name`, `label` and `check` are needed."""

    rule = ""  # its anchor in the rules reference
    doing = "uses {label} on {patients}"  # for the journal, after the healer's name; it may name the {subject}
    part_of = ""  # the action that it is one use of, such as "First Aid"
    trying = ""  # for a prognosis, such as "treating wounds"
    success_does = ""  # in plain words, such as "makes {patient} Stable"; healing is told without this
    botch_does = ""  # likewise for a critical failure; damage is told without this

    takes_no_patient = False  # it is about an ailment of the library, or a question with a DC
    then_flat: int | None = None  # the DC of a flat check that a success only leads to
    by_the_interval = False  # one try an interval of a pool ailment
    during: RestKind | None = None  # the rest that it goes with

    # Where it is offered.
    by_itself = True  # false if it follows a rest or another action, or has no patient
    urgent = False  # on the urgent strip
    heals = False
    studies = False  # it only finds things out
    diagnoses = False  # to a player it reads the same whatever there was to find (K3)
    last_resort = False
    rare = False  # left out where nobody has what it takes
    is_held = False  # characters hold it, and the GM can apply it with no user: see `rules.care.remedy_use`
    is_own = False  # only the patient can do it
    asks: tuple[str, ...] = ()  # which of "dc", "duration" and "skill" the GM may set
    on_a_phone: Literal["as_needed", "blind", "never"] = "as_needed"  # "blind": also for a case that isn't known
    odds_are_secret = False
    cooldown_is_public = False  # every player sees it (K1)

    # What may use it unasked. A number is its place among the others, and 0 leaves it out.
    patches_up = False  # Patch up heals wounds with it
    order_place = 0  # for standing orders; such an action is an `OrderableAction`
    prognosis_place = 0  # a prognosis compares it with doing nothing

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            ACTIONS.setdefault(cls.name, cls)

    # Its command.

    def naming(self, game: Game, treatment: Treatment) -> dict[str, Any]:
        """The fields of a command that say which action it is, and on what."""
        return {"do": self.do}

    def command(self, visit: Visit) -> dict[str, Any]:
        """The fields of the command that makes this visit."""
        fields = self.naming(visit.game, visit.treatment)
        fields["healer"] = visit.healer.name
        fields["patients"] = [patient.name for patient in visit.patients]
        fields["dc"] = visit.treatment.dc
        for name in visit.treatment.switches:
            fields[name] = True
        return without_blanks(fields)

    # What it could be tried on, by whom, and how.

    def aimed_at(self, subject: int) -> Treatment:
        """A treatment that is about the library's entry with this number, or about none for 0."""
        return Treatment(self.name, ailment=subject or None)

    def candidates(self, game: Game, patient: Character) -> Iterable[Treatment]:
        """Each thing that it might be tried on. Those that don't apply are sifted out later."""
        return [Treatment(self.name)]

    def patch_up_treatments(self, game: Game, healer: Character, spend: Container[Spend]) -> Iterable[Treatment]:
        """Each form of it that this healer may use unasked, given what the GM lets Patch up spend."""
        if self.patches_up:
            return [Treatment(self.name)]
        return []

    def healers(self, able: list[Character], patient: Character, treatment: Treatment) -> list[Character]:
        """Those among them whom a page may suggest for it."""
        return able

    def dcs(self, visit: Visit) -> list[int]:
        """The DCs that the healer may choose from."""
        return []

    def switches(self, visit: Visit) -> dict[str, str]:
        """The names and labels of the switches that this healer may set."""
        return {switch.name: switch.label for switch in self.all_switches if visit.has_feat(switch.feat)}

    def first(self, visit: Visit) -> Treatment | None:
        """What the healer must do before it can work."""
        return None

    def follow_up(self, game: Game, healer: Character) -> str:
        """What it would do, if it is open to this healer for this moment only."""
        return ""

    # How much it matters now.

    def is_urgent(self, visit: Visit) -> bool:
        """Whether it could save someone who has only rounds left."""
        if self.urgent:
            return True
        if not self.heals or visit.patient.status != "dying":
            return False
        return self.seconds(visit) <= visit.game.settings.round_length

    def is_pressing(self, game: Game, patient: Character) -> bool:
        """Whether it puts someone on the urgent strip who is not in danger every round."""
        return False

    def stabilizes(self, visit: Visit) -> bool:
        """Whether a success ends Dying, even with no healing."""
        return False

    def is_needless(self, visit: Visit) -> bool:
        """Whether there is next to nothing to gain, as when it would tell this healer only what they know."""
        return False

    def is_moot(self, visit: Visit) -> bool:
        """Whether no roll could come to anything. It is allowed all the same, so that a refusal tells nothing."""
        return False

    def changes_the_odds(self, game: Game, treatment: Treatment) -> bool:
        """Whether a prognosis should offer to compare it with doing nothing."""
        return self.prognosis_place > 0

    # What the GM is told beforehand.

    def promise(self, visit: Visit) -> str:
        """What a success would do, in plain words that follow its name: "heals 2d8", "helps Bram's next save"."""
        if not visit.patients:
            return self.success_does
        parts = [self.success_does.format(patient=visit.patient.name)]
        change = self.change(visit, visit.patient, "success", 1)
        if change and change.heals:
            parts.insert(0, f"heals {change.amount}")
        return " and ".join(filter(None, parts))

    def risk(self, visit: Visit) -> str:
        """What could go wrong, in plain words: "a botch deals 1d8 damage". Empty if nothing could."""
        if not visit.patients:
            return ""
        parts = []
        cut = self.opening_cut(visit)
        if cut:
            parts.append(f"it first {deals(visit, cut)}")
        botch = self.change(visit, visit.patient, "critical_failure")
        if botch and not botch.heals:
            parts.append(f"a botch {deals(visit, botch)}")
        if self.botch_does:
            parts.append("a botch " + self.botch_does.format(patient=visit.patient.name))
        return ", and ".join(parts)

    def out_of_reach(self, visit: Visit) -> Iterator[str]:
        """Why it is moot, case by case."""
        return iter(())

    def progress(self, game: Game, case: Case) -> tuple[int, int] | None:
        """For an action whose hits add up on a case: how many there are, and how many it takes."""
        return None

    def uses_up(self, visit: Visit) -> str:
        """A limited use of a feat that this attempt would spend."""
        return ""

    def foreseen_check(self, visit: Visit) -> Check | Pool | None:
        """The check whose odds are shown, where the real one has no single target."""
        return self.check(visit)

    def flat_dc(self, visit: Visit) -> int | None:
        """The DC of the flat check that a success leads to, if there is one."""
        return self.then_flat


def deals(visit: Visit, damage: HealthChange) -> str:
    """Such as "deals 1d6 damage", with what that would mean for a patient who is down or nearly so."""
    said = f"deals {damage.amount} damage"
    patient = visit.patient
    if patient.status == "dying":
        return f"{said}, which could kill {patient.name}"
    if patient.status == "stable" and patient.falls_as_a_hero:
        return f"{said}, which makes {patient.name} Dying again"
    if patient.dead or damage.amount.most < patient.health + patient.temp_health:
        return said
    if patient.falls_as_a_hero:
        return f"{said}, which could drop {patient.name}"
    return f"{said}, which could kill {patient.name}"


def without_blanks(fields: dict[str, Any]) -> dict[str, Any]:
    """The fields of a command, less those that have nothing in them."""
    return {name: value for name, value in fields.items() if value}
