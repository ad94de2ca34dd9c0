"""Telling the GMs which players need a new code, until each has been shown one."""

from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from campaigns.models import Campaign, SeenLink
from patients.models import Character
from patients.page_parts.fragments import html, url
from patients.player.links import TABLE_SCREEN
from rules.values.fields import listed


class Notice(NamedTuple):
    names: str
    players_url: str


def needed_by(campaign: Campaign) -> dict[int, str]:
    """The names, by number, of those whose link nobody has opened and no GM has been shown.

    A link is otherwise made in order to be shown, so each of these took another's place.
    """
    seen = SeenLink.objects.filter(member__campaign=campaign).values("digest")
    unseen = campaign.player_links.filter(opened=False).exclude(digest__in=seen)
    characters = Character.objects.filter(campaign=campaign, number__in=unseen.values("character"))
    names = dict(characters.order_by("number").values_list("number", "name"))
    if unseen.filter(character=TABLE_SCREEN).exists():
        names[TABLE_SCREEN] = "the table's screen"
    return names


def notice(campaign: Campaign, with_button: bool = True) -> SafeString:
    names = needed_by(campaign).values()
    if not names:
        return mark_safe("")
    players_url = ""
    if with_button:
        players_url = url("players", campaign.pk)
    return html("players/codes_needed.html", Notice(listed(names), players_url))
