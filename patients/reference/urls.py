from django.urls import path

from patients.reference import views

urlpatterns = [
    path("rules/", views.rules, name="rules"),
    path("c/<int:campaign_id>/rules/", views.campaign_rules, name="campaign-rules"),
]
