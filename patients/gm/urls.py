from django.urls import include, path

from patients.gm import dialogs, dice_views, exposing, kit, more_rows, starting, views

_table = [
    path("", views.dashboard, name="dashboard"),
    path("board", views.refresh, name="board"),
    path("more-rows", more_rows.page, name="more-rows"),
    path("do", views.do, name="do"),
    path("go-on", views.go_on, name="go-on"),
    path("tray", dice_views.dice_tray, name="tray"),
    path("tray/left", dice_views.rolls_left, name="rolls-left"),
    path("afflict/about", exposing.about_ailment, name="about-ailment"),
    path("characters/<int:number>/kit", kit.kit, name="kit"),
    path("rolls", dice_views.rolls, name="rolls"),
    path("characters/<int:number>", dialogs.character, name="character"),
    path("characters/<int:number>/adjust", views.adjust, name="adjust"),
    path("characters/<int:number>/edit", dialogs.edit_character, name="edit-character"),
    path("characters/new", dialogs.add_character, name="add-character"),
    path("characters/crowd", dialogs.add_crowd, name="add-crowd"),
    path("offer/<int:healer>", dialogs.offer, name="offer"),
    path("selection", dialogs.selection, name="selection"),
    path("afflict", dialogs.selection, {"tab": "ailment"}, name="afflict"),
]

urlpatterns = [
    path("c/<int:campaign_id>/", include(_table)),
    path("campaigns/new", starting.new_campaign, name="new-campaign"),
    path("campaigns/demo", starting.demo_campaign, name="demo-campaign"),
]
