"""A campaign's library. `rules.library.ailments` says what a definition holds."""

from django.db import models

from campaigns.rows import Numbered


class LibraryEntry(Numbered):
    name = models.TextField()
    definition = models.TextField(help_text="JSON, with the fields of add_ailment or add_power.")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class Ailment(LibraryEntry):
    pass


class Power(LibraryEntry):
    pass


class Remedy(LibraryEntry):
    pass


class Scheduled(LibraryEntry):
    """Prepared for a later time. It is kept, undone and exported as the entries are."""
