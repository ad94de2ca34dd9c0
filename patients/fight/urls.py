from django.urls import include, path

from patients.fight import views

_fight = [
    path("start", views.start, name="start-fight"),
    path("lineup", views.preview, name="lineup"),
    path("next", views.next_turn, name="next-turn"),
    path("join", views.join, name="join-fight"),
    path("move", views.move, name="move-in-fight"),
]

urlpatterns = [path("c/<int:campaign_id>/fight/", include(_fight))]
