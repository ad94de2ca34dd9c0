"""Groups, their members and their exposures, counted and sorted by the database so that no crowd is loaded whole."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec
from django.db.models import Case, Count, F, Min, QuerySet, When
from django.db.models.functions import Lower

from campaigns.models import Campaign
from campaigns.rows import number_in
from patients import models
from patients.engine import character_rows
from patients.table.rows import CURED, TONES
from rules.state import Character, Mistake
from rules.values.names import name_key

MOST_ASKED = 100

_BY_STATE = Case(
    When(standing="sick", then=0),
    When(standing="recovered", then=1),
    When(standing="well", then=2),
    When(standing="dead", then=3),
)
_BY_HEALTH = 1.0 - 1.0 * (F("wound_damage") + F("ailment_damage")) / F("max_health")
# A crowd stands together, by number, so that "Villager 2" comes before "Villager 10".
_BY_NAME = Case(When(crowd="", then="name_key"), default=Lower("crowd"))
SORTS = {"state": (_BY_STATE, _BY_HEALTH), "name": (_BY_NAME,), "health": (_BY_HEALTH,)}


@dataclass(slots=True)
class Group:
    name: str
    counts: Counter[str] = field(default_factory=Counter)  # by standing
    is_crowd: bool = False

    @property
    def size(self) -> int:
        return self.counts.total()

    @property
    def standings(self) -> list[tuple[str, int, str]]:
        """Each with its count and its chip's tone. The cured are left out until there are some."""
        return [(word, self.counts[word], tone) for word, tone in TONES.items() if word != "cured" or self.counts[word]]


class Exposure(NamedTuple):
    """One ailment by one vector, for all who share it."""

    ailment: int
    vector: str
    group: str
    names: list[str]
    due: int


class _WhoKnows(msgspec.Struct):
    """The few fields of a stored case that say who knows it."""

    diagnosed_by: list[int] = []
    told: list[int] = []
    mistakes: list[Mistake] = []
    revealed: bool = False
    hidden: bool = False


@dataclass(slots=True)
class Beliefs:
    """What characters take a group's running cases of one ailment to be. They go by their numbers."""

    diagnosers: set[int] = field(default_factory=set)
    right: Counter[int] = field(default_factory=Counter)  # how many cases each knows
    wrong: dict[int, Counter[int]] = field(default_factory=dict)  # and how many they take for each false ailment
    _open: int = 0  # cases that are neither hidden nor revealed
    _known_of_those: Counter[int] = field(default_factory=Counter)

    def count(self, case: _WhoKnows) -> None:
        knowers = {*case.diagnosed_by, *case.told}
        is_open = not (case.hidden or case.revealed)
        self._open += is_open
        if knowers:
            self.diagnosers.update(case.diagnosed_by)
            self.right.update(knowers)
            if is_open:
                self._known_of_those.update(knowers)
        for mistake in case.mistakes:
            self.wrong.setdefault(mistake.who, Counter())[mistake.ailment] += 1

    def unknown_to(self, character: int) -> int:
        """How many more they would know, if they knew it in the whole group."""
        return self._open - self._known_of_those[character]


def groups(campaign: Campaign) -> dict[str, Group]:
    """By key, each spelt as its oldest member has it."""
    grouped = models.Character.objects.filter(campaign=campaign).exclude(group_keys="")
    # A row for each set of characters who are alike in their groups, crowd and standing.
    alike = grouped.values("group_keys", "crowd", "standing")
    tallies = list(alike.annotate(count=Count("id"), cured=Count("id", filter=CURED), first=Min("id")))
    details = dict(grouped.filter(id__in=[tally["first"] for tally in tallies]).values_list("id", "details"))
    found: dict[str, Group] = {}
    for tally in sorted(tallies, key=lambda tally: tally["first"]):
        first_member = msgspec.json.decode(details.get(tally["first"], "{}"))
        for name in first_member.get("groups", []):
            group = found.setdefault(name_key(name), Group(name))
            group.counts[tally["standing"]] += tally["count"] - tally["cured"]
            group.counts["cured"] += tally["cured"]
            group.is_crowd |= name_key(tally["crowd"]) == name_key(name)
    return found


def members(campaign: Campaign, group: str) -> QuerySet[models.Character]:
    return models.Character.objects.filter(campaign=campaign, group_keys__contains=f"\n{name_key(group)}\n")


def who_are(rows: QuerySet[models.Character], standing: str) -> QuerySet[models.Character]:
    if standing == "cured":
        return rows.filter(CURED)
    return rows.filter(standing=standing).exclude(CURED)


def sorted_ids(rows: QuerySet[models.Character], sort: str, descending: bool) -> QuerySet[models.Character, int]:
    ordered = rows.order_by(*(key.asc() for key in (*SORTS[sort], F("number"))))
    if descending:
        ordered = ordered.reverse()
    return ordered.values_list("id", flat=True)


def load(ids: list[int]) -> list[Character]:
    """In the order of the ids."""
    places = {number_in(row_id): place for place, row_id in enumerate(ids)}
    return sorted(character_rows.with_ids(ids), key=lambda character: places[character.number])


def some_sick(campaign: Campaign, group: str) -> list[Character]:
    """The sickest members, and someone for each ailment that the group has."""
    sick = members(campaign, group).filter(standing="sick")
    sickest = sorted_ids(sick, "health", descending=False)[:MOST_ASKED]
    by_ailment = models.Case.objects.filter(character__in=sick).values("ailment").annotate(first=Min("character_id"))
    examples = by_ailment.values_list("first", flat=True)[:MOST_ASKED]
    return load(list(dict.fromkeys([*sickest, *examples])))


def a_villager(campaign: Campaign) -> Character | None:
    """A member of the campaign's newest crowd, if it has one."""
    newest = models.Character.objects.filter(campaign=campaign).exclude(crowd="").order_by("-number")
    for villager in load(list(newest.values_list("id", flat=True)[:1])):
        return villager
    return None


def ailments(rows: QuerySet[models.Character]) -> list[tuple[str, int]]:
    """What these characters have, the commonest first."""
    running = models.Case.objects.filter(character__in=rows).values_list("ailment__name").annotate(count=Count("id"))
    return list(running.order_by("-count", "ailment__name"))


def beliefs(rows: QuerySet[models.Character]) -> dict[int, Beliefs]:
    """About each ailment that these characters have, by its number."""
    found: dict[int, Beliefs] = defaultdict(Beliefs)
    decoder = msgspec.json.Decoder(_WhoKnows)
    for ailment_id, details in models.Case.objects.filter(character__in=rows).values_list("ailment", "details"):
        found[number_in(ailment_id)].count(decoder.decode(details))
    return dict(sorted(found.items()))


def exposures(campaign: Campaign, group: str = "") -> list[Exposure]:
    """Those of a group's members, wherever they came from. With no group, all, apart for each that they came from."""
    among = models.Character.objects.filter(campaign=campaign)
    if group:
        among = members(campaign, group)
    rows = models.Exposure.objects.filter(character__in=among).order_by("character_id")
    columns = ("ailment", "vector", "details", "character__name", "due")
    names: dict[tuple[int, str, str], list[str]] = defaultdict(list)
    soonest: dict[tuple[int, str, str], int] = {}
    for ailment_id, vector, details, name, due in rows.values_list(*columns):
        shared = (number_in(ailment_id), vector, group or msgspec.json.decode(details).get("group", ""))
        names[shared].append(name)
        soonest[shared] = min(due, soonest.get(shared, due))
    return [Exposure(*shared, names[shared], soonest[shared]) for shared in sorted(names)]
