"""A library entry in words. A rule set's block leaves out what that rule set never uses."""

from dataclasses import dataclass, field

from patients.wording import remedy_words, simple_words, words
from rules.library import DISEASES, Ailment, Change, PoolAilment, Power, Remedy, SimpleAilment, Stage, StagedAilment
from rules.rule_set import RuleSet
from rules.time import durations
from rules.values import vectors
from rules.values.fields import KITS, listed

Facts = dict[str, object]
Shelved = Ailment | Power | Remedy


@dataclass(frozen=True)
class Step:
    """A stage, or a pool ailment's change."""

    title: str
    effects: str
    lasts: str | None = None
    symptoms: str = ""
    text: str = ""


@dataclass(frozen=True)
class StatBlock:
    tags: list[str]
    facts: Facts
    steps: list[Step] = field(default_factory=list)
    summary: str = ""

    @property
    def lines(self) -> list[tuple[str, object]]:
        return [(label, value) for label, value in self.facts.items() if value not in (None, "")]


def unused_fields(entry: type[Shelved], rules: RuleSet) -> set[str]:
    is_used = {
        "dc": rules.checks.has_d20,
        "difficulty": rules.has("mental"),
        "diagnosed_by": rules.has("spiritual_awareness"),
        "damage_kind": len(rules.wounds.kinds) > 1,
    }
    if entry is Remedy:
        is_used = {
            "check.dc": rules.checks.has_d20,
            "check.hits": not rules.checks.has_d20,
            "heals_kind": len(rules.wounds.kinds) > 1,
            "ward.advantage": rules.checks.has_advantage,
            "ward.save": bool(rules.sheet.saves),
        }
    return {name for name, used in is_used.items() if not used}


def stat_block(entry: Shelved, rules: RuleSet) -> StatBlock:
    if isinstance(entry, Power):
        return StatBlock(["power"], _power(entry))
    if isinstance(entry, Remedy):
        return StatBlock(["spell" if entry.has_ranks else "remedy"], _remedy(entry), summary=gist(entry, rules))
    unused, tags = unused_fields(type(entry), rules), [entry.kind, *entry.traits]
    if isinstance(entry, PoolAilment):
        changes = sorted(entry.changes, key=lambda change: change.start)
        return StatBlock(
            list(dict.fromkeys(tags)), _pool(entry, unused), [_change(change, entry) for change in changes]
        )
    if isinstance(entry, SimpleAilment):
        return StatBlock(list(dict.fromkeys(tags)), simple_words.facts(entry, rules) | _care(entry, unused))
    stages = [_stage(number, entry, rules) for number in range(1, len(entry.stages) + 1)]
    if entry.virulent:
        tags.append("virulent")
    return StatBlock(list(dict.fromkeys(tags)), _staged(entry, unused), stages)


def spread(entry: Shelved | None) -> str:
    return vectors.spread_in_words(entry.vectors, entry.spreads) if isinstance(entry, PoolAilment) else ""


def cut_short(entry: Shelved | None, round_length: int) -> str:
    """A warning if the maximum duration ends a case before it could go through its stages, whatever the dice."""
    if not isinstance(entry, StagedAilment) or not entry.max_duration:
        return ""
    left = durations.seconds_in(entry.max_duration, round_length)
    for number in range(1, len(entry.stages) + 1):
        lasts = entry.stage(number).duration
        needs = _shortest(lasts, round_length) if lasts else 0
        if left <= 0 or needs > left:
            when = f"before stage {number}" + (f" ({lasts}) is over" if left > 0 else "")
            return f"It lasts at most {entry.max_duration}, so a case that worsens stage by stage ends {when}."
        left -= needs
    return ""


def _shortest(length: str, round_length: int) -> int:
    parts = durations.parse(length).parts
    return sum(max(amount.least, 0) * durations.unit_seconds(unit, round_length) for amount, unit in parts)


def gist(entry: Shelved, rules: RuleSet) -> str:
    """The one line that a list shows."""
    if isinstance(entry, Remedy):
        return remedy_words.summary(entry, rules)
    if isinstance(entry, Power):
        return f"Treats {_spaced(entry.treats)}" + (f" in {entry.takes}" if entry.takes else " at once")
    if isinstance(entry, PoolAilment):
        ratings = sorted({phase.mortality for phase in entry.phases if phase.start <= entry.max_intervals})
        mortality = f"{ratings[0]}–{ratings[-1]}" if ratings[1:] else ratings[0]
        return f"Mortality {mortality}, Transmission {entry.transmission}, {entry.max_intervals:,} × {entry.interval}"
    if isinstance(entry, SimpleAilment):
        return ", ".join(filter(None, (f"{entry.save.title()} DC {entry.dc}", simple_words.failure(entry, rules))))
    stages = f"{entry.save.title()} DC {entry.dc}, {words.count(len(entry.stages), 'stage')}"
    return f"{stages}, virulent" if entry.virulent else stages


def _pool(ailment: PoolAilment, unused: set[str]) -> Facts:
    by = f" ({', '.join(ailment.vectors)})" if ailment.vectors else ""
    carriers = "; no spread between people" if ailment.carried_by is None else "; spreads between people"
    return {
        "Mortality": f"{ailment.mortality} against {ailment.resisted_by.title()}",
        "Transmission": f"{ailment.transmission}{by}{carriers}",
        "Onset": ailment.onset,
        "Interval": f"{ailment.interval}, at most {words.count(ailment.max_intervals, 'time')}",
        "Symptoms": ", ".join(ailment.symptoms),
        "Conditions": ", ".join(simple_words.conditions(ailment.conditions)),
        "Diagnosis": _diagnosis(ailment),
        "Cure": "curable" if ailment.curable else "none; it runs its course",
        "Treatment DC": None if "dc" in unused else ailment.target,
        "Treatment needs": _thing(ailment.needs),
        "Healing": _healing(ailment),
        "Immunity after": _immunity(ailment),
    }


def _staged(ailment: StagedAilment, unused: set[str]) -> Facts:
    return {
        "Save": f"{ailment.save.title()} DC {ailment.dc}",
        "Onset": ailment.onset,
        "Lasts at most": ailment.max_duration,
    } | _care(ailment, unused)


def _care(ailment: StagedAilment | SimpleAilment, unused: set[str]) -> Facts:
    return {
        "Healing": _healing(ailment),
        "Symptoms": ", ".join(ailment.symptoms),
        "Diagnosis": None if "difficulty" in unused else _diagnosis(ailment),
        "Deals": f"{ailment.damage_kind} damage" if ailment.damage_kind and "damage_kind" not in unused else None,
        "Treatment needs": _thing(ailment.needs),
    }


def _healing(ailment: Ailment) -> str:
    return "can't be healed while it lasts" if ailment.blocks_healing else ""


def _remedy(remedy: Remedy) -> Facts:
    return {
        "Check": remedy_words.check(remedy.check),
        "Serves": remedy_words.whom(remedy) or "one patient",
        "Taken": "by swallowing" if remedy.swallowed else None,
    } | _timing(remedy)


def _power(power: Power) -> Facts:
    return {
        "Treats": _spaced(power.treats),
        "Needs": listed(_thing(thing) for thing in power.equipment) or "nothing",
    } | _timing(power)


def _timing(means: Power | Remedy) -> Facts:
    return {
        "Takes": means.takes or "no time",
        "Cooldown": f"{means.cooldown} for each patient" if means.cooldown else "none",
    }


def _change(change: Change, ailment: PoolAilment) -> Step:
    ratings = {"Mortality": change.mortality, "Difficulty": change.difficulty}
    effects = [f"{name} {value}" for name, value in ratings.items() if value is not None]
    if change.conditions is not None:
        effects += simple_words.conditions(change.conditions) or ["no conditions"]
    symptoms = "" if change.symptoms is None else ", ".join(change.symptoms) or "no symptoms"
    note = "The ailment is over before this." if change.start > ailment.max_intervals else ""
    said = ", ".join(effects) or ("" if symptoms else "no change")
    return Step(f"From interval {change.start}", said, symptoms=symptoms, text=note)


def _stage(number: int, ailment: StagedAilment, rules: RuleSet) -> Step:
    own = ailment.stages[number - 1]
    effects = ", ".join(_effects(own, ailment, rules)) or ("" if own.symptoms or own.text else "no effect")
    return Step(f"Stage {number}", effects, ailment.stage(number).duration, ", ".join(own.symptoms or ()), own.text)


def _effects(stage: Stage, ailment: StagedAilment, rules: RuleSet) -> list[str]:
    return [
        *([f"as stage {stage.as_stage}"] if stage.as_stage else []),
        *([f"{_damage(stage, ailment)} damage"] if stage.damage else []),
        *(f"{dice} persistent {kind}" for kind, dice in stage.persistent.items()),
        *simple_words.conditions(stage.conditions, rules.conditions.have_values),
        *(["death"] if stage.kills else []),
    ]


def _damage(stage: Stage, ailment: StagedAilment) -> str:
    parts = stage.parts or {ailment.type_of(stage.damage_type): stage.damage or ""}
    return listed(f"{dice} {type}".strip() for type, dice in parts.items())


def _diagnosis(ailment: Ailment) -> str:
    skill = "" if ailment.diagnosed_by == "medicine" else f", by {_spaced(ailment.diagnosed_by).title()}"
    return f"Difficulty {ailment.difficulty}{skill}"


def _immunity(ailment: PoolAilment) -> str:
    if ailment.immunity:
        return ailment.immunity
    if ailment.kind not in DISEASES:
        return ""
    [(each, unit)] = durations.parse(ailment.interval).parts
    count = each.most * ailment.max_intervals
    if unit == "round":
        return words.count(count, unit)
    seconds = count * durations.unit_seconds(unit, 0)
    for larger in ("day", "hour"):
        size = durations.unit_seconds(larger, 0)
        if size > durations.unit_seconds(unit, 0) and seconds % size == 0:
            return words.count(seconds // size, larger)
    return words.count(count, unit)


def _thing(thing: str | None) -> str:
    return KITS.get(thing, thing) if thing else ""


def _spaced(name: str) -> str:
    return name.replace("_", " ")
