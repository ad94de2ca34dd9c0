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
    assured: int | None = None  # F2: the total, with no roll
    success_is_critical: bool = False  # F2: Risky Surgery
    secret: bool = False
    flat: bool = False
    fails: bool = False  # with no roll
    naturals_decide: bool = False  # a natural 20 or 1 is critical whatever the total, and nothing else is
    parts: tuple[Modifier, ...] = ()  # what went into the bonus and the Advantage, beyond the sheet


@dataclass(frozen=True, slots=True)
class Pool:
    dice: int
    hits_needed: int | None = None
    secret: bool = False

    def result(self, hits: int) -> Result | None:
        if self.hits_needed is None:
            return None
        return "success" if hits >= self.hits_needed else "failure"


@dataclass(frozen=True, slots=True)
class Throw:
    """The dice that a check comes to under a campaign's setting for Advantage (D2)."""

    d20s: int
    d6s: int
    bonus: int
    sign: int  # 1 keeps the best d20 and adds the highest d6; -1 keeps the worst and takes it away


class Checks:
    """How a rule set makes up, throws and grades a check. As it stands, this is D1 and D2."""

    has_d20 = True  # without one, every check is a pool
    has_advantage = True

    def against(self, dc: int | None, base: int, modifiers: Iterable[Modifier], *, secret: bool = False) -> Check:
        parts = stacked(modifiers)
        return Check(dc, base + sum(one.bonus for one in parts), self.levels(parts), secret=secret, parts=parts)

    def levels(self, modifiers: Sequence[Modifier]) -> int:
        return sum(one.advantage for one in modifiers) if self.has_advantage else 0

    def held(self, amount: int) -> Modifier:
        """Help or harm that was held for a save (T8)."""
        if self.has_advantage:
            return Modifier("treatment", advantage=amount)
        return Modifier("treatment", amount, type="circumstance")

    def throw(self, check: Check, setting: str) -> Throw:
        levels, sign = abs(check.advantage), -1 if check.advantage < 0 else 1
        if setting == "two_a_level":
            return Throw(1, 0, check.bonus + 2 * check.advantage, sign)
        if setting == "highest_d6":
            return Throw(1, levels, check.bonus, sign)
        return Throw(1 + levels, 0, check.bonus, sign)

    def degree(self, total: int, natural: int | None, dc: int) -> Result:
        step = 0 if total >= dc + 10 else 1 if total >= dc else 2 if total > dc - 10 else 3
        if natural in (1, 20):
            step += 1 if natural == 1 else -1
        return RESULTS[min(3, max(0, step))]

    def result(self, check: Check, total: int, natural: int | None) -> Result | None:
        if check.dc is None:
            return None
        if check.naturals_decide and natural in (1, 20):
            return "critical_success" if natural == 20 else "critical_failure"
        result = self.degree(total, natural, check.dc)
        return "critical_success" if check.success_is_critical and result == "success" else result
