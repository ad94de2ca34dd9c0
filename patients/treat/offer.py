"""A treatment as the GM is offered it: who, how, what it would do, and what is in the way."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import urlencode
from zlib import crc32

from django.utils.text import capfirst, slugify

from patients.engine import documents
from patients.page_parts.fragments import values
from patients.treat import chances
from patients.treat.choices import Choices
from patients.wording import words
from rules.care import advice, remedy_dice, treatments
from rules.care.remedy_effects import doses
from rules.care.remedy_use import RemedyUse
from rules.care.visit import Visit
from rules.game import Game
from rules.state import Character, Treatment, Ward
from rules.time import calendar
from rules.time.durations import spoken
from rules.values.fields import KITS, listed, thing_key


class Lack(NamedTuple):
    """A button that gives the healer what they lack. With no `command`, it opens their sheet on `field`."""

    label: str
    command: str = ""
    field: str = ""


def line_of(game: Game, treatment: Treatment) -> str:
    """What the treatments that share a line of the dialog have in common. It is that line's id."""
    action = game.rules.actions[treatment.action]
    if action.diagnoses:
        return "diagnose-0"
    subject: object = treatment.power
    if action.is_held and not treatment.by_the_gm:
        remedy = game.remedy(treatment.power or 0)
        # Heal (Touch) is a form of Heal, but Lay on Hands (Purify) does something else.
        family = f"{remedy.name.partition(' (')[0].casefold()} {bool(remedy.restores)}"
        subject = crc32(family.encode())  # an id can't hold every letter that a name can
    aims = [str(aim) for aim in (subject, treatment.ailment, treatment.injury, slugify(treatment.choice)) if aim]
    return "-".join([action.name, *(aims or ["0"])])


@dataclass(frozen=True)
class Offer:
    option: advice.Option
    typed: dict[str, Any]  # what the GM has changed, as they typed it
    forms: tuple[Treatment, ...] = ()  # all that share its line

    @property
    def visit(self) -> Visit:
        return self.option.visit

    @cached_property
    def use(self) -> RemedyUse | None:
        return RemedyUse.of(self.visit)

    @cached_property
    def id(self) -> str:
        return line_of(self.visit.game, self.visit.treatment)

    # What it is.

    @property
    def label(self) -> str:
        return self.visit.action.title(self.visit.game, self.visit.treatment)

    @property
    def subject(self) -> str:
        return _subject(self.visit.game, self.visit.treatment)

    @property
    def named(self) -> str:
        if self.rank:
            return f"{self.label}, {self.visit.game.rules.sheet.spell_rank} {self.rank}"
        return self.label

    @property
    def command(self) -> str:
        return _command(self.visit.game, self.visit.treatment)

    @property
    def before(self) -> str:
        """The query that goes with a change in its fold, so that the answer can tell what has changed."""
        before = {"was_command": self.command}
        if self.healer:
            before["was_healer"] = self.healer.name
        return urlencode(before)

    @property
    def form_choices(self) -> list[tuple[str, str]]:
        """The command and the name of each form, if it has several."""
        game = self.visit.game
        choices = []
        for form in self.forms:
            title = game.rules.actions[form.action].title(game, form)
            choices.append((_command(game, form), ": ".join(filter(None, [title, _subject(game, form)]))))
        if len(choices) > 1:
            return sorted(choices, key=lambda choice: choice[1])
        return []

    @property
    def is_urgent(self) -> bool:
        return self.visit.action.is_urgent(self.visit)

    @property
    def only_heals(self) -> bool:
        return self.visit.action.heals and not (self.use and self.use.relieves)

    # Who does it, and how.

    @property
    def healer(self) -> Character | None:
        if self.visit.treatment.by_the_gm:
            return None
        return self.visit.healer

    @cached_property
    def choices(self) -> Choices:
        return Choices(self.visit, self.typed, has_a_check=not self.is_sure)

    @property
    def rank(self) -> int | None:
        return self.visit.action.rank(self.visit)

    @property
    def _is_point_for_point(self) -> bool:
        return self.use is not None and self.use.remedy.point_for_point

    # What it would do.

    @property
    def does(self) -> str:
        return self.visit.action.promise(self.visit)

    @property
    def risk(self) -> str:
        return self.visit.action.risk(self.visit)

    @property
    def is_sure(self) -> bool:
        """Whether there is no check to fail."""
        action = self.visit.action
        return action.foreseen_check(self.visit) is None and action.flat_dc(self.visit) is None

    @property
    def chance(self) -> str:
        return chances.in_short(self.option)

    @property
    def odds(self) -> list[str]:
        return chances.in_full(self.option)

    @property
    def figure(self) -> str:
        """Its chance or, if it can't fail, what its dice come to."""
        if not self.is_sure:
            return self.chance
        if not re.search(r"\dd\d", self.does):
            return ""
        return capfirst(self.yields)

    @property
    def warning(self) -> str:
        """What the GM must see before pressing. An operation's risk is too grave to fold away."""
        visit = self.visit
        warnings = [chances.danger(self.option)]
        if visit.treatment.injury:
            warnings.append(self.risk)
        spent = visit.action.uses_up(visit)
        if spent:
            warnings.append(f"Uses {spent}")
        return " · ".join(filter(None, warnings))

    @property
    def yields(self) -> str:
        """What one that can't fail would heal. Halves round down, as the games' own averages do."""
        odds = self.option.odds
        if not odds or odds.expected_change <= 0:
            return ""
        points = max(1, round(odds.expected_change - 1e-6))
        said = f"about {points:,}"
        if self._is_point_for_point:
            said = f"heals {points:,}"
        if len(self.visit.patients) > 1:
            said += " in all"
        else:
            said += self._why_so_little
        return said

    @property
    def _why_so_little(self) -> str:
        """Dice that come to more than there is to heal would look like bad arithmetic."""
        if not self.use or self._is_point_for_point:
            return ""
        dice, room = remedy_dice.healing(self.visit), doses(self.visit)[0].room
        if dice and 0 < room < dice.average:
            return f" (only {room:,} to heal)"
        return ""

    @property
    def in_a_line(self) -> str:
        """Such as "Kyra: Heal, rank 3, 3d8+24, about 37, 4 left"."""
        facts = [self.named]
        if self.use:
            facts += map(_effect_in_words, self.use.effects)
        if self.is_sure:
            facts.append(self.yields)
        else:
            facts.append(self.chance)
        facts.append(self.left)
        return f"{self._who}: {', '.join(filter(None, facts))}"

    # What it takes.

    @property
    def terms(self) -> list[str]:
        """Who would do it on what, with every choice that was made for the GM and all that it costs."""
        visit = self.visit
        terms = [self._who, self.subject, visit.action.part_of]
        if len(self.choices.dcs) > 1:
            terms.append(f"DC {visit.treatment.dc}")
        terms += [label for _, label, is_on in self.choices.switches if is_on]
        if len(visit.patients) > 1:
            terms.append(f"also {listed(patient.name for patient in visit.patients[1:])}")
        terms += [self.takes, self.left]
        cost = visit.action.sup(visit)
        if cost:
            is_shared = visit.game.settings.shared_sup and not visit.healer.npc
            if is_shared:
                terms.append(f"{cost} of the party's SUP")
            else:
                terms.append(f"{cost} SUP")
        return [term for term in terms if term]

    @property
    def _who(self) -> str:
        if self.healer:
            return self.healer.name
        return "The GM"

    @property
    def left(self) -> str:
        if not self.use or self.use.uses_left is None:
            return ""
        left = f"{self.use.uses_left:,} left"
        if self.pack:
            return f"{left} in {self.pack}"
        return left

    @property
    def pack(self) -> str:
        """Where it comes from, if it is not its user's."""
        if not self.use or self.use.owner is self.visit.healer:
            return ""
        return f"{self.use.owner.name}'s pack"

    @property
    def takes(self) -> str:
        seconds = self.visit.action.seconds(self.visit)
        if seconds:
            return f"{spoken(seconds)}, until {self.ends}"
        return ""

    @property
    def ends(self) -> str:
        game = self.visit.game
        return calendar.moment(game.settings, game.time + self.visit.action.seconds(self.visit), game.time)

    # What is in the way.

    @property
    def why_not(self) -> str:
        """That an ailment has no cure matters more to the GM than that nobody has diagnosed it."""
        if not self.option.refusal:
            return ""
        for obstacle in treatments.obstacles(self.visit):
            if obstacle.code == "incurable":
                return obstacle.message
        return self.option.refusal.message

    @cached_property
    def lack(self) -> Lack | None:
        refusal, healer = self.option.refusal, self.visit.healer
        if not refusal or refusal.code not in ("equipment", "supplies", "untrained"):
            return None
        command = advice.equipping(self.visit)
        if command:
            things = [thing for thing in command.get("equipment", ()) if thing not in healer.equipment]
            names = [KITS.get(thing_key(thing), thing) for thing in things]
            names += [f"the {power} power" for power in command.get("powers", ()) if power not in healer.powers]
            return Lack(f"Give {healer.name} {listed(names)}", values(command))
        if refusal.code == "supplies" and self.visit.action.sup(self.visit):
            return Lack(f"Give {healer.name} SUP", field="sup")
        return None


def _effect_in_words(effect: str | Ward) -> str:
    if isinstance(effect, Ward):
        return words.ward(effect)
    return effect


def _subject(game: Game, treatment: Treatment) -> str:
    """The ailment, injury or condition that it is aimed at, unless its label says so."""
    if treatment.ailment:
        return game.library.ailments[treatment.ailment].name
    if treatment.injury:
        return game.library.injuries[treatment.injury].name
    if game.rules.actions[treatment.action].is_held:
        return treatment.choice.replace("_", " ").capitalize()
    return ""


def _command(game: Game, treatment: Treatment) -> str:
    """All but what the form's own fields say."""
    fields = game.rules.actions[treatment.action].naming(game, treatment)
    return documents.text({name: value for name, value in fields.items() if name not in ("rank", "batches")})
