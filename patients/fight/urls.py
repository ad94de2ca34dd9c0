from django.urls import include, path

from patients.fight import starting, views

_fight = [
    path("start", starting.start, name="start-fight"),
    path("lineup", starting.preview, name="lineup"),
    path("prepare", starting.prepare, name="prepare-fight"),
    path("prepare/<int:number>", starting.prepare, name="prepare-fight"),
    path("start/<int:number>", starting.start_prepared, name="start-prepared"),
    path("next", views.next_turn, name="next-turn"),
    path("join", views.join, name="join-fight"),
    path("move", views.move, name="move-in-fight"),
]

urlpatterns = [path("c/<int:campaign_id>/fight/", include(_fight))]
