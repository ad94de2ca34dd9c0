from django.urls import path

from patients.portraits import views

urlpatterns = [
    path("c/<int:campaign_id>/portraits/<int:number>", views.picture, name="portrait"),
    path("c/<int:campaign_id>/portraits/<int:number>/change", views.change, name="change-portrait"),
]
