"""Runs the upgrade on an export of an earlier release, so that the rest of a restore sees only today's shapes."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

import msgspec

from patients.transfer import parts
from patients.transfer.export_file import ExportFile
from patients.transfer.layout import VERSION
from patients.transfer.parts import Part
from patients.transfer.strict import Damage, need, within
from patients.upgrades.campaign import Document, Shelves, Upgrade
from rules.rule_sets import RULE_SETS
from rules.values import effort


def upgraded(old: ExportFile, scratch: IO[bytes]) -> ExportFile:
    """The new parts are written at the end of `scratch`."""

    def written(value: Any) -> Part:
        start = scratch.seek(0, io.SEEK_END)
        return Part(scratch, start, scratch.write(msgspec.json.encode(value)))

    with _unchecked("campaign"):
        about = _decoded(old.campaign)
        need(about["rules"] in RULE_SETS, f"There is no rule set called {about['rules'][:60]!r}")
    with _unchecked("characters, library or undo data"):
        characters = [_decoded(part) for part in old.characters]
        library = msgspec.json.decode(old.library.read(), type=Shelves)
        upgrade = Upgrade(characters, library, (_decoded(part)["changes"] for part in old.journal))
        library, about["next_number"] = upgrade.library(RULE_SETS[about["rules"]], about["next_number"])
        about["underway"] = upgrade.underway(about.get("underway", {}))
        character_parts = [written(upgrade.character(character)) for character in characters]
    journal = []
    for place, part in enumerate(old.journal, 1):
        with _unchecked(f"journal, entry {place}"):
            journal.append(written(_step(upgrade, _decoded(part))))
    return ExportFile(VERSION, written(about), written(library), character_parts, journal, old.notes, old.portraits)


def _step(upgrade: Upgrade, step: Document) -> Document:
    return step | {
        "command": upgrade.respelt(step["command"]),
        "summary": upgrade.summary(step["summary"]),
        "events": [upgrade.event(event["kind"], event) for event in step["events"]],
        "changes": upgrade.undo_step(step["changes"]),
    }


def _decoded(part: Part) -> Document:
    effort.spend(part.size // parts.BYTES_A_STEP)
    return msgspec.json.decode(part.read(), type=Document)


@contextmanager
def _unchecked(place: str) -> Iterator[None]:
    """The upgrade comes before any check of shapes, so a wrong one shows as an error in it."""
    with within(place):
        try:
            yield
        except (LookupError, TypeError, AttributeError, ValueError, RecursionError):
            raise Damage("It does not have the shape that its version gives it.") from None
