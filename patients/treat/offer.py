"""A treatment as the GM is offered it: who, how, the odds, and what is in the way."""

from dataclasses import dataclass
from typing import Any

from django.utils.text import slugify

from patients.engine import documents
from patients.wording import words
from patients.wording.words import percent
from rules.care import advice, treatments
from rules.care.action import Visit
from rules.dice.checks import Check, Pool
from rules.state import Character, Ward
from rules.time import calendar
from rules.time.durations import spoken


@dataclass(frozen=True, slots=True)
class Offer:
    option: advice.Option
    typed: dict[str, Any]  # what the GM has changed, as they typed it

    @property
    def visit(self) -> Visit:
        return self.option.visit

    @property
    def id(self) -> str:
        treatment = self.visit.treatment
        aims = "-".join(str(aim) for aim in (treatment.power, treatment.ailment, slugify(treatment.choice)) if aim)
        return f"{treatment.action}-{aims or 0}"

    @property
    def label(self) -> str:
        return self.visit.action.title(self.visit.game, self.visit.treatment)

    @property
    def subject(self) -> str:
        """The ailment or condition that it is aimed at, unless its label says so."""
        game, treatment = self.visit.game, self.visit.treatment
        if treatment.ailment:
            return game.library.ailments[treatment.ailment].name
        return treatment.choice.replace("_", " ").capitalize() if self.visit.action.is_held else ""

    @property
    def is_last_resort(self) -> bool:
        return self.visit.action.last_resort

    @property
    def heals(self) -> bool:
        return self.visit.action.heals

    @property
    def is_urgent(self) -> bool:
        return self.visit.action.is_urgent(self.visit)

    @property
    def command(self) -> str:
        """All but what the form's own fields say."""
        visit = self.visit
        fields = visit.action.naming(visit.game, visit.treatment)
        return documents.text({name: value for name, value in fields.items() if name != "rank"})

    @property
    def healer(self) -> Character | None:
        return None if self.visit.treatment.by_the_gm else self.visit.healer

    @property
    def healers(self) -> list[Character]:
        """Those whom it suits."""
        visit = self.visit
        aimed = visit.action.aimed_at(visit.treatment.power or 0)
        return visit.action.givers(visit.game, self._everyone, visit.patient, aimed)

    @property
    def bystanders(self) -> list[Character]:
        """Those who could use it only by an override, since they don't hold it."""
        holders = {one.number for one in self.healers}
        return [one for one in self._everyone if one.number not in holders] if self.visit.action.is_held else []

    @property
    def _everyone(self) -> list[Character]:
        return [one for one in self.visit.game.cast.principals() if not one.dead] or [self.visit.healer]

    @property
    def rank(self) -> int | None:
        return self.visit.action.rank(self.visit)

    @property
    def ranks(self) -> list[int]:
        return sorted({*self.visit.action.ranks(self.visit), self.rank}) if self.rank else []

    @property
    def stocks(self) -> list[tuple[str, int]]:
        """With what is left of each, where there is a choice."""
        names = self.visit.action.stocks(self.visit)
        return [(name, self.visit.healer.stocks[name].left) for name in names] if len(names) > 1 else []

    @property
    def most_points(self) -> int | None:
        return self.visit.action.most_points(self.visit)

    @property
    def left(self) -> str:
        count = self.visit.action.uses_left(self.visit)
        where = f" in {self.pack}" if self.pack else ""
        return "" if count is None else f"{count:,} left{where}"

    @property
    def pack(self) -> str:
        """Where it comes from, if it is not its user's."""
        owner = self.visit.action.owner(self.visit)
        return "" if owner is self.visit.healer else f"{owner.name}'s pack"

    @property
    def effects(self) -> list[str]:
        found = self.visit.action.effects(self.visit)
        return [words.ward(effect) if isinstance(effect, Ward) else effect for effect in found]

    @property
    def is_sure(self) -> bool:
        """Whether there is no check to fail."""
        action = self.visit.action
        return action.foreseen_check(self.visit) is None and action.flat_dc(self.visit) is None

    @property
    def yields(self) -> str:
        """What one that can't fail would heal. Halves round down, as the games' own averages do."""
        if not (self.option.odds and self.option.odds.expected_change > 0):
            return ""
        about = "heals" if self.most_points is not None else "about"
        in_all = " in all" if len(self.visit.patients) > 1 else ""
        return f"{about} {max(1, round(self.option.odds.expected_change - 1e-6)):,}{in_all}"

    @property
    def named(self) -> str:
        return f"{self.label}, {self.visit.game.rules.sheet.spell_rank} {self.rank}" if self.rank else self.label

    @property
    def in_a_line(self) -> str:
        """Such as "Kyra: Heal, rank 3, 3d8+24, about 37, 4 left"."""
        facts = [self.named, *self.effects, self.yields if self.is_sure else self.chance, self.left]
        return f"{self.healer.name if self.healer else 'The GM'}: {', '.join(filter(None, facts))}"

    @property
    def tiers(self) -> list[int]:
        return self.visit.action.dcs(self.visit)

    @property
    def feats(self) -> list[tuple[str, str, bool]]:
        switches = self.visit.action.switches(self.visit)
        return [(name, label, getattr(self.visit.treatment, name)) for name, label in switches.items()]

    @property
    def progress(self) -> tuple[int, int] | None:
        case = self.visit.patient.case_of(self.visit.treatment.ailment)
        return self.visit.action.progress(self.visit.game, case) if case else None

    @property
    def ward(self) -> list[tuple[Character, bool]]:
        """Others who could be taken at the same time, and whether they are chosen."""
        visit = self.visit
        if visit.action.most_patients(visit) < 2:
            return []
        chosen = {one.number for one in visit.patients}
        others = (one for one in visit.game.cast.principals() if one is not visit.patient and not one.dead)
        open_to = (one for one in others if one.number in chosen or not any(visit.action.patient_obstacles(visit, one)))
        return [(one, one.number in chosen) for one in open_to]

    @property
    def roll(self) -> str:
        check = self.visit.action.foreseen_check(self.visit) if self.option.odds else None
        if isinstance(check, Pool):
            needed = "" if check.hits_needed is None else f", {words.count(check.hits_needed, 'hit')} needed"
            return f"{check.dice}d{self.visit.game.settings.pool_sides}{needed}"
        return _check(check) if check else ""

    @property
    def chance(self) -> str:
        if self.visit.action.is_moot(self.visit):
            return "Nothing new this time" if self.visit.patient.cases else "Nothing to find"
        if self.progress and self.option.odds:
            return f"{percent(self.option.odds.success)} this time"
        return percent(self.option.odds.success) if self.option.odds else ""

    @property
    def why_not(self) -> str:
        """That an ailment has no cure matters more to the GM than that nobody has diagnosed it."""
        incurable = (found for found in treatments.obstacles(self.visit) if found.code == "incurable")
        return (next(incurable, None) or self.option.refusal).message if self.option.refusal else ""

    @property
    def outlook(self) -> list[str]:
        odds, action = self.option.odds, self.visit.action
        if action.is_moot(self.visit):
            return list(action.out_of_reach(self.visit))
        if odds and self.progress:
            so_far = words.cure(*self.progress)
            return [f"Hits add up: {so_far} so far, and {odds.expected_hits:.1f} a try"]
        if odds and (flat := action.flat_dc(self.visit)) is not None:
            if action.foreseen_check(self.visit) is None:
                return [f"A DC {flat} flat check"]
            return [
                f"{percent(odds.chances['success'] + odds.chances['critical_success'])} to earn a DC {flat} flat check"
            ]
        if not odds or max(odds.chances.values()) == 1:
            return []
        names = {
            "critical_success": "critical",
            "success": "success",
            "failure": "failure",
            "critical_failure": "botch",
        }
        facts = [f"{percent(chance)}\u00a0{names[result]}" for result, chance in odds.chances.items() if chance > 1e-12]
        if odds.expected_hits is not None:
            return [f"{odds.expected_hits:.1f} hits on average"]
        return facts if odds.chances["critical_success"] or odds.chances["critical_failure"] else []

    @property
    def stakes(self) -> str:
        odds = self.option.odds
        facts = []
        if odds and round(odds.expected_change, 1):
            facts.append(f"{odds.expected_change:+.1f} {self.visit.game.rules.sheet.health_word}".replace("-", "−"))
        if odds and odds.drop:
            facts.append(f"{percent(odds.drop)} to drop them")
        elif odds and odds.peril:
            facts.append(f"{percent(odds.peril)} to harm them")
        return ", ".join(facts)

    @property
    def takes(self) -> str:
        game, seconds = self.visit.game, self.visit.action.seconds(self.visit)
        ends = calendar.moment(game.settings, game.time + seconds, game.time)
        return f"{spoken(seconds)}, until {ends}" if seconds else ""

    @property
    def cost(self) -> int:
        return self.visit.action.sup(self.visit)

    @property
    def uses_up(self) -> str:
        return self.visit.action.uses_up(self.visit)


def _check(check: Check) -> str:
    text = f"d20{words.signed(check.bonus)}" if check.assured is None else f"Assurance {check.assured}"
    text += f", {words.help(check.advantage, levels=True)}" if check.advantage else ""
    return text if check.dc is None else f"{text} against DC {check.dc}"
