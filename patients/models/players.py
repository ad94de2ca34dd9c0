"""Players' links and requests. They name a character by number, since undo can remove one and bring them back."""

from django.db import models

from campaigns.models import Campaign

ENTRY = "entry"  # as a request's action: the player's own damage, healing or stock (K5)


class WorkingLinks(models.Manager["PlayerLink"]):
    """The links of a deleted campaign work again only if it is brought back."""

    def get_queryset(self) -> models.QuerySet["PlayerLink"]:
        return super().get_queryset().filter(campaign__deleted=None)


class PlayerLink(models.Model):
    """The token is made from `salt` and the server's secret key, so the database alone gives no way in."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="player_links")
    character = models.BigIntegerField()
    salt = models.CharField(max_length=64)
    digest = models.CharField(max_length=64, unique=True)
    opened = models.BooleanField(default=False)
    initiative = models.IntegerField(null=True, help_text="As the player sent it, until the GM uses it.")

    objects = WorkingLinks()


class PlayerRequest(models.Model):
    """What a player has asked of the GM (K4). It is no step to undo."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    asker = models.BigIntegerField()
    patient = models.BigIntegerField()
    action = models.CharField(max_length=40, help_text="Empty when they ask for a healer.")
    picks = models.JSONField(default=dict, help_text="A treatment's DC, rank and aim, or what an entry holds.")
    subject = models.BigIntegerField(help_text="The number of a power, or of an ailment known to them; else 0.")
    label = models.TextField(help_text="In the words that the player saw.")
    declined = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "asker", "patient", "action", "subject"], name="asked_once")
        ]

    def __str__(self) -> str:
        return self.label

    def worded(self, patient: str) -> str:
        """The label leaves out the patient's name, which may change."""
        if self.action == ENTRY:
            return self.label
        return f"{self.label} for {patient}"


class HeldView(models.Model):
    """What one player saw when the GM began to hold updates (K4)."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    character = models.BigIntegerField()
    view = models.TextField(help_text="JSON.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "character"], name="one_held_view_each")]
