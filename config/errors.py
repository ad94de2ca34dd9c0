"""Answers for requests that no view could serve: JSON under /api/, and a page or a sentence elsewhere."""

import sys

from django.conf import settings
from django.core.exceptions import DisallowedHost, TooManyFieldsSent, TooManyFilesSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views import defaults

UNAVAILABLE = (
    "The database can't be reached, or its disk is full. Everything up to now is saved. Try again in a moment."
)
UNKNOWN_HOST = (
    "Leechbook doesn't answer at this address. Start it with --lan for the local network, "
    "or set LEECHBOOK_URL to its public address."
)


def is_api(path: str) -> bool:
    return path.startswith("/api/")


def answer(path: str, status: int, code: str, message: str) -> HttpResponse:
    if is_api(path):
        return JsonResponse({"error": code, "message": message}, status=status)
    return HttpResponse(message, content_type="text/plain; charset=utf-8", status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    match exception:
        case DisallowedHost():
            message = UNKNOWN_HOST
        case TooManyFilesSent():
            message = (
                f"At most {settings.DATA_UPLOAD_MAX_NUMBER_FILES:,} files can be sent at a time. Send them in parts."
            )
        case TooManyFieldsSent():
            message = f"A form can send at most {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields."
        case _:
            message = "This request is malformed."
    return answer(request.path, 400, "invalid", message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if is_api(request.path):
        return answer(request.path, 404, "not_found", "There is no such route; /api/docs lists them all.")
    return defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    # Django calls this while it handles the exception, whether a view or a middleware raised it.
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        response = answer(request.path, 503, "unavailable", UNAVAILABLE)
        response["Retry-After"] = "5"
        return response
    if is_api(request.path) or "HX-Request" in request.headers:
        return answer(request.path, 500, "server_error", "Leechbook failed on this request; its log has the cause.")
    return defaults.server_error(request)
