"""The journal's chapters. Each runs from its title to the next, and whatever comes before any title is the first."""

from itertools import pairwise
from typing import NamedTuple

from django.db.models import QuerySet

from campaigns.models import Campaign
from campaigns.rows import row_id
from patients.models import Entry, Note


class Chapter(NamedTuple):
    """`start` is its own title, and `end` the next chapter's."""

    number: int
    first: int  # the numbers of its entries
    last: int
    start: Note | None
    end: Note | None

    @property
    def plain_title(self) -> str:
        return f"Chapter {self.number}"

    @property
    def title(self) -> str:
        if self.start and self.start.text:
            return f"{self.plain_title}: {self.start.text}"
        return self.plain_title

    def holds(self, note: Note) -> bool:
        if self.start and place(note) <= place(self.start):
            return False
        return not self.end or place(note) < place(self.end)


def place(note: Note) -> tuple[int, int]:
    """For sorting: notes after the same entry stand in the order in which they were written."""
    return note.after, note.pk


def notes_of(campaign: Campaign) -> QuerySet[Note]:
    return Note.objects.filter(campaign=campaign).order_by("after", "pk")


def times_of(campaign: Campaign, notes: list[Note]) -> dict[int, int]:
    """Each note's game time, by its key: that at which the entry before it ended."""
    numbers = {note.pk: min(note.after, campaign.head) for note in notes}
    entries = Entry.objects.filter(id__in={row_id(campaign.pk, number) for number in numbers.values()})
    ended = dict(entries.values_list("number", "ended"))
    return {key: ended.get(number, 0) for key, number in numbers.items()}


def chapters_of(campaign: Campaign) -> list[Chapter]:
    titles = list(notes_of(campaign).filter(starts_chapter=True))
    starts: list[Note | None] = [*titles]
    if not titles or titles[0].after > 0:
        starts.insert(0, None)  # the first chapter has no title

    chapters = []
    for number, (start, end) in enumerate(pairwise([*starts, None]), 1):
        first = start.after + 1 if start else 1
        last = min(end.after, campaign.head) if end else campaign.head
        chapters.append(Chapter(number, first, last, start, end))
    return chapters
