from django.urls import path

from patients.recaps import views

urlpatterns = [path("c/<int:campaign_id>/journal/recap", views.recap, name="recap")]
