"""The journal: what each command did, and how to take it back."""

from django.db import models

from campaigns.models import Campaign
from campaigns.rows import Numbered


class Entry(Numbered):
    """One command. Those numbered above the campaign's head are undone, and wait for redo."""

    continues = models.BooleanField(help_text="A later part of a long advance, undone with the one before it.")
    label = models.TextField()
    command = models.TextField(help_text="JSON, as it was sent.")
    began = models.BigIntegerField(help_text="Game time.")
    ended = models.BigIntegerField()
    halt = models.CharField(max_length=10)
    remaining = models.BigIntegerField()
    summary = models.TextField(help_text="JSON: a line to narrate for each character whom passing time changed.")
    preview = models.TextField(help_text="JSON: the first events. Records hold them all.")
    event_count = models.PositiveIntegerField()
    changes = models.BinaryField(help_text="Compressed JSON: each changed field, before and after.")

    def __str__(self) -> str:
        return self.label


class SeenCommand(models.Model):
    """The id that a sender gave a command which has run. It outlasts undo, so that a late repeat does nothing."""

    LONGEST_ID = 64

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    command_id = models.CharField(max_length=LONGEST_ID)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "command_id"], name="a_command_id_is_seen_once")]


class Record(models.Model):
    """The events of one entry that are about one character or, packed, about several (`engine/records.py`)."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="records")
    character = models.BigIntegerField(help_text="The character's row id; the campaign's own events have number 0.")
    events = models.TextField()
    packed = models.BinaryField(null=True, help_text="In place of `events`: compressed JSON, by character.")

    class Meta:
        indexes = [models.Index(fields=["character", "entry"], name="a_characters_history")]


class Waiting(models.Model):
    """A command that waits for real dice (D5). Nothing of it has happened yet."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    label = models.TextField()
    command = models.TextField(help_text="JSON, with the dice typed so far.")
    command_id = models.CharField(max_length=64)
    continues = models.BigIntegerField(null=True)
    revision = models.BigIntegerField(null=True, help_text="The campaign's, when these needs and events were found.")
    needs = models.TextField(help_text="JSON: the rolls that it asks for now.")
    events = models.TextField(help_text="JSON: the last events before those rolls.")


class Note(models.Model):
    """What the GM wrote in the journal, or the title with which a chapter starts. Undo leaves both alone."""

    LONGEST, LONGEST_TITLE, MOST = 10_000, 100, 10_000

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    after = models.BigIntegerField(help_text="The number of the entry that it follows.")
    starts_chapter = models.BooleanField(default=False)
    text = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["campaign", "after"], name="notes_in_order")]

    def __str__(self) -> str:
        return self.text


class Searchable(models.Model):
    """The words of one entry. They follow from the journal, so any may be deleted from the newest back."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="+")
    words = models.TextField()
