from django.urls import path

from ailments.library import editor, preview, views

urlpatterns = [
    path("c/<int:campaign_id>/ailment-preview", preview.preview, name="ailment-preview"),
    path("c/<int:campaign_id>/library/", views.library, name="library"),
    path("c/<int:campaign_id>/library/elsewhere/", views.elsewhere, name="library-elsewhere"),
    path("c/<int:campaign_id>/library/new/<slug:form>/", editor.new, name="library-new"),
    path("c/<int:campaign_id>/library/copy/<int:source>/<int:number>/", editor.copy, name="library-copy"),
    path("c/<int:campaign_id>/library/<int:number>/", editor.entry, name="ailment"),
    path("c/<int:campaign_id>/library/<int:number>/retire/", editor.retire, name="library-retire"),
]
