from django.urls import include, path

from patients.prepare import views

_prepare = [
    path("", views.page, name="prepare"),
    path("note", views.add_note, name="add-note"),
    path("hazard", views.add_hazard, name="add-hazard"),
    path("scheduled/<int:number>", views.edit_scheduled, name="edit-scheduled"),
    path("body", views.add_body, name="add-body"),
    path("body/<int:number>", views.edit_body, name="edit-body"),
]

urlpatterns = [path("c/<int:campaign_id>/prepare/", include(_prepare))]
