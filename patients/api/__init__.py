"""The JSON API, at /api/."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, ValidationError

from campaigns import heavy
from patients.api import campaigns, schemas
from patients.api.access import NO_TOKEN, Bearer
from patients.api.answers import Denied, denied, refused
from rules.refusal import Refusal, invalid

ROUTERS = [
    "patients.api.campaigns.router",
    "patients.foresight.api.router",
    "patients.api.players.router",
    "patients.transfer.api.router",
]


class Api(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> Any:
        schema = super().get_openapi_schema(**options)
        schema["components"]["schemas"].update(schemas.components(campaigns.NewCampaign))
        return schema


api = Api(title="Leechbook", version="1", auth=Bearer(), urls_namespace="api")
for router in ROUTERS:
    api.add_router("", router)


@api.exception_handler(Refusal)
def on_refusal(request: HttpRequest, refusal: Any) -> HttpResponse:
    return refused(refusal)


@api.exception_handler(Denied)
def on_denial(request: HttpRequest, denial: Any) -> HttpResponse:
    return denied(denial)


@api.exception_handler(AuthenticationError)
def on_missing_token(request: HttpRequest, error: Any) -> HttpResponse:
    return denied(Denied(401, "unauthorized", NO_TOKEN))


@api.exception_handler(ValidationError)
def on_bad_parameter(request: HttpRequest, error: Any) -> HttpResponse:
    return refused(invalid(" ".join(f"{found['loc'][-1]}: {found['msg']}." for found in error.errors)))


@api.exception_handler(heavy.Interruption)
def on_interruption(request: HttpRequest, interruption: Any) -> HttpResponse:
    """It is for the middleware. While debugging, Ninja would answer it with a traceback."""
    raise interruption
