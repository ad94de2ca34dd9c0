from django.apps import AppConfig
from django.core.checks import register
from django.core.signals import request_finished
from django.db.models.signals import post_save

from campaigns import checkpoints, checks, heavy


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        register(checks.check_hosting, checks.TAG)
        request_finished.connect(checkpoints.after_a_request)
        post_save.connect(heavy.note_a_write)
