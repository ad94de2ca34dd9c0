from django.urls import include, path

from patients.foresight import patching, prognosis

_foresight = [
    path("prognosis/<int:number>", prognosis.alone, name="prognosis"),
    path("prognosis/<int:number>/with-care", prognosis.treated, name="prognosis-with-care"),
    path("patch-up", patching.dialog, name="patch-up"),
    path("patch-up/resume", patching.go_on, name="patch-up-go-on"),
]

urlpatterns = [path("c/<int:campaign_id>/", include(_foresight))]
