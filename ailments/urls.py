from django.urls import include, path
from ninja import Router

api_router = Router()
api_router.add_router("", "ailments.importing.api.router")
api_router.add_router("", "ailments.library.api.router")

urlpatterns = [
    path("", include("ailments.library.urls")),
    path("", include("ailments.importing.urls")),
    path("", include("ailments.cases.urls")),
    path("", include("ailments.forecasts.urls")),
]
