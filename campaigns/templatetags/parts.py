"""The shared parts of pages. What is the same on every request is rendered once."""

from functools import cache

from django import template
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()

SECTIONS = {
    "dashboard": "Table",
    "journal": "Journal",
    "library": "Library",
    "groups": "Groups",
    "prepare": "Prepare",
    "players": "Players",
    "import": "Import",
    "settings": "Settings",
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
def health_bar(health: int, maximum: int, wounds: int = 0, ailments: int = 0, size: str = "") -> SafeString:
    """Health, then wound damage, then ailment damage, as shares of the maximum."""

    def share(points: int) -> str:
        return f"{100 * min(points, maximum) / max(maximum, 1):.1f}%"

    label = f"{health} of {maximum} left"
    label += f", {wounds} wound damage" if wounds and ailments else ""
    label += f", {ailments} ailment damage" if ailments else ""
    return format_html(
        '<svg class="health-bar {size}" role="img"><title>{label}</title>'
        '<rect class="health-left" width="{left}" height="100%"/>'
        '<rect class="health-wound" x="{left}" y="28%" width="{wounds}" height="44%"/>'
        '<line class="health-ailment" x1="{start}" x2="{end}" y1="50%" y2="50%"/></svg>',
        size=size,
        label=label,
        left=share(health),
        wounds=share(wounds),
        start=share(health + wounds),
        end=share(health + wounds + ailments),
    )


@register.simple_tag
def campaign_nav(campaign_id: int, path: str) -> SafeString:
    """A campaign's sections. The current one has the longest address that the path starts with."""
    apart = [reverse(name, args=[campaign_id]) for name in ("campaign-admin", "campaign-rules")]
    links = {reverse(name, args=[campaign_id]): label for name, label in SECTIONS.items()}
    current = max((url for url in [*links, *apart] if path.startswith(url)), key=len, default=None)
    return mark_safe(render_to_string("parts/campaign_nav.html", {"links": links, "current": current}))
