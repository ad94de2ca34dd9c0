"""Finding entries in a library."""

from itertools import count

from django.db.models import Count
from django.http import Http404

from ailments.library.layouts import layouts_in
from campaigns.models import Campaign
from campaigns.rows import number_in
from patients.engine import library_rows
from patients.models import Case
from patients.wording.forms.layout import Layout
from rules.game import Game
from rules.library import Ailment, BaseAilment, Remedy
from rules.library.catalogue import Entries, LibraryEntry, by_key, entries_of, key_of
from rules.rule_sets import RULE_SETS
from rules.values.names import name_key

_ROOM_FOR_A_NAME = 100  # what is left of the longest name once " (copy 99)" is added


def of_game(game: Game) -> Entries:
    return entries_of(game.library, game.rules.starter.remedies)


def read(campaign: Campaign) -> Entries:
    return entries_of(library_rows.read(campaign.pk), RULE_SETS[campaign.rules].starter.remedies)


def find(held: Entries, number: int) -> LibraryEntry:
    if number not in held:
        raise Http404
    return held[number]


def number_of(held: Entries, entry: LibraryEntry) -> int:
    """The number of the entry that has this one's shelf and name."""
    key = key_of(entry)
    for number, other in held.items():
        if key_of(other) == key:
            return number
    raise Http404


def specifics_against(entry: LibraryEntry, held: Entries) -> list[Remedy]:
    """The remedies in use that cure this entry by name. Only an ailment has any."""
    if not isinstance(entry, BaseAilment):
        return []
    remedies = [other for other in held.values() if isinstance(other, Remedy)]
    return [remedy for remedy in remedies if entry.name in remedy.cures and not remedy.retired]


def plays_with_injuries(game: Game) -> bool:
    """Games with wound penalties always do, and the others once the GM turns grave injuries on."""
    return "wound_penalties" in game.rules.settings or game.settings.grave_injuries != "never"


def layouts_offered(game: Game) -> list[Layout]:
    """What the New button offers."""
    layouts = list(layouts_in(game.rules).values())
    if plays_with_injuries(game):
        return layouts
    return [layout for layout in layouts if layout.shelf != "injuries"]


def newer_starters(game: Game) -> list[Ailment]:
    """Starting ailments of a form that this library has none of, since the release that made it lacked that form."""
    forms = {ailment.form for ailment in game.library.ailments.values()}
    lacking = [starter for starter in game.rules.starter.ailments if starter.form not in forms]
    if not lacking:
        return []
    names = {name_key(ailment.name) for ailment in game.library.ailments.values()}
    return [starter for starter in lacking if name_key(starter.name) not in names]


def free_name(held: Entries, shelf: str, name: str) -> str:
    """The name itself if this shelf lacks it, and otherwise "Name (copy)", "Name (copy 2)" and so on."""
    taken = by_key(held.values())
    stem = name[:_ROOM_FOR_A_NAME]
    for number in count(1):
        if (shelf, name_key(name)) not in taken:
            break
        if number == 1:
            name = f"{stem} (copy)"
        else:
            name = f"{stem} (copy {number})"
    return name


def running_cases(campaign: Campaign) -> dict[int, int]:
    """How many living characters have each ailment, by its number."""
    cases = Case.objects.filter(ailment__campaign=campaign).exclude(character__status="dead")
    totals = cases.values_list("ailment").annotate(Count("pk"))
    return {number_in(ailment): total for ailment, total in totals}
