from django.urls import include, path

from ailments.cases import case_views, group_views

_wards = [
    path("groups/", group_views.groups, name="groups"),
    path("groups/group", group_views.group, name="group"),
    path("groups/join", group_views.join, name="join-group"),
    path("characters/<int:character>/cases/<int:number>", case_views.case, name="case"),
    path("characters/<int:character>/cases/<int:number>/correct", case_views.correct, name="correct-case"),
]

urlpatterns = [path("c/<int:campaign_id>/", include(_wards))]
