"""A remedy in plain words: what it does, in the order of R2, and what using it takes."""

from collections.abc import Iterable

from django.utils.text import capfirst

from patients.wording import words
from rules.library import Remedy
from rules.library.remedies import ALL_OF_IT, RemedyCheck
from rules.rule_set import RuleSet
from rules.values.fields import KITS, listed

_KINDS = {"other": "other ailment"}


def summary(remedy: Remedy, rules: RuleSet) -> str:
    """Such as "10 minutes, Medicine DC 12, heals 1d6, +2 against poison for 1 hour"."""
    parts = [remedy.takes or "", check(remedy.check), *effects(remedy, rules), *limits(remedy, rules)]
    return capfirst(", ".join(filter(None, parts)))


def does(remedy: Remedy, rules: RuleSet, dice: str = "") -> str:
    """Its effects alone. `dice` are a holder's own, at their rank, in place of the entry's."""
    return ", ".join(effects(remedy, rules, dice))


def effects(remedy: Remedy, rules: RuleSet, dice: str = "") -> list[str]:
    on_cases = _on_cases(remedy, rules)
    lowered = _lowered(remedy)
    if remedy.mends:
        lowered.append("mends a grave injury")
    if remedy.one_of and (on_cases or lowered):
        on_cases = [" or ".join(on_cases + lowered)]
        lowered = []

    said = []
    if remedy.revives_within:
        said.append(f"brings back someone dead for up to {remedy.revives_within}")
    said += on_cases
    if remedy.stabilizes:
        said.append("makes someone Dying Stable")
    if remedy.stops_bleeding:
        said.append("stops bleeding")
    if remedy.restores:
        said.append(_healing(remedy, rules, dice))
    if remedy.temp_health:
        said.append(_temp_health(remedy, rules, dice))
    said += lowered
    if remedy.ward:
        said.append(f"{words.ward(remedy.ward.given_by(remedy.name))} for {remedy.ward.lasts or 'good'}")
    return said


def limits(remedy: Remedy, rules: RuleSet) -> list[str]:
    said = []
    if remedy.per_hit:
        said.append("once for each hit")
    if remedy.rank > 1:
        said.append(f"from {rules.sheet.spell_rank} {remedy.rank}")
    if whom(remedy):
        said.append(whom(remedy))
    if remedy.equipment:
        said.append(f"needs {listed(KITS.get(thing, thing) for thing in remedy.equipment)}")
    if remedy.cooldown:
        said.append(f"{_once(remedy.cooldown)} for each patient")
    if remedy.cost > 1:
        said.append(f"costs {remedy.cost:,}")
    return said


def whom(remedy: Remedy) -> str:
    """Empty for one that takes any one patient."""
    if remedy.self_only:
        return "only on its user"
    if remedy.patients > 1:
        return f"up to {remedy.patients:,} patients"
    return ""


def check(needed: RemedyCheck | None) -> str:
    if not needed:
        return ""
    if needed.hits is not None:
        said = f"Medicine with {words.count(needed.hits, 'hit')}"
    elif needed.dc == "ailment":
        said = "Medicine at the ailment's DC"
    else:
        said = f"Medicine DC {needed.dc}"
    if needed.botch:
        said += f" (a botch deals {needed.botch})"
    return said


def _on_cases(remedy: Remedy, rules: RuleSet) -> list[str]:
    said = []
    if remedy.cures:
        said.append(f"cures {listed(remedy.cures, 'or')}")
    if remedy.ends:
        said.append(f"ends {_a_case_of(remedy.ends)}")
    if remedy.ends_when_raised:
        said.append(f"from {rules.sheet.spell_rank} {remedy.rank + 1} ends {_a_case_of(remedy.ends_when_raised)}")
    if remedy.lowers_stage:
        said.append(f"lowers {_a_case_of(remedy.lowers_stage)} by a stage")
    return said


def _healing(remedy: Remedy, rules: RuleSet, dice: str) -> str:
    kind = ""
    if remedy.heals_kind == "ailment":
        kind = " ailment damage"
    if remedy.point_for_point:
        return f"heals{kind} point for point from its stock"
    if dice:
        return f"heals {dice}{kind}"
    return f"heals {remedy.heals}{kind}{_more_a_rank(remedy, rules)}"


def _temp_health(remedy: Remedy, rules: RuleSet, dice: str) -> str:
    """A holder's own dice and higher ranks go to its healing, if it has any."""
    if remedy.restores:
        said = f"gives {remedy.temp_health} temporary HP"
    elif dice:
        said = f"gives {dice} temporary HP"
    else:
        said = f"gives {remedy.temp_health} temporary HP{_more_a_rank(remedy, rules)}"
    if remedy.temp_health_lasts:
        said += f" for {remedy.temp_health_lasts}"
    return said


def _more_a_rank(remedy: Remedy, rules: RuleSet) -> str:
    if not remedy.per_rank:
        return ""
    return f" (+{remedy.per_rank} a {rules.sheet.spell_rank})"


def _lowered(remedy: Remedy) -> list[str]:
    """What it ends outright is said in one phrase, and then each thing that it only lowers."""
    ended, said = [], []
    for condition, levels in remedy.lowers.items():
        name = condition.replace("_", " ")
        if condition in remedy.ends_cause_of:
            name += " with its cause"
        if levels == ALL_OF_IT:
            ended.append(name)
        else:
            said.append(f"lowers {name} by {levels}")
    if ended:
        joiner = "or" if remedy.one_of else "and"
        said.insert(0, f"ends {listed(ended, joiner)}")
    return said


def _a_case_of(kinds: Iterable[str]) -> str:
    """Such as "a poison or disease", or "another ailment"."""
    text = listed((_KINDS.get(kind, kind) for kind in kinds), "or")
    if text.startswith("other"):
        return f"an{text}"
    return f"a {text}"


def _once(length: str) -> str:
    """Such as "once a day", "once an hour" or "once in 10 minutes"."""
    amount, _, unit = length.partition(" ")
    if amount != "1" or " " in unit:
        return f"once in {length}"
    if unit == "hour":
        return "once an hour"
    return f"once a {unit}"
