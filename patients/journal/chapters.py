"""The journal's chapters. Each runs from its title to the next, and whatever comes before any title is the first."""

from typing import NamedTuple

from django.db.models import QuerySet

from campaigns.models import Campaign
from campaigns.rows import row_id
from patients.models import Entry, Note


class Chapter(NamedTuple):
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
        return f"{self.plain_title}: {self.start.text}" if self.start and self.start.text else self.plain_title

    def holds(self, note: Note) -> bool:
        has_begun = not self.start or place(self.start) < place(note)
        return has_begun and (not self.end or place(note) < place(self.end))


def place(note: Note) -> tuple[int, int]:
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
    starts: list[Note | None] = list(notes_of(campaign).filter(starts_chapter=True))
    if not (starts and starts[0] and starts[0].after == 0):
        starts.insert(0, None)
    return [
        Chapter(
            number, start.after + 1 if start else 1, min(end.after, campaign.head) if end else campaign.head, start, end
        )
        for number, (start, end) in enumerate(zip(starts, [*starts[1:], None], strict=True), 1)
    ]
