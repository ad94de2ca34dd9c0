"""What other pages show of players. As tags, they spare those pages an import of `patients.player`."""

from typing import Any

from django import template
from django.template.context import RequestContext

from patients.player import bundles, new_codes, requests_panel, seats

register = template.Library()
register.simple_tag(requests_panel.render, name="requests_panel")
register.simple_tag(requests_panel.render_if_asked, name="requests_if_any")
register.simple_tag(new_codes.notice, name="codes_needed")
register.simple_tag(bundles.address, name="phone_bundle")


@register.inclusion_tag("player/way_back.html", takes_context=True)
def way_back(context: RequestContext) -> dict[str, Any]:
    return {"seats": seats.remembered(context.request)}
