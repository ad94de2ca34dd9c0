from django.urls import include, path

from patients.character import dialogs, editing, exposing, kit, selection, treating

_dialogs = [
    path("characters/<int:number>", dialogs.character, name="character"),
    path("characters/<int:number>/equip", dialogs.equip, name="equip-healer"),
    path("characters/<int:number>/offer", treating.offer, name="offer"),
    path("characters/<int:number>/kit", kit.kit, name="kit"),
    path("characters/<int:number>/edit", editing.edit_character, name="edit-character"),
    path("characters/new", editing.add_character, name="add-character"),
    path("characters/crowd", editing.add_crowd, name="add-crowd"),
    path("selection", selection.selection, name="selection"),
    path("selection/line", selection.foretell_line, name="selection-line"),
    path("afflict", selection.selection, {"tab": "ailment"}, name="afflict"),
    path("afflict/about", exposing.about_ailment, name="about-ailment"),
    path("pick", selection.search_shelf, name="search-shelf"),
]

urlpatterns = [path("c/<int:campaign_id>/", include(_dialogs))]
