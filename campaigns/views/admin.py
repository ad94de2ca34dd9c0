"""Managing a campaign. Any of its GMs may rename, archive or leave it; only its owner chooses GMs or deletes it."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns import deleting, live, tokens
from campaigns.access import gm_key, gm_page
from campaigns.forms import AddGmForm, CampaignNameForm, DeleteCampaignForm
from campaigns.models import Campaign, Member, Removal
from campaigns.signals import gm_left
from campaigns.views.common import cancel_invitation, form_page, new_invitation, signed_in


@gm_page
@require_safe
def manage(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return _page(request, campaign)


@gm_page
@require_POST
def rename(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = CampaignNameForm(request.POST)
    if not form.is_valid():
        return _page(request, campaign, name_form=form)
    campaign.name = form.cleaned_data["name"]
    campaign.save(update_fields=["name"])
    live.announce(campaign.pk, campaign.revision)
    return _done(request, campaign, "The campaign is renamed.")


@gm_page
@require_POST
def archive(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    campaign.archived = request.POST.get("archived") == "yes"
    campaign.save(update_fields=["archived"])
    messages.success(request, f"{campaign.name} is {'archived' if campaign.archived else 'back in play'}.")
    return redirect("home")


@gm_page
@require_POST
def delete(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    _require_owner(request, campaign)
    form = DeleteCampaignForm(campaign, request.POST)
    if not form.is_valid():
        return _page(request, campaign, delete_form=form)
    deleting.delete(campaign)
    if "erase" in request.POST:
        deleting.erase(campaign)
        messages.success(request, f"{campaign.name} is erased.")
    else:
        messages.success(request, f"{campaign.name} is deleted. You can bring it back for {deleting.DAYS_KEPT} days.")
    return redirect("home")


@gm_page
@require_POST
def add_gm(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    _require_owner(request, campaign)
    form = AddGmForm(request.POST)
    if not form.is_valid():
        return _page(request, campaign, gm_form=form)
    user = form.cleaned_data["username"]
    _, added = Member.objects.get_or_create(campaign=campaign, user=user)
    return _done(request, campaign, f"{user.username} is {'now' if added else 'already'} a GM of this campaign.")


@gm_page
@require_POST
def invite_gm(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    _require_owner(request, campaign)
    return _page(request, campaign, made=new_invitation(request, campaign))


@gm_page
@require_POST
def uninvite(request: HttpRequest, campaign: Campaign, invitation_id: int) -> HttpResponse:
    _require_owner(request, campaign)
    cancel_invitation(request, get_object_or_404(campaign.invitations, pk=invitation_id))
    return redirect("campaign-admin", campaign.pk)


@gm_page
@require_POST
def remove_gm(request: HttpRequest, campaign: Campaign, user_id: int) -> HttpResponse:
    leaving = user_id == signed_in(request).pk
    if not leaving:
        _require_owner(request, campaign)
    user = get_object_or_404(User, pk=user_id)
    with transaction.atomic():
        # Locked, so that they can't be shown another link meanwhile.
        member = get_object_or_404(campaign.members.select_for_update(), user=user)
        if member.owner:
            raise PermissionDenied("The owner can't leave a campaign. Archive or delete it instead.")
        had_invitations = tokens.open_invitations().filter(campaign=campaign).exists()
        _end_membership(campaign, member)
        if not leaving:
            Removal.objects.create(campaign=campaign, user=user, name=campaign.name)
    if leaving:
        messages.success(request, f"You have left {campaign.name}.")
        return redirect("home")
    said = f"{user.username} is no longer a GM of this campaign."
    if had_invitations:
        said += " Its unused invitations are cancelled."
    return _done(request, campaign, said)


def _end_membership(campaign: Campaign, member: Member) -> None:
    """Ends it, and every other way into the campaign that the GM could have kept."""
    digests = list(member.seen_links.values_list("digest", flat=True))
    gm_left.send(Member, campaign=campaign, digests=digests)
    member.delete()
    Removal.objects.filter(campaign=campaign, user_id=member.user_id).delete()
    # An invitation names nobody, so any of them may be in their hands.
    tokens.open_invitations().filter(campaign=campaign).delete()
    live.disconnect(gm_key(campaign.pk, member.user_id))


def _is_owner(request: HttpRequest, campaign: Campaign) -> bool:
    return campaign.members.filter(user=signed_in(request), owner=True).exists()


def _require_owner(request: HttpRequest, campaign: Campaign) -> None:
    if not _is_owner(request, campaign):
        raise PermissionDenied("Only the campaign's owner can do that.")


def _done(request: HttpRequest, campaign: Campaign, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("campaign-admin", campaign.pk)


def _page(request: HttpRequest, campaign: Campaign, **shown: Any) -> HttpResponse:
    context = {
        "campaign": campaign,
        "members": campaign.members.select_related("user").order_by("-owner", "user__username"),
        "invitations": tokens.open_invitations().filter(campaign=campaign),
        "is_owner": _is_owner(request, campaign),
        "name_form": CampaignNameForm(initial={"name": campaign.name}),
        "gm_form": AddGmForm(),
        "delete_form": DeleteCampaignForm(campaign),
    }
    return form_page(request, "campaigns/admin.html", context | shown)
