"""Downloading an export or the journal, and the page that restores an export."""

import re
from tempfile import SpooledTemporaryFile
from typing import IO
from uuid import uuid4

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from campaigns.access import campaigns_of, gm_page
from campaigns.models import Campaign
from campaigns.views.common import signed_in
from patients.models import Character, SeenCommand
from patients.transfer import exporting, journal_files, restoring
from rules.refusal import Refusal, invalid

_NOT_IN_A_FILENAME = re.compile(r'[\s\x00-\x1f\x7f/\\:*?"<>|]+')


@gm_page
@require_safe
def export(request: HttpRequest, campaign: Campaign) -> FileResponse:
    file = exporting.export(campaign, compressed=True)
    return _download(file, campaign.name, "leechbook.json.gz", "application/gzip")


def export_file(campaign: Campaign) -> FileResponse:
    return _download(exporting.export(campaign), campaign.name, "leechbook.json", "application/json")


@gm_page
@require_safe
def journal(request: HttpRequest, campaign: Campaign, format: str) -> FileResponse:
    asked = request.GET.get("character", "")
    if format not in journal_files.FORMATS or not re.fullmatch(r"[0-9]{0,9}", asked):
        raise Http404
    title, number = f"{campaign.name}, journal", None
    if asked:
        character = get_object_or_404(Character, campaign=campaign, number=asked)
        title, number = f"{title} of {character.name}", character.number
    content_type, write = journal_files.FORMATS[format]
    file = SpooledTemporaryFile(settings.MEGABYTE)  # noqa: SIM115 (the response closes it)
    for text in write(campaign, title, journal_files.lines(campaign, number)):
        file.write(text.encode())
    file.seek(0)
    return _download(file, title, format, content_type)


@login_required
def restore(request: HttpRequest) -> HttpResponse:
    error = ""
    if request.method == "POST":
        try:
            upload = request.FILES.get("file")
            if not upload:
                raise invalid("Choose an export to restore.")
            gm = signed_in(request)
            taken = set(campaigns_of(gm).values_list("name", flat=True))
            command_id = request.POST.get("command_id", "")[: SeenCommand.LONGEST_ID]
            return redirect("dashboard", restoring.restore(gm, upload, taken, command_id).pk)
        except Refusal as refusal:
            error = refusal.message
    context = {"error": error, "megabytes": settings.RESTORE_LIMIT // settings.MEGABYTE, "command_id": uuid4().hex}
    return render(request, "transfer/restore.html", context, status=422 if error else 200)


def _download(file: IO[bytes], name: str, extension: str, content_type: str) -> FileResponse:
    stem = _NOT_IN_A_FILENAME.sub(" ", name)[:120].strip(" .") or "Campaign"
    return FileResponse(file, as_attachment=True, filename=f"{stem}.{extension}", content_type=content_type)
