from django.urls import include, path

from patients.character import dialogs, exposing, kit

_dialogs = [
    path("afflict/about", exposing.about_ailment, name="about-ailment"),
    path("characters/<int:number>/kit", kit.kit, name="kit"),
    path("characters/<int:number>", dialogs.character, name="character"),
    path("characters/<int:number>/edit", dialogs.edit_character, name="edit-character"),
    path("characters/new", dialogs.add_character, name="add-character"),
    path("characters/crowd", dialogs.add_crowd, name="add-crowd"),
    path("offer/<int:healer>", dialogs.offer, name="offer"),
    path("selection", dialogs.selection, name="selection"),
    path("afflict", dialogs.selection, {"tab": "ailment"}, name="afflict"),
]

urlpatterns = [path("c/<int:campaign_id>/", include(_dialogs))]
