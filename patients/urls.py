from django.urls import include, path

urlpatterns = [
    path("", include("patients.gm.urls")),
    path("", include("patients.character.urls")),
    path("", include("patients.portraits.urls")),
    path("", include("patients.journal.urls")),
    path("", include("patients.recaps.urls")),
    path("", include("patients.fight.urls")),
    path("", include("patients.foresight.urls")),
    path("", include("patients.settings.urls")),
    path("", include("patients.reference.urls")),
    path("", include("patients.player.urls")),
    path("", include("patients.transfer.urls")),
    path("", include("patients.journeys.urls")),
    path("", include("patients.prepare.urls")),
]
