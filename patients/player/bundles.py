"""A phone's styles and scripts, each joined into one file: on a slow network, every request costs a round trip."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_safe

STYLES = ("tokens", "base", "components-controls", "components", "figure", "player")
LIBRARIES = ("django_htmx/htmx-2.min.js", "vendor/idiomorph/idiomorph.min.js")
MODULES = ("commands", "clicks", "morph", "overlays", "explain", "live", "player")  # none of them may import another
CONTENT_TYPES = {"css": "text/css; charset=utf-8", "js": "text/javascript; charset=utf-8"}


@cache
def address(kind: str) -> str:
    """Of the "css" or the "js". It changes with the content, so a browser may keep the file for good."""
    version = sha256(_content(kind).encode()).hexdigest()[:12]
    return reverse(f"phone-{kind}", query={"v": version})


def inline_styles() -> SafeString:
    """For a first visit. They then arrive while the script is being asked for, when the network would stand idle."""
    return mark_safe(f"<style>{_content('css')}</style>")


def policy_for_inline_styles() -> str:
    """The content security policy, which allows those styles by their hash, and no others that are inline."""
    digest = b64encode(sha256(_content("css").encode()).digest()).decode()
    return f"{settings.CONTENT_SECURITY_POLICY}; style-src 'self' 'sha256-{digest}'"


@require_safe
def send(request: HttpRequest, kind: str) -> HttpResponse:
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return HttpResponse(_content(kind), CONTENT_TYPES[kind], headers=headers)


@cache
def _content(kind: str) -> str:
    if kind == "css":
        joined = "\n".join(_read(f"css/{name}.css") for name in STYLES)
        return joined.replace('url("../', f'url("{settings.STATIC_URL}')
    pieces = [_read(path) for path in LIBRARIES]
    for name in MODULES:
        # A function gives each the scope and the strictness that it would have as a module.
        script = _read(f"js/{name}.js")
        pieces.append('(() => {"use strict";\n' + script + "})()")
    return ";\n".join(pieces)


def _read(path: str) -> str:
    found = finders.find(path)
    assert found, f"static/{path} is missing"
    return Path(found).read_text("utf-8")
