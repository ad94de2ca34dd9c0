from django.urls import include, path

from ailments.cases import case_views, dosing, group_views, starting

_pages = [
    path("groups/", group_views.groups, name="groups"),
    path("groups/group", group_views.group, name="group"),
    path("groups/join", group_views.join, name="join-group"),
    path("groups/outbreak", starting.start_outbreak, name="start-outbreak"),
    path("groups/dose", dosing.dialog, {"step": "dose"}, name="dose-group"),
    path("groups/brew", dosing.dialog, {"step": "brew"}, name="brew-for-group"),
    path("groups/gather", dosing.dialog, {"step": "gather"}, name="gather-for-group"),
    path("library/mysteries/", starting.ready_mysteries, name="mysteries"),
    path("library/mysteries/<slug:key>", starting.ready_mystery, name="mystery"),
    path("characters/<int:character>/cases/<int:number>", case_views.case, name="case"),
    path("characters/<int:character>/cases/<int:number>/correct", case_views.correct, name="correct-case"),
]

urlpatterns = [path("c/<int:campaign_id>/", include(_pages))]
