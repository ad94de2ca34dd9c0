"""What a roll is asked to do, and how a d20's result is read (D1 to D3)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from rules.dice.modifiers import Modifier, stacked

Result = Literal["critical_success", "success", "failure", "critical_failure"]

RESULTS: tuple[Result, ...] = ("critical_success", "success", "failure", "critical_failure")
SUCCESSES = RESULTS[:2]
# How a result moves Dying or a stage (H3, S3).
STEPS: dict[Result, int] = dict(zip(RESULTS, (-2, -1, 1, 2), strict=True))


@dataclass(frozen=True, slots=True)
class Check:
    dc: int | None  # None where one roll meets several DCs, or none
    bonus: int = 0
    advantage: int = 0
    assured: int | None = None  # the total that Assurance gives, with no roll (F2)
    success_is_critical: bool = False  # as with Risky Surgery (F2)
    secret: bool = False
    flat: bool = False
    fails: bool = False  # with no roll
    naturals_decide: bool = False  # a natural 20 or 1 is critical whatever the total, and nothing else is
    critical_margin: int | None = None  # so much over or under the DC is critical, in a game with no criticals
    parts: tuple[Modifier, ...] = ()  # what went into the bonus and the Advantage, beyond the sheet


@dataclass(frozen=True, slots=True)
class Pool:
    dice: int
    hits_needed: int | None = None
    secret: bool = False

    def result(self, hits: int) -> Result | None:
        if self.hits_needed is None:
            return None
        if hits >= self.hits_needed:
            return "success"
        return "failure"


@dataclass(frozen=True, slots=True)
class Throw:
    """The dice that a check comes to under a campaign's setting for Advantage (D2)."""

    d20s: int
    d6s: int
    bonus: int
    sign: int  # 1 keeps the best d20 and adds the highest d6; -1 keeps the worst and takes it away

    @property
    def keep(self) -> Literal["best", "worst", ""]:
        """Which of its d20s counts, if it has several."""
        if self.d20s == 1:
            return ""
        if self.sign > 0:
            return "best"
        return "worst"

    @property
    def dice(self) -> str:
        if self.d6s:
            return f"{self.d20s}d20+{self.d6s}d6"
        return f"{self.d20s}d20"


class Checks:
    """How a rule set makes up, throws and grades a check. As it stands, this is D1 and D2."""

    has_d20 = True  # without one, every check is a pool
    has_advantage = True

    def against(self, dc: int | None, base: int, modifiers: Iterable[Modifier], *, secret: bool = False) -> Check:
        """A check with the sheet's bonus, and those of the modifiers that count."""
        parts = stacked(modifiers)
        bonus = base + sum(part.bonus for part in parts)
        return Check(dc, bonus, self.levels(parts), secret=secret, parts=parts)

    def levels(self, modifiers: Sequence[Modifier]) -> int:
        """Levels of Advantage and Disadvantage cancel one for one."""
        if not self.has_advantage:
            return 0
        return sum(modifier.advantage for modifier in modifiers)

    def held(self, amount: int) -> Modifier:
        """Help or harm that was held for a save (T8)."""
        if self.has_advantage:
            return Modifier("treatment", advantage=amount)
        return Modifier("treatment", amount, type="circumstance")

    def throw(self, check: Check, setting: str) -> Throw:
        levels = abs(check.advantage)
        sign = 1
        if check.advantage < 0:
            sign = -1
        if setting == "two_a_level":
            return Throw(1, 0, check.bonus + 2 * check.advantage, sign)
        if setting == "highest_d6":
            return Throw(1, levels, check.bonus, sign)
        return Throw(1 + levels, 0, check.bonus, sign)

    def degree(self, total: int, natural: int | None, dc: int) -> Result:
        """10 or more over or under the DC is critical. A natural 20 or 1 then moves the result one step."""
        result: Result = "critical_failure"
        if total >= dc + 10:
            result = "critical_success"
        elif total >= dc:
            result = "success"
        elif total > dc - 10:
            result = "failure"
        place = RESULTS.index(result)  # the best is first
        if natural == 20:
            return RESULTS[max(place - 1, 0)]
        if natural == 1:
            return RESULTS[min(place + 1, len(RESULTS) - 1)]
        return result

    def result(self, check: Check, total: int, natural: int | None) -> Result | None:
        if check.dc is None:
            return None
        if check.critical_margin and abs(total - check.dc) >= check.critical_margin:
            if total > check.dc:
                return "critical_success"
            return "critical_failure"
        if check.naturals_decide and natural in (1, 20):
            if natural == 20:
                return "critical_success"
            return "critical_failure"
        result = self.degree(total, natural, check.dc)
        if check.success_is_critical and result == "success":
            return "critical_success"
        return result
