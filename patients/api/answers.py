"""JSON in and out, and refusals as HTTP answers."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse

from patients.models import SeenCommand
from rules.dice.source import NeedsRoll
from rules.refusal import Refusal, invalid

_STATUS = {"invalid": 400, "too_large": 413}


class Denied(Exception):
    """Whoever asks may not do this."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(message)
        self.status, self.code, self.message = status, code, message


def body_of(request: HttpRequest) -> Any:
    try:
        return msgspec.json.decode(request.body)
    except (ValueError, RecursionError) as error:
        raise invalid(f"The body is not JSON: {error}.") from None


def answer(body: Any, status: int = 200) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(body), "application/json", status)


def refused(refusal: Refusal) -> HttpResponse:
    body: dict[str, Any] = {"error": refusal.code, "message": refusal.message}
    if refusal.fields:
        body["fields"] = refusal.fields
    if isinstance(refusal, NeedsRoll):
        need = refusal.needs[0]
        body["needs"] = {"key": need.key, "count": need.count, "sides": need.sides}
    return answer(body, _STATUS.get(refusal.code, 409))


def denied(denial: Denied) -> HttpResponse:
    response = answer({"error": denial.code, "message": denial.message}, denial.status)
    if denial.status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def command_id_of(request: HttpRequest) -> str:
    """The id that makes a repeat of this request act once, or "" if it has none."""
    command_id = request.headers.get("X-Command-Id", "")
    if len(command_id) > SeenCommand.LONGEST_ID:
        raise invalid(f"X-Command-Id can be at most {SeenCommand.LONGEST_ID} characters long.")
    return command_id
