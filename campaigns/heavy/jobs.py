"""The heavy requests that are waiting or running. They are rows, so that every server process counts the same ones."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaigns.models import Job, Member

MOST_READS = 100
SILENCE = timedelta(seconds=20)  # after which a job's server is taken to have died


class HandOver(HttpResponse):
    """Our server sends none of it, and answers with what a worker makes of the same request."""

    def __init__(self, job: Job) -> None:
        super().__init__(status=202)
        self.job = job


def running() -> QuerySet[Job]:
    return Job.objects.filter(seen__gt=timezone.now() - SILENCE)


def of(user_id: int) -> QuerySet[Job]:
    return running().filter(user_id=user_id)


def account_for(request: HttpRequest) -> int | None:
    """A player's work counts for the campaign's owner."""
    holder = getattr(request, "auth", None) or request.user
    if isinstance(holder, User):
        return holder.pk
    campaign_id = None
    if request.resolver_match:
        campaign_id = request.resolver_match.kwargs.get("campaign_id")
    return Member.objects.filter(campaign_id=campaign_id or 0, owner=True).values_list("user_id", flat=True).first()


@transaction.atomic
def begin(user_id: int, path: str, *, reads: bool) -> Job | None:
    """None if the account has as many as it may. Reading and exporting count apart, and only a flood is refused."""
    User.objects.select_for_update().filter(pk=user_id).first()
    Job.objects.filter(user_id=user_id, seen__lte=timezone.now() - SILENCE).delete()
    if of(user_id).filter(reads=reads).count() >= (MOST_READS if reads else settings.JOBS_PER_ACCOUNT):
        return None
    return Job.objects.create(user_id=user_id, path=path, reads=reads, seen=timezone.now())


def keep_up(job: Job) -> None:
    """Learns whether it is to stop, and saves any news."""
    row, now = Job.objects.filter(pk=job.pk), timezone.now()
    stored = row.first()
    if not stored:
        return
    is_news = (stored.done, stored.stopping) != (job.done, job.stopping)
    job.stopping = stored.stopping
    if is_news or now - stored.seen > SILENCE / 4:
        row.update(done=job.done, seen=now)


def end(job: Job) -> None:
    Job.objects.filter(pk=job.pk).delete()
