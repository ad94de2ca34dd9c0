"""A case's course so far, picked out of its patient's records."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import msgspec

from campaigns.models import Campaign
from patients.engine import records
from patients.journal import reading
from rules.state import Case, Character, PastCase

MOST_RECORDS = 300
MOST_CANDIDATES = 600
MOST_LINES = 60


def course(
    campaign: Campaign, patient: Character, case: Case | PastCase, ailment: str
) -> tuple[tuple[reading.Line, ...], bool]:
    """Its latest lines, newest first, and whether they reach back to its start."""
    found = list(islice(_candidates(campaign, patient, case), MOST_CANDIDATES))
    names = {ailment}
    for _, _, fields in found:
        if _names_the_case(fields, case.number):
            names.add(_name_then(fields))
    events = [event for event in found if _names_the_case(event[2], case.number) or _is_about(event, names)]
    del events[MOST_LINES:]
    return reading.lines_of(events), bool(events) and events[-1][1] == "case_began"


def _candidates(campaign: Campaign, patient: Character, case: Case | PastCase) -> Iterator[list[Any]]:
    """Newest first: the case's own events, and those of its time that name only an ailment."""
    running = isinstance(case, Case)
    ended = None
    if isinstance(case, PastCase):
        ended = case.ended
    for _, text in islice(records.about(campaign.pk, [patient.number], campaign.head, began_by=ended), MOST_RECORDS):
        for event in reversed(msgspec.json.decode(text)):
            _, kind, fields = event
            if _names_the_case(fields, case.number):
                # Whatever only names the ailment after this case's end is about another bout.
                running = running or not (kind == "case_corrected" and fields["notes"])
                yield event
                if kind == "case_began":
                    return
            elif running and (kind == "corrected" or _is_for(fields, patient.number)):
                yield event


def _names_the_case(fields: dict[str, Any], number: int) -> bool:
    case = fields.get("case")
    if isinstance(case, dict):  # some events hold its tag, and others only its number
        case = case["number"]
    return number == case or number in fields.get("cases", ())


def _name_then(fields: dict[str, Any]) -> str:
    """What one of a case's events calls its ailment, which may have been renamed since."""
    case = fields.get("case")
    if isinstance(case, dict):
        return str(case["name"])
    return str(fields.get("subject", ""))


def _is_for(fields: dict[str, Any], patient: int) -> bool:
    return bool(fields.get("subject")) and any(tag["number"] == patient for tag in fields["patients"])


def _is_about(event: list[Any], names: set[str]) -> bool:
    _, _, fields = event
    return fields.get("subject") in names
