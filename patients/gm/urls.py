from django.urls import include, path

from patients.gm import dice_views, more_rows, starting, views

_table = [
    path("", views.dashboard, name="dashboard"),
    path("board", views.refresh, name="board"),
    path("more-rows", more_rows.page, name="more-rows"),
    path("do", views.do, name="do"),
    path("go-on", views.go_on, name="go-on"),
    path("things-to-try/close", starting.close_things_to_try, name="close-things-to-try"),
    path("tray", dice_views.dice_tray, name="tray"),
    path("tray/left", dice_views.rolls_left, name="rolls-left"),
    path("rolls", dice_views.rolls, name="rolls"),
    path("characters/<int:number>/adjust", views.adjust, name="adjust"),
]

urlpatterns = [
    path("c/<int:campaign_id>/", include(_table)),
    path("campaigns/new", starting.new_campaign, name="new-campaign"),
    path("campaigns/demo", starting.demo_campaign, name="demo-campaign"),
]
