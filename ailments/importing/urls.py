from django.urls import path

from ailments.importing import views

urlpatterns = [
    path("c/<int:campaign_id>/import/", views.box, name="import"),
    path("c/<int:campaign_id>/import/choices/", views.choose, name="import-choose"),
    path("c/<int:campaign_id>/import/entries/<int:number>/", views.correct, name="import-correct"),
    path("c/<int:campaign_id>/import/entries/<int:number>/same/", views.same_person, name="import-same-person"),
    path("c/<int:campaign_id>/import/save/", views.save, name="import-save"),
    path("c/<int:campaign_id>/import/discard/", views.discard, name="import-discard"),
]
