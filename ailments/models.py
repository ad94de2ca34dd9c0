"""A campaign's library. `rules.library.ailments` says what a definition holds."""

from django.conf import settings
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


class Creature(LibraryEntry):
    pass


class Injury(LibraryEntry):
    pass


class PreparedFight(LibraryEntry):
    pass


class PendingImport(models.Model):
    """What a GM has read on the Import page and not yet saved, with their corrections."""

    campaign = models.ForeignKey("campaigns.Campaign", models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    preview = models.TextField(help_text="JSON: the drafts, and the notes on their files.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_pending_import")]
