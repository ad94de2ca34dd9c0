"""What every action shares: how it is offered and planned with. Its buttons, its odds and patching up all ask this."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, Literal

from rules.care.procedure import HELPLESS, Procedure, lacks_kit, unfit
from rules.care.visit import Change, Visit
from rules.dice.checks import Check, Pool
from rules.game import Game
from rules.state import Case, Character, RestKind, Treatment, Ward

__all__ = ["ACTIONS", "HELPLESS", "TOOLS", "Action", "Change", "Spend", "Visit", "Wait", "lacks_kit", "unfit"]

TOOLS = "healers_tools"

ACTIONS: dict[str, type["Action"]] = {}  # by name, for wording what is stored. Variants of one action share its words.

Wait = Literal["nobody_sick", "no_sign", "all_diagnosed", "tried", "in_hand", "undiagnosed"]
Spend = int | tuple[int, str]  # what Patch up may use up: a remedy, or a character's number and a stock of theirs


class Action(Procedure):
    """One thing that a healer can do, with all that is said about it. Only `name`, `label` and `check` are needed."""

    rule = ""  # its anchor in the rules reference
    doing = "uses {label} on {patients}"  # for the journal, after the healer's name; it may name the {subject}
    part_of = ""  # the action that it is one use of, such as "First Aid"
    trying = ""  # for a prognosis, such as "treating wounds"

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
    is_held = False  # characters hold it, and the GM can apply it with no user
    is_own = False  # only the patient can do it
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

    def aimed_at(self, subject: int) -> Treatment:
        """For the number of the library's entry that it is about, or 0."""
        return Treatment(self.name, ailment=subject or None)

    def candidates(self, game: Game, patient: Character) -> Iterable[Treatment]:
        """Each thing that it might be tried on. Those that don't apply are sifted out later."""
        return [Treatment(self.name)]

    def aims(self, visit: Visit) -> list[Treatment]:
        """Each ailment or condition of this patient's that its user could pick, or else the treatment as it is."""
        return [visit.treatment]

    def healers(self, able: list[Character], patient: Character, treatment: Treatment) -> list[Character]:
        """Those among them whom a page may suggest for it."""
        return able

    def givers(self, game: Game, able: list[Character], patient: Character, treatment: Treatment) -> list[Character]:
        """Those, and whoever could do it right now with what the patient carries."""
        return self.healers(able, patient, treatment)

    def owner(self, visit: Visit) -> Character:
        """Whose stock pays for it."""
        return visit.healer

    def is_urgent(self, visit: Visit) -> bool:
        """Whether it could save someone who has only rounds left."""
        raises = self.heals and visit.patient.status == "dying"
        return self.urgent or (raises and self.seconds(visit) <= visit.game.settings.round_length)

    def is_pressing(self, game: Game, patient: Character) -> bool:
        """Whether it puts someone on the urgent strip who is not in danger every round."""
        return False

    def stabilizes(self, visit: Visit) -> bool:
        """Whether a success ends Dying, even with no healing."""
        return False

    def relieves(self, visit: Visit) -> bool:
        """Whether it would end or lower something, besides any healing."""
        return False

    def can_wait(self, visit: Visit) -> bool:
        """Whether it would only guard against what may never come."""
        return False

    def ranks(self, visit: Visit) -> list[int]:
        """Those that this healer may choose from."""
        return []

    def stocks(self, visit: Visit) -> list[str]:
        """Those of the healer's that could pay for it at this rank."""
        return []

    def uses_left(self, visit: Visit) -> int | None:
        """None if it costs nothing."""
        return None

    def most_points(self, visit: Visit) -> int | None:
        """For one that heals point for point, what it would heal if no amount were named."""
        return None

    def effects(self, visit: Visit) -> Iterator[str | Ward]:
        """What a success would do for these patients, where its name doesn't say."""
        return iter(())

    def means(self, game: Game, healer: Character, spend: Container[Spend]) -> Iterable[Treatment]:
        """Each form of it that this healer might patch up with."""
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

    def uses_up(self, visit: Visit) -> str:
        """A limited use of a feat that this attempt would spend."""
        return ""

    def foreseen_check(self, visit: Visit) -> Check | Pool | None:
        """The check whose odds are shown, where the real one has no single target."""
        return self.check(visit)

    def flat_dc(self, visit: Visit) -> int | None:
        return self.then_flat
