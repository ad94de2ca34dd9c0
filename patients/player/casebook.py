"""What one character has learned, by patient and by town: symptoms, diagnoses, clues, findings and what was tried."""

import zlib
from collections import Counter
from dataclasses import dataclass, field, replace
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
from rules.cases import clues
from rules.events import Treated
from rules.findings import Finding
from rules.state import Case, Character, KnownClue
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
    is_told: bool


@dataclass(slots=True)
class Section:
    title: str
    notes: list[Note] = field(default_factory=list)

    def add(self, heading: str, text: str, command: dict[str, Any] | None = None, is_told: bool = False) -> None:
        key = f"{zlib.crc32(repr((self.title, heading, text)).encode()):x}"
        if all(note.key != key for note in self.notes):
            self.notes.append(Note(key, heading, text, command, is_told))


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
        symptoms = self._symptoms_seen([person])
        if symptoms:
            section.add(SYMPTOMS, symptoms)
        for case in history_of(person):
            name = self.known.case_names.get(case.number)
            if name and isinstance(case, Case):
                section.add(DIAGNOSIS, name, sharing_a_diagnosis(self.known, person, name), self._all_have_a_name(case))
            elif name:
                self._add_as_words(section, DIAGNOSIS, f"{person.name} had {name}.")

    def _note_a_town(self, section: Section, members: list[Character]) -> None:
        symptoms = self._symptoms_seen(members)
        if symptoms:
            section.add(SYMPTOMS, symptoms)
        # Each by the name that they gave it.
        running: dict[str, list[tuple[Character, Case]]] = {}
        over: Counter[str] = Counter()
        for member in members:
            for case in history_of(member):
                ailment = self.game.library.ailments.get(self.known.belief(case) or 0)
                if ailment and isinstance(case, Case):
                    running.setdefault(ailment.name, []).append((member, case))
                elif ailment:
                    over[ailment.name] += 1
        for name, cases in running.items():
            patient, case = cases[0]
            text = f"{name}, in {words.count(len(cases), 'person', 'people')}"
            section.add(DIAGNOSIS, text, sharing_a_diagnosis(self.known, patient, name), self._all_have_a_name(case))
        for name, count in over.items():
            text = f"{words.count(count, 'person', 'people')} from {section.title} had {name}."
            self._add_as_words(section, DIAGNOSIS, text)

    def _all_have_a_name(self, case: Case) -> bool:
        """Whether it is the same name would give a mistake away."""
        return all(case.believed_by(hero.number) for hero in self.known.party)

    def _symptoms_seen(self, people: list[Character]) -> str:
        seen: set[str] = set()
        for person in people:
            for case in history_of(person):
                if self.known.knows(case) or not case.hidden:
                    for _, symptoms in case.shown or ():
                        seen.update(symptoms)
        return listed(sorted(seen))

    def note_clues(self) -> None:
        me = self.known.me
        for place, clue in enumerate(me.known_clues, 1):
            is_told = all(clues.has(hero, clue.text) for hero in self.known.party)
            command = {"do": "share_clue", "healer": me.name, "clue": place}
            self._section_of_a_clue(clue).add(CLUES, clue.text, command, is_told)

    def _section_of_a_clue(self, clue: KnownClue) -> Section:
        """One from Lore or the GM goes with the town, if there is just one. Its ailment is a secret, so can't say."""
        if clue.patient is None and len(self.towns) == 1:
            [town] = self.towns.values()
            return town
        return self.towns.get(name_key(clue.group)) or self.section_of(clue.patient)

    def note_findings(self) -> None:
        me = self.known.me
        for place, finding in enumerate(me.findings, 1):
            section = self.elsewhere
            if finding.body and not finding.body.who.hidden:
                section = self.section_of(finding.body.who.number)
            command = {"do": "share_finding", "character": me.name, "finding": place}
            section.add(FINDINGS, for_its_player(finding), command, self._others_have(replace(finding, withheld=[])))

    def note_what_was_tried(self, campaign: Campaign) -> None:
        """Their latest tries against ailments, and those made on them, in the words of their journal."""
        stored = records.about(campaign.pk, [self.known.me.number], campaign.head, kind=Treated.kind)
        for _, record in islice(stored, RECORDS_READ):
            for _, event in reversed(documents.events(record)):
                if not isinstance(event, Treated) or not self._is_against_ailments(event):
                    continue
                section = self.section_of(event.patients[0].number)
                if sum(note.heading == TRIED for note in section.notes) < MOST_TRIED:
                    self._add_as_words(section, TRIED, lines.line(self.known, event))

    def _is_against_ailments(self, event: Treated) -> bool:
        action = self.game.rules.actions[event.action]
        if action.diagnoses or not event.patients:
            return False
        return isinstance(action, CaseAction) or (action.is_held and is_for_cases_by_name(self.game, event.subject))

    def _add_as_words(self, section: Section, heading: str, text: str) -> None:
        """A note that the party is told just as it reads."""
        command = {"do": "share_finding", "character": self.known.me.name, "text": text}
        section.add(heading, text, command, self._others_have(Finding(text=text)))

    def _others_have(self, finding: Finding) -> bool:
        return all(finding in hero.findings for hero in self.known.party if hero is not self.known.me)
