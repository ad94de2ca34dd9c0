from django.urls import include, path

from ailments.forecasts import forecast, outbreak

_forecasts = [
    path("outbreak", outbreak.outbreak, name="outbreak"),
    path("outbreak/population", outbreak.population, name="outbreak-population"),
    path("outbreak/forecast", forecast.forecast, name="outbreak-forecast"),
]

urlpatterns = [path("c/<int:campaign_id>/", include(_forecasts))]
