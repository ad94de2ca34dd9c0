"""The rows behind `rules.state`. Only the engine writes them.

What is searched or constrained has a column, and `details` holds the other fields of the same class as JSON.
"""

from django.db import models
from django.db.models import F, Q

from campaigns.rows import Numbered


class Character(Numbered):
    class Standing(models.TextChoices):
        WELL = "well"
        SICK = "sick"
        RECOVERED = "recovered"
        DEAD = "dead"

    name = models.TextField()
    npc = models.BooleanField()
    crowd = models.TextField()
    status = models.CharField(max_length=10)
    max_health = models.PositiveIntegerField()
    wound_damage = models.PositiveIntegerField()
    ailment_damage = models.PositiveIntegerField()
    details = models.TextField()

    # These follow from the rest, and let a command leave most of a crowd unloaded.
    name_key = models.TextField()
    group_keys = models.TextField(help_text="Each group's key between line feeds.")
    at_hand = models.BooleanField(help_text="Loaded for every command.")
    next_due = models.BigIntegerField(null=True)
    standing = models.CharField(max_length=10, choices=Standing.choices)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "name_key"], name="one_character_a_name"),
            models.CheckConstraint(
                condition=Q(max_health__gte=F("wound_damage") + F("ailment_damage")), name="health_stops_at_0"
            ),
            models.CheckConstraint(condition=Q(status__in=["alive", "dying", "stable", "dead"]), name="known_status"),
        ]
        indexes = [
            models.Index(fields=["campaign", "at_hand", "next_due"], name="characters_due"),
            models.Index(fields=["campaign", "crowd", "standing", "next_due"], name="crowd_counts"),
        ]

    def __str__(self) -> str:
        return self.name


class Case(models.Model):
    """An active ailment."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="cases", db_index=False)
    ailment = models.ForeignKey("ailments.Ailment", models.CASCADE, related_name="cases")
    number = models.BigIntegerField()
    due = models.BigIntegerField(null=True)
    intervals = models.PositiveIntegerField()
    stage = models.PositiveIntegerField()
    details = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "ailment"], name="one_case_an_ailment")]


class Cooldown(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, related_name="cooldowns")
    action = models.CharField(max_length=40)
    healer = models.BigIntegerField(help_text="A character's number. The cooldown outlasts their removal.")
    until = models.BigIntegerField(null=True)
    details = models.TextField()


class Treatment(models.Model):
    """A running treatment, held by its healer."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="treatment")
    action = models.CharField(max_length=40)
    started = models.BigIntegerField()
    ends = models.BigIntegerField()
    details = models.TextField()

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(ends__gt=F("started")), name="a_treatment_takes_time")]


class Exposure(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, related_name="exposures")
    ailment = models.ForeignKey("ailments.Ailment", models.CASCADE, related_name="exposures")
    vector = models.TextField()
    due = models.BigIntegerField()
    details = models.TextField()
