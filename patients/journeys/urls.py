from django.urls import include, path

from patients.journeys import views

_journeys = [
    path("journey", views.set_out, name="journey"),
    path("journey/ahead", views.look_ahead, name="journey-ahead"),
    path("journey/resume", views.go_on, name="journey-go-on"),
]

urlpatterns = [path("c/<int:campaign_id>/", include(_journeys))]
