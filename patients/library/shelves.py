"""Finding entries in a library."""

from itertools import count
from typing import Any

from django.db.models import Count
from django.http import Http404

from campaigns.models import Campaign
from campaigns.rows import number_in
from patients.library.layouts import Layout, layout_of
from patients.models import Case
from rules.library import Ailment, Library, PoolAilment, Power, StagedAilment
from rules.values.fields import name_key

_ROOM_FOR_A_NAME = 105


def of(library: Library, layout: Layout) -> dict[int, Any]:
    return library.powers if layout.schema is Power else library.ailments


def find(library: Library, number: int | None) -> Ailment | Power:
    if not (found := (library.ailments | library.powers).get(number or 0)):
        raise Http404
    return found


def search(library: Library, query: str) -> list[tuple[int, Ailment | Power]]:
    """The entries that hold every word, by name."""
    wanted = name_key(query).split()
    entries = (library.ailments | library.powers).items()
    found = [(number, entry) for number, entry in entries if not wanted or _holds(entry, wanted)]
    return sorted(found, key=lambda pair: name_key(pair[1].name))


def free_name(shelf: dict[int, Ailment | Power], name: str) -> str:
    taken = {name_key(entry.name) for entry in shelf.values()}
    if name_key(name) not in taken:
        return name
    names = (f"{name[:_ROOM_FOR_A_NAME]} (copy{f' {nth}' if nth > 1 else ''})" for nth in count(1))
    return next(name for name in names if name_key(name) not in taken)


def running_cases(campaign: Campaign) -> dict[int, int]:
    """How many living characters have each ailment, by its number."""
    cases = Case.objects.filter(ailment__campaign=campaign).exclude(character__status="dead")
    return {number_in(ailment): total for ailment, total in cases.values_list("ailment").annotate(Count("pk"))}


def _holds(entry: Ailment | Power, wanted: list[str]) -> bool:
    words = [entry.name, entry.description, layout_of(entry).name]
    if not isinstance(entry, Power):
        words += [entry.kind, *entry.traits, *entry.symptoms]
    if isinstance(entry, PoolAilment):
        words += [*entry.vectors, *(word for phase in entry.phases for word in (*phase.symptoms, *phase.conditions))]
    if isinstance(entry, StagedAilment):
        words += [word for stage in entry.stages for word in (*(stage.symptoms or ()), *stage.conditions)]
        words += ["virulent"] if entry.virulent else []
    text = name_key(" ".join(words))
    return all(word in text for word in wanted)
