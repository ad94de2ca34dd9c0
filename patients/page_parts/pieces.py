"""Sending only those pieces of a page that the browser doesn't show already.

A piece is one element, whose first attribute is its id, and which holds no other piece. It carries a version
made from its HTML. The browser lists the versions that it shows in a header, and gets an empty stand-in for each
of those, which `static/js/morph.js` passes over.
"""

import re
from collections.abc import Hashable
from functools import lru_cache
from hashlib import blake2s

from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

from patients.page_parts.fragments import render_piece

HEADER = "X-Shown"
# The closing comment finds a piece's end without parsing. Users' text is escaped, so it can't hold one.
_PIECE = re.compile(r'<(?P<tag>\w+) data-version="(?P<version>\w+)"\s+id="(?P<id>[^"]*)".*?<!--/piece-->', re.DOTALL)


@lru_cache(maxsize=4096)
def piece(template: str, it: Hashable) -> SafeString:
    """The template sees only `it`, so each value is rendered once."""
    text = render_piece(template, it).strip()
    version = blake2s(text.encode(), digest_size=6).hexdigest()
    opening, rest = text.split(maxsplit=1)
    return mark_safe(f'{opening} data-version="{version}" {rest}<!--/piece-->')


def without_those_shown(request: HttpRequest, page: str) -> str:
    shown = set(request.headers.get(HEADER, "").split())
    if not shown:
        return page

    def stand_in(found: re.Match[str]) -> str:
        if found["version"] not in shown:
            return found[0]
        return f'<{found["tag"]} id="{found["id"]}" data-same="{found["version"]}"></{found["tag"]}>'

    return _PIECE.sub(stand_in, page)
