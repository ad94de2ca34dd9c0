"""The shared parts of pages. What is the same on every request is rendered once."""

from collections.abc import Iterable
from functools import cache, lru_cache

from django import template
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()

# What is opened during play has a tab. The rest is under More.
TABS = {"dashboard": "Table", "journal": "Journal", "library": "Library", "prepare": "Prepare", "players": "Players"}
MORE = {
    "groups": "Groups",
    "import": "Import",
    "settings": "Settings",
    "campaign-rules": "Rules",
    "campaign-admin": "Manage this campaign",
}


@register.simple_tag
@cache
def include_once(name: str) -> SafeString:
    """A template that needs no context."""
    return mark_safe(render_to_string(name))


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name)


@register.simple_tag
def name_options(names: Iterable[str], chosen: str = "") -> SafeString:
    """The options of a list of people. A template's loop is too slow for a dialog that has many such lists."""
    return mark_safe("".join(_name_option(name, name == chosen) for name in names))


@lru_cache(maxsize=4096)
def _name_option(name: str, is_chosen: bool) -> SafeString:
    return format_html('<option value="{0}"{1}>{0}</option>', name, " selected" if is_chosen else "")


@register.simple_tag
def health_bar(health: int, maximum: int, wounds: int = 0, ailments: int = 0, size: str = "") -> SafeString:
    """A bar that empties as health does. Of the empty part, what an ailment took is striped."""

    def share(points: int) -> str:
        return f"{100 * min(points, maximum) / max(maximum, 1):.1f}%"

    label = f"{health} of {maximum} left"
    explanation = f"{label}."
    if ailments:
        if wounds:
            label += f", {wounds} wound damage"
            explanation += f" The empty part is {wounds} wound damage."
        label += f", {ailments} ailment damage"
        explanation += f" The stripes are {ailments} damage from poison or disease, which treating wounds can't heal."

    if 4 * health <= maximum:
        size += " failing"
    elif 2 * health <= maximum:
        size += " low"
    return format_html(
        '<svg class="health-bar {size}" role="img" aria-label="{label}" data-explain="{explanation}">'
        '<rect class="health-left" width="{left}" height="100%"/>'
        '<line class="health-ailment" x1="{start}" x2="{end}" y1="50%" y2="50%"/></svg>',
        size=size,
        label=label,
        explanation=explanation,
        left=share(health),
        start=share(health + wounds),
        end=share(health + wounds + ailments),
    )


@register.simple_tag
def campaign_nav(campaign_id: int, path: str) -> SafeString:
    """A campaign's sections. The current one has the longest address that the path starts with."""
    tabs = {reverse(name, args=[campaign_id]): label for name, label in TABS.items()}
    more = {reverse(name, args=[campaign_id]): label for name, label in MORE.items()}
    current = max((url for url in tabs | more if path.startswith(url)), key=len, default="")
    if current in more:
        tabs[current] = more.pop(current).removesuffix(" this campaign")
    return mark_safe(render_to_string("parts/campaign_nav.html", {"tabs": tabs, "more": more, "current": current}))
