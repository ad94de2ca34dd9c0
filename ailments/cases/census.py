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
from rules.state import Character
from rules.values.fields import name_key

MOST_ASKED = 100

_STATE = Case(*(When(standing=word, then=place) for place, word in enumerate(("sick", "recovered", "well", "dead"))))
_HEALTH = 1.0 - 1.0 * (F("wound_damage") + F("ailment_damage")) / F("max_health")
# A crowd stands together, by number, so that "Villager 2" comes before "Villager 10".
_NAME = Case(When(crowd="", then="name_key"), default=Lower("crowd"))
SORTS = {"state": (_STATE, _HEALTH), "name": (_NAME,), "health": (_HEALTH,)}


@dataclass(slots=True)
class Group:
    name: str
    counts: Counter[str] = field(default_factory=Counter)
    is_crowd: bool = False

    @property
    def size(self) -> int:
        return self.counts.total()

    @property
    def standings(self) -> list[tuple[str, int, str]]:
        return [(word, self.counts[word], tone) for word, tone in TONES.items() if word != "cured" or self.counts[word]]


class Exposure(NamedTuple):
    """One ailment by one vector, for all who share it."""

    ailment: int
    vector: str
    group: str
    names: list[str]
    due: int


def groups(campaign: Campaign) -> dict[str, Group]:
    """By key, each spelt as its oldest member has it."""
    grouped = models.Character.objects.filter(campaign=campaign).exclude(group_keys="")
    counts = {"count": Count("id"), "cured": Count("id", filter=CURED), "first": Min("id")}
    kinds = list(grouped.values("group_keys", "crowd", "standing").annotate(**counts))
    details = dict(grouped.filter(id__in=[kind["first"] for kind in kinds]).values_list("id", "details"))
    found: dict[str, Group] = {}
    for kind in sorted(kinds, key=lambda kind: kind["first"]):
        for name in msgspec.json.decode(details.get(kind["first"], "{}")).get("groups", []):
            group = found.setdefault(name_key(name), Group(name))
            group.counts[kind["standing"]] += kind["count"] - kind["cured"]
            group.counts["cured"] += kind["cured"]
            group.is_crowd |= name_key(kind["crowd"]) == name_key(name)
    return found


def members(campaign: Campaign, group: str) -> QuerySet[models.Character]:
    return models.Character.objects.filter(campaign=campaign, group_keys__contains=f"\n{name_key(group)}\n")


def who_are(rows: QuerySet[models.Character], standing: str) -> QuerySet[models.Character]:
    return rows.filter(CURED) if standing == "cured" else rows.filter(standing=standing).exclude(CURED)


def sorted_ids(rows: QuerySet[models.Character], sort: str, descending: bool) -> QuerySet[models.Character, int]:
    keys = (*SORTS[sort], F("number"))
    return rows.order_by(*(key.desc() if descending else key.asc() for key in keys)).values_list("id", flat=True)


def load(ids: list[int]) -> list[Character]:
    found = character_rows.with_ids(ids)
    places = {number_in(one): place for place, one in enumerate(ids)}
    return sorted(found, key=lambda character: places[character.number])


def some_sick(campaign: Campaign, group: str) -> list[Character]:
    """The sickest members, and someone for each ailment that the group has."""
    sick = members(campaign, group).filter(standing="sick")
    each = models.Case.objects.filter(character__in=sick).values("ailment").annotate(first=Min("character_id"))
    sickest = sorted_ids(sick, "health", descending=False)[:MOST_ASKED]
    return load(list(dict.fromkeys([*sickest, *each.values_list("first", flat=True)[:MOST_ASKED]])))


def ailments(rows: QuerySet[models.Character]) -> list[tuple[str, int]]:
    """What these characters have, the commonest first."""
    running = models.Case.objects.filter(character__in=rows).values_list("ailment__name").annotate(count=Count("id"))
    return list(running.order_by("-count", "ailment__name"))


def exposures(campaign: Campaign, group: str = "") -> list[Exposure]:
    """Those of a group's members, wherever they came from, or else all, apart for each group that they came from."""
    among = members(campaign, group) if group else models.Character.objects.filter(campaign=campaign)
    rows = models.Exposure.objects.filter(character__in=among).order_by("character_id")
    shared: dict[tuple[int, str, str], list[tuple[str, int]]] = defaultdict(list)
    for ailment, vector, details, name, due in rows.values_list(
        "ailment", "vector", "details", "character__name", "due"
    ):
        shared[number_in(ailment), vector, group or msgspec.json.decode(details)["group"]].append((name, due))
    return [
        Exposure(*what, [name for name, _ in held], min(due for _, due in held))
        for what, held in sorted(shared.items())
    ]
