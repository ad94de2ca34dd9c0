"""Small pieces of a page, rendered once for each value. Most of a dashboard is as it was a click ago."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Any

import msgspec
from django.template.loader import get_template
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe


@lru_cache(maxsize=4096)
def html(template: str, it: Hashable) -> SafeString:
    """The template sees only `it`, so equal values give equal HTML."""
    return render_piece(template, it)


def render_piece(template: str, it: object) -> SafeString:
    """The same without the cache."""
    return mark_safe(get_template(template).render({"it": it}))


@lru_cache(maxsize=8192)
def url(name: str, *arguments: int | str) -> str:
    return reverse(name, args=arguments)


def values(command: dict[str, Any]) -> str:
    """For the `hx-vals` of a button that posts to `do`."""
    return msgspec.json.encode({"command": msgspec.json.encode(command).decode()}).decode()


def joined(pieces: Iterable[SafeString]) -> SafeString:
    return mark_safe("".join(pieces))
