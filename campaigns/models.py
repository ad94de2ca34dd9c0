import secrets

from django.conf import settings as site
from django.db import models

from rules.rule_sets import RULE_SETS, USUAL


def secret_seed() -> str:
    return secrets.token_hex(16)


def rule_set_choices() -> list[tuple[str, str]]:
    return [(rules.name, rules.label) for rules in RULE_SETS.values()]


class NotDeleted(models.Manager["Campaign"]):
    def get_queryset(self) -> models.QuerySet["Campaign"]:
        return super().get_queryset().filter(deleted=None)


class Campaign(models.Model):
    name = models.CharField(max_length=200)
    rules = models.CharField(max_length=20, choices=rule_set_choices, default=USUAL.name)
    # Whoever knows the seed and the position knows every roll to come.
    seed = models.TextField(default=secret_seed)
    dice_position = models.BigIntegerField(default=0)
    settings = models.JSONField(default=dict, blank=True)
    underway = models.JSONField(default=dict, blank=True, help_text="The fight and the journey that are going on.")
    time = models.BigIntegerField(default=0, help_text="Seconds of game time since the campaign began.")
    next_number = models.BigIntegerField(default=1, help_text="The number that the next thing in the game gets.")
    revision = models.BigIntegerField(default=0, help_text="Rises with every change, undo included.")
    head = models.BigIntegerField(default=0, help_text="The journal position; undo moves it back.")
    size = models.BigIntegerField(default=0, help_text="About how many bytes its rows hold.")
    archived = models.BooleanField(default=False)
    held = models.BooleanField(default=False, help_text="Players' pages stand still while the GM narrates.")
    created = models.DateTimeField(auto_now_add=True)
    deleted = models.DateTimeField(null=True, blank=True, help_text="Its owner can bring it back for a while after.")

    # A deleted campaign is absent for all code but `campaigns.deleting` and the quotas.
    objects = NotDeleted()
    with_deleted = models.Manager["Campaign"]()

    def __str__(self) -> str:
        return self.name

    @property
    def health_word(self) -> str:
        return RULE_SETS[self.rules].sheet.health_word


class Member(models.Model):
    """One of a campaign's GMs."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(site.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    owner = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_membership_each")]

    def __str__(self) -> str:
        return f"{self.user} in {self.campaign}"


class SeenLink(models.Model):
    """A player's link that this GM was shown. They may have kept it, so it is replaced when they go."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="seen_links", db_index=False)
    digest = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "digest"], name="seen_once")]

    def __str__(self) -> str:
        return f"A link seen by {self.member}"


class Removal(models.Model):
    """The owner removed this GM, who is told so in place of “no such page”."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    user = models.ForeignKey(site.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=200, help_text="The campaign's, as they knew it.")

    def __str__(self) -> str:
        return f"{self.user} out of {self.name}"


class ApiToken(models.Model):
    user = models.ForeignKey(site.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class Invitation(models.Model):
    """A one-time link that makes an account or, if it names a campaign, a co-GM."""

    digest = models.CharField(max_length=64, unique=True)
    invited_by = models.ForeignKey(site.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="invitations")
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="invitations")
    used_by = models.ForeignKey(site.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    first = models.BooleanField(default=False, help_text="Good only while the server has no account.")
    created = models.DateTimeField(auto_now_add=True)
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation until {self.expires:%Y-%m-%d}"


class Strike(models.Model):
    """One wrong password or token. They are rows so that every worker counts the same ones."""

    key = models.CharField(max_length=64, db_index=True)
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Strike until {self.expires:%H:%M}"


class Job(models.Model):
    """A heavy request that waits for a worker process, or runs in one."""

    user = models.ForeignKey(site.AUTH_USER_MODEL, models.CASCADE, related_name="jobs")
    path = models.TextField()
    reads = models.BooleanField(help_text="It changes nothing.")
    done = models.FloatField(null=True, help_text="From 0 to 1, if the work can tell.")
    stopping = models.BooleanField(default=False)
    seen = models.DateTimeField(help_text="When its server last said that it goes on.")

    def __str__(self) -> str:
        return self.path
