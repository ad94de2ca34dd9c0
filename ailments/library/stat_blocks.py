"""A library entry in words, for the GM. A rule set's block leaves out what that rule set never uses."""

from dataclasses import dataclass, field

from django.utils.text import capfirst

from ailments.library.controls import controls_of
from ailments.library.layouts import CREATURE, is_used, layout_of, unplaced
from patients.wording import remedy_words, words
from patients.wording.forms import Facts, Step, presenter_of
from patients.wording.forms.base import conditions_in_words
from rules.library import Ailment, Power, Remedy, as_fields
from rules.library.catalogue import LibraryEntry
from rules.library.creatures import Creature
from rules.library.injuries import Injury
from rules.rule_set import RuleSet
from rules.values.fields import KITS, listed


@dataclass(frozen=True)
class StatBlock:
    tags: list[str]
    facts: Facts
    steps: list[Step] = field(default_factory=list)
    summary: str = ""

    @property
    def lines(self) -> list[tuple[str, object]]:
        return [(label, value) for label, value in self.facts.items() if value not in (None, "")]


def stat_block(entry: LibraryEntry, rules: RuleSet) -> StatBlock:
    match entry:
        case Remedy():
            block = _remedy(entry, rules)
        case Power():
            block = _power(entry)
        case Creature():
            block = _creature(entry, rules)
        case Injury():
            block = _injury(entry, rules)
        case _:
            block = _ailment(entry, rules)
    block.facts.update(_unplaced_facts(entry, rules))
    return block


def gist(entry: LibraryEntry, rules: RuleSet) -> str:
    """The one line that a list shows."""
    match entry:
        case Remedy():
            return remedy_words.summary(entry, rules)
        case Power():
            when = "at once"
            if entry.takes:
                when = f"in {entry.takes}"
            return f"Treats {entry.treats.replace('_', ' ')} {when}"
        case Creature():
            said = f"{entry.health} {rules.sheet.health_word}"
            if entry.venom:
                return f"{said}, carries {entry.venom}"
            return said
        case Injury():
            return ", ".join([entry.part.capitalize(), *entry.caused_by])
        case _:
            return presenter_of(entry).gist(rules)


def kind_of(entry: LibraryEntry) -> str:
    """The word by which a list of its shelf can be narrowed, or "" if they are all of one kind."""
    match entry:
        case Remedy():
            if entry.has_ranks:
                return "spell"
            return "remedy"
        case Injury():
            if entry.grave:
                return "grave"
            return "light"
        case Power() | Creature():
            return ""
        case _:
            return entry.kind


def _ailment(ailment: Ailment, rules: RuleSet) -> StatBlock:
    presenter = presenter_of(ailment)
    facts = presenter.facts(rules) | {"Mistaken for": ailment.mistaken_for}
    return StatBlock(presenter.tags(), facts, presenter.steps(rules))


def _remedy(remedy: Remedy, rules: RuleSet) -> StatBlock:
    facts: Facts = {
        "Check": remedy_words.check(remedy.check),
        "Serves": remedy_words.whom(remedy) or "one patient",
        "Taken": "by swallowing" if remedy.swallowed else "",
        **_timing(remedy),
    }
    recipe = remedy.recipe
    if recipe:
        facts["Ingredients"] = listed(f"{count} {stock}" for stock, count in recipe.needs.items()) or "none"
        brewing = [recipe.takes, remedy_words.check(recipe.check), f"makes {words.count(recipe.makes, 'dose')}"]
        facts["Brewing"] = ", ".join(filter(None, brewing))
    return StatBlock([kind_of(remedy)], facts, summary=gist(remedy, rules))


def _power(power: Power) -> StatBlock:
    facts: Facts = {
        "Treats": power.treats.replace("_", " "),
        "Needs": listed(KITS.get(thing, thing) for thing in power.equipment) or "nothing",
        **_timing(power),
    }
    return StatBlock(["power"], facts)


def _timing(treatment: Power | Remedy) -> Facts:
    cooldown = "none"
    if treatment.cooldown:
        cooldown = f"{treatment.cooldown} for each patient"
    return {"Takes": treatment.takes or "no time", "Cooldown": cooldown}


def _creature(creature: Creature, rules: RuleSet) -> StatBlock:
    fields = as_fields(creature)
    facts: Facts = {
        capfirst(rules.sheet.health_word): creature.health,
        "Initiative": words.signed(creature.initiative),
        "Saves": _saves_of(creature, rules),
    }
    for name in ("physical", "mental", "social", "resistances", "weaknesses", "immunities", "venom"):
        control = controls_of(CREATURE.schema)[name]
        if is_used(control, CREATURE, rules):
            facts[control.title()] = control.text_in(fields)
    return StatBlock(["creature"], facts)


def _saves_of(creature: Creature, rules: RuleSet) -> str:
    if rules.has("saves"):
        bonuses = creature.saves
    else:
        bonuses = {save: getattr(creature, save) for save in rules.sheet.saves}
    return ", ".join(f"{save.title()} {words.signed(bonus)}" for save, bonus in bonuses.items())


def _injury(injury: Injury, rules: RuleSet) -> StatBlock:
    facts: Facts = {"Caused by": listed(injury.caused_by, "or") or "any blow that no other injury fits"}
    if not injury.grave:
        facts["Effect"] = "it names a wound penalty, and goes with it"
        return StatBlock(["light injury", injury.part], facts)

    facts["Conditions"] = ", ".join(conditions_in_words(injury.conditions, rules.conditions.have_values))
    if injury.mends_in:
        facts["Mends"] = f"{injury.mends_in} after it is dressed"
    else:
        facts["Mends"] = "never by itself"
    if injury.difficulty:
        facts["Surgery"] = f"difficulty {injury.difficulty}"
    else:
        facts["Surgery"] = "can't help"
    facts["Festers with"] = injury.festers
    facts["Scar"] = injury.scar
    return StatBlock(["grave injury", injury.part], facts)


def _unplaced_facts(entry: LibraryEntry, rules: RuleSet) -> Facts:
    """A field that no layout has placed, and so nothing has worded, is shown under its own label."""
    layout = layout_of(entry)
    fields = as_fields(entry)
    facts: Facts = {}
    for path in unplaced(layout):
        control = controls_of(layout.schema)[path]
        if control.is_set_in(fields) and is_used(control, layout, rules):
            facts[control.title()] = control.words_in(fields)
    return facts
