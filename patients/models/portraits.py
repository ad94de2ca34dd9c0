from django.db import models

from campaigns.models import Campaign


class Portrait(models.Model):
    """A character's picture. It names them by number and lies outside undo, so it is there when they come back."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    character = models.BigIntegerField()
    version = models.CharField(max_length=16, help_text="A digest of the picture, so that browsers may keep it.")
    picture = models.BinaryField(help_text="A small square WebP.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "character"], name="one_portrait_each")]
