from django.urls import include, path

from patients.api import api

urlpatterns = [
    path("", include("patients.gm.urls")),
    path("", include("patients.journal.urls")),
    path("", include("patients.recaps.urls")),
    path("api/", api.urls),
    path("", include("patients.fight.urls")),
    path("", include("patients.foresight.urls")),
    path("", include("patients.importing.urls")),
    path("", include("patients.library.urls")),
    path("", include("patients.settings.urls")),
    path("", include("patients.reference.urls")),
    path("", include("patients.player.urls")),
    path("", include("patients.transfer.urls")),
    path("", include("patients.wards.urls")),
    path("", include("patients.journeys.urls")),
    path("", include("patients.prepare.urls")),
]
