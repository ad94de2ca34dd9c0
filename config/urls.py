from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.urls import include, path

from patients.api import api

api.add_router("", "ailments.urls.api_router")


def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    return HttpResponse("ok", content_type="text/plain")


urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("", include("campaigns.urls")),
    path("", include("patients.urls")),
    path("", include("ailments.urls")),
    path("api/", api.urls),
]

handler400 = "config.errors.bad_request"
handler404 = "config.errors.not_found"
handler500 = "config.errors.server_error"
