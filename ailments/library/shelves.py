"""Finding entries in a library."""

from itertools import count

from django.db.models import Count
from django.http import Http404

from ailments.library.layouts import Layout, layout_of
from campaigns.models import Campaign
from campaigns.rows import number_in
from patients.engine import library_rows
from patients.models import Case
from patients.wording.stat_blocks import Shelved, gist
from rules.library import Ailment, BaseAilment, Library, PoolAilment, Remedy, SimpleAilment, StagedAilment
from rules.rule_set import RuleSet
from rules.rule_sets import RULE_SETS
from rules.values.fields import name_key

_ROOM_FOR_A_NAME = 105


Entries = dict[int, Shelved]


def entries(library: Library, rules: RuleSet) -> Entries:
    """Everything that its pages show, by number."""
    return {**library.ailments, **library.powers, **library.remedies_with(rules.starter.remedies)}


def read(campaign: Campaign) -> Entries:
    return entries(library_rows.read(campaign.pk), RULE_SETS[campaign.rules])


def of(held: Entries, layout: Layout) -> Entries:
    return {number: entry for number, entry in held.items() if layout_of(entry).shelf == layout.shelf}


def find(held: Entries, number: int | None) -> Shelved:
    if not (found := held.get(number or 0)):
        raise Http404
    return found


def search(held: Entries, query: str, rules: RuleSet) -> list[tuple[int, Shelved]]:
    """The entries that hold every word, by name."""
    wanted = name_key(query).split()
    found = [(number, entry) for number, entry in held.items() if not wanted or _holds(entry, wanted, rules)]
    return sorted(found, key=lambda pair: name_key(pair[1].name))


def newer_starters(held: Entries, rules: RuleSet) -> list[Ailment]:
    """Those of a form that this library has none of, since it was made by a release that lacked that form."""
    ailments = [entry for entry in held.values() if isinstance(entry, BaseAilment)]
    forms, names = {type(entry) for entry in ailments}, {name_key(entry.name) for entry in ailments}
    return [one for one in rules.starter.ailments if type(one) not in forms and name_key(one.name) not in names]


def free_name(shelf: Entries, name: str) -> str:
    taken = {name_key(entry.name) for entry in shelf.values()}
    if name_key(name) not in taken:
        return name
    names = (f"{name[:_ROOM_FOR_A_NAME]} (copy{f' {nth}' if nth > 1 else ''})" for nth in count(1))
    return next(name for name in names if name_key(name) not in taken)


def running_cases(campaign: Campaign) -> dict[int, int]:
    """How many living characters have each ailment, by its number."""
    cases = Case.objects.filter(ailment__campaign=campaign).exclude(character__status="dead")
    return {number_in(ailment): total for ailment, total in cases.values_list("ailment").annotate(Count("pk"))}


def _holds(entry: Shelved, wanted: list[str], rules: RuleSet) -> bool:
    words = [entry.name, entry.description, layout_of(entry).name]
    if isinstance(entry, Remedy | SimpleAilment):
        words.append(gist(entry, rules))
    if isinstance(entry, BaseAilment):
        words += [entry.kind, *entry.traits, *entry.symptoms]
    if isinstance(entry, PoolAilment):
        words += [*entry.vectors, *(word for phase in entry.phases for word in (*phase.symptoms, *phase.conditions))]
    if isinstance(entry, StagedAilment):
        words += [word for stage in entry.stages for word in (*(stage.symptoms or ()), *stage.conditions)]
        words += ["virulent"] if entry.virulent else []
    text = name_key(" ".join(words))
    return all(word in text for word in wanted)
