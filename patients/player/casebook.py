"""What one character has learned, by patient and by town: symptoms, diagnoses, clues, findings and what was tried."""

import zlib
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from campaigns.models import Campaign
from patients.engine import documents, records
from patients.player import lines
from patients.player.knowledge import Knowledge, history_of
from patients.player.treatment_lines import is_for_cases_by_name
from patients.wording import words
from patients.wording.findings import for_its_player
from rules.care.on_cases import CaseAction
from rules.events import Treated
from rules.state import Case, Character
from rules.values.fields import listed
from rules.values.names import name_key

RECORDS_READ = 200
MOST_TRIED = 6  # in one section
HEADINGS = ("Symptoms seen", "Diagnosis", "Clues", "Found out", "Tried")
SYMPTOMS, DIAGNOSIS, CLUES, FINDINGS, TRIED = HEADINGS


@dataclass(frozen=True, slots=True)
class Note:
    key: str
    heading: str
    text: str
    command: dict[str, Any] | None  # the one that tells it to the party; None if they can all see it


@dataclass(slots=True)
class Section:
    title: str
    notes: list[Note] = field(default_factory=list)

    def add(self, heading: str, text: str, command: dict[str, Any] | None = None) -> None:
        key = f"{zlib.crc32(repr((self.title, heading, text)).encode()):x}"
        if all(note.key != key for note in self.notes):
            self.notes.append(Note(key, heading, text, command))


def sections(campaign: Campaign, known: Knowledge) -> list[Section]:
    """Towns, then people, then whatever belongs to neither. Those with nothing in them are left out."""
    book = _Casebook(known)
    book.note_cases()
    book.note_clues()
    book.note_findings()
    book.note_what_was_tried(campaign)
    written = [section for section in book.in_order() if section.notes]
    for section in written:
        section.notes.sort(key=lambda note: HEADINGS.index(note.heading))
    return written


def note_with_key(campaign: Campaign, known: Knowledge, key: str) -> Note | None:
    for section in sections(campaign, known):
        for note in section.notes:
            if note.key == key:
                return note
    return None


def sharing_a_diagnosis(known: Knowledge, patient: Character, ailment: str) -> dict[str, Any]:
    return {"do": "share_diagnosis", "healer": known.me.name, "patient": patient.name, "ailment": ailment}


class _Casebook:
    def __init__(self, known: Knowledge) -> None:
        self.known = known
        self.game = known.game
        self.people = {number: Section(person.name) for number, person in known.people.items()}
        self.towns = {name_key(name): Section(name) for name in self.game.underway.shown_groups}
        self.elsewhere = Section("Elsewhere")
        self.members = {key: self.game.cast.group(town.title) for key, town in self.towns.items()}
        self.town_of: dict[int, Section] = {}
        for key, members in self.members.items():
            for member in members:
                self.town_of.setdefault(member.number, self.towns[key])

    def in_order(self) -> list[Section]:
        return [*self.towns.values(), *self.people.values(), self.elsewhere]

    def section_of(self, patient: int | None) -> Section:
        """Someone whom they can't see is only one of their town's people."""
        if patient is None:
            return self.elsewhere
        return self.people.get(patient) or self.town_of.get(patient) or self.elsewhere

    def note_cases(self) -> None:
        for person in self.known.people.values():
            self._note_a_person(self.people[person.number], person)
        for key, town in self.towns.items():
            self._note_a_town(town, self.members[key])

    def _note_a_person(self, section: Section, person: Character) -> None:
        # All in one list, since a list for each case would tell how many there are.
        symptoms = self._symptoms_seen([person], only_known=False)
        if symptoms:
            section.add(SYMPTOMS, symptoms)
        for case in history_of(person):
            name = self.known.case_names.get(case.number)
            if name and isinstance(case, Case):
                section.add(DIAGNOSIS, name, sharing_a_diagnosis(self.known, person, name))
            elif name:
                section.add(DIAGNOSIS, f"Had {name}", self._telling(f"{person.name} had {name}."))

    def _note_a_town(self, section: Section, members: list[Character]) -> None:
        """Of a town they see only numbers, so this is about those whom they have diagnosed."""
        symptoms = self._symptoms_seen(members, only_known=True)
        if symptoms:
            section.add(SYMPTOMS, symptoms, self._telling(f"Seen in {section.title}: {symptoms}."))
        diagnosed: dict[str, list[Character]] = {}
        for member in members:
            for ailment in filter(None, map(self.known.belief, member.cases)):
                diagnosed.setdefault(self.game.library.ailments[ailment].name, []).append(member)
        for name, patients in diagnosed.items():
            text = f"{name}, in {words.count(len(patients), 'person', 'people')}"
            section.add(DIAGNOSIS, text, sharing_a_diagnosis(self.known, patients[0], name))

    def _symptoms_seen(self, people: list[Character], only_known: bool) -> str:
        seen: set[str] = set()
        for person in people:
            for case in history_of(person):
                if self.known.knows(case) or not (only_known or case.hidden):
                    for _, symptoms in case.shown or ():
                        seen.update(symptoms)
        return listed(sorted(seen))

    def note_clues(self) -> None:
        me = self.known.me
        for place, clue in enumerate(me.known_clues, 1):
            section = self.towns.get(name_key(clue.group)) or self.section_of(clue.patient)
            section.add(CLUES, clue.text, {"do": "share_clue", "healer": me.name, "clue": place})

    def note_findings(self) -> None:
        me = self.known.me
        for place, finding in enumerate(me.findings, 1):
            section = self.elsewhere
            if finding.body and not finding.body.who.hidden:
                section = self.section_of(finding.body.who.number)
            command = {"do": "share_finding", "character": me.name, "finding": place}
            section.add(FINDINGS, for_its_player(finding), command)

    def note_what_was_tried(self, campaign: Campaign) -> None:
        """Their latest tries against ailments, and those made on them, in the words of their journal."""
        stored = records.about(campaign.pk, [self.known.me.number], campaign.head, kind=Treated.kind)
        for _, record in islice(stored, RECORDS_READ):
            for _, event in reversed(documents.events(record)):
                if not isinstance(event, Treated) or not self._is_against_ailments(event):
                    continue
                section = self.section_of(event.patients[0].number)
                if sum(note.heading == TRIED for note in section.notes) < MOST_TRIED:
                    text = lines.line(self.known, event)
                    section.add(TRIED, text, self._telling(text))

    def _is_against_ailments(self, event: Treated) -> bool:
        action = self.game.rules.actions[event.action]
        if action.diagnoses or not event.patients:
            return False
        return isinstance(action, CaseAction) or (action.is_held and is_for_cases_by_name(self.game, event.subject))

    def _telling(self, text: str) -> dict[str, Any]:
        return {"do": "share_finding", "character": self.known.me.name, "text": text}
