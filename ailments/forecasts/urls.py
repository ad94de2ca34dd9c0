from django.urls import include, path

from ailments.forecasts import account, forecast, outbreak

_forecasts = [
    path("outbreak", outbreak.outbreak, name="outbreak"),
    path("outbreak/population", outbreak.population, name="outbreak-population"),
    path("outbreak/forecast", forecast.forecast, name="outbreak-forecast"),
    path("outbreak/unchecked", account.unchecked, name="outbreak-unchecked"),
]

urlpatterns = [path("c/<int:campaign_id>/", include(_forecasts))]
