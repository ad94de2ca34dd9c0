"""A remedy in plain words: what it does, in the order of R2, and what using it takes."""

from collections.abc import Iterable

from django.utils.text import capfirst

from patients.wording import words
from rules.library import Remedy
from rules.library.remedies import ALL_OF_IT, RemedyCheck
from rules.rule_set import RuleSet
from rules.values.fields import listed

_KINDS = {"other": "other ailment"}


def summary(remedy: Remedy, rules: RuleSet) -> str:
    """Such as "10 minutes, Medicine DC 12, heals 1d6, +2 against poison for 1 hour"."""
    first = [remedy.takes or "", check(remedy.check)]
    return capfirst(", ".join(filter(None, [*first, *effects(remedy, rules), *limits(remedy, rules)])))


def does(remedy: Remedy, rules: RuleSet, dice: str = "") -> str:
    """Its effects alone. `dice` are a holder's own, at their rank, in place of the entry's."""
    return ", ".join(effects(remedy, rules, dice))


def effects(remedy: Remedy, rules: RuleSet, dice: str = "") -> list[str]:
    ended = [f"ends {_a_case_of(remedy.ends)}"] if remedy.ends else []
    if remedy.lowers_stage:
        ended.append(f"lowers {_a_case_of(remedy.lowers_stage)} by a stage")
    lowered = _lowered(remedy)
    if remedy.one_of and (picks := ended + lowered):
        ended, lowered = [" or ".join(picks)], []
    said = [
        f"brings back someone dead for up to {remedy.revives_within}" if remedy.revives_within else "",
        *ended,
        "makes someone Dying Stable" if remedy.stabilizes else "",
        "stops bleeding" if remedy.stops_bleeding else "",
        _healing(remedy, rules, dice),
        _temp_health(remedy, rules, "" if remedy.restores else dice),
        *lowered,
        _ward(remedy),
    ]
    return [one for one in said if one]


def limits(remedy: Remedy, rules: RuleSet) -> list[str]:
    said = [
        f"from {rules.sheet.spell_rank} {remedy.rank}" if remedy.rank > 1 else "",
        whom(remedy),
        f"{_once(remedy.cooldown)} for each patient" if remedy.cooldown else "",
        f"costs {remedy.cost:,}" if remedy.cost > 1 else "",
    ]
    return [one for one in said if one]


def whom(remedy: Remedy) -> str:
    if remedy.self_only:
        return "only on its user"
    return f"up to {remedy.patients:,} patients" if remedy.patients > 1 else ""


def check(needed: RemedyCheck | None) -> str:
    if not needed:
        return ""
    if needed.hits is not None:
        target = f"with {words.count(needed.hits, 'hit')}"
    else:
        target = "at the ailment's DC" if needed.dc == "ailment" else f"DC {needed.dc}"
    return f"Medicine {target}" + (f" (a botch deals {needed.botch})" if needed.botch else "")


def _healing(remedy: Remedy, rules: RuleSet, dice: str) -> str:
    kind = " ailment damage" if remedy.heals_kind == "ailment" else ""
    if remedy.point_for_point:
        return f"heals{kind} point for point from its stock"
    return f"heals {dice or remedy.heals}{kind}{'' if dice else _a_rank(remedy, rules)}" if remedy.heals else ""


def _temp_health(remedy: Remedy, rules: RuleSet, dice: str) -> str:
    if not remedy.temp_health:
        return ""
    more = "" if dice or remedy.heals else _a_rank(remedy, rules)
    return f"gives {dice or remedy.temp_health} temporary HP{more}{_for(remedy.temp_health_lasts)}"


def _a_rank(remedy: Remedy, rules: RuleSet) -> str:
    return f" (+{remedy.per_rank} a {rules.sheet.spell_rank})" if remedy.per_rank else ""


def _lowered(remedy: Remedy) -> list[str]:
    def named(name: str) -> str:
        return name.replace("_", " ") + (" with its cause" if name in remedy.ends_cause_of else "")

    gone = [named(name) for name, by in remedy.lowers.items() if by == ALL_OF_IT]
    lessened = [f"lowers {named(name)} by {by}" for name, by in remedy.lowers.items() if by != ALL_OF_IT]
    return [f"ends {listed(gone, 'or' if remedy.one_of else 'and')}", *lessened] if gone else lessened


def _ward(remedy: Remedy) -> str:
    if not (ward := remedy.ward):
        return ""
    return words.ward(ward.given_by(remedy.name)) + (_for(ward.lasts) or " for good")


def _a_case_of(kinds: Iterable[str]) -> str:
    text = listed((_KINDS.get(kind, kind) for kind in kinds), "or")
    return f"an{text}" if text.startswith("other") else f"a {text}"


def _once(length: str) -> str:
    amount, *unit = length.split()
    return (
        f"once {'an' if unit == ['hour'] else 'a'} {unit[0]}" if amount == "1" and not unit[1:] else f"once in {length}"
    )


def _for(length: str | None) -> str:
    return f" for {length}" if length else ""
