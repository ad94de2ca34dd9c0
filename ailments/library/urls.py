from django.urls import include, path

from ailments.library import editor, giving, listing, preview, printing, reading, specifics, travelling

_library = [
    path("", listing.library, name="library"),
    path("new/<slug:form>/", editor.new, name="library-new"),
    path("copy/<int:source>/<int:number>/", editor.copy, name="library-copy"),
    path("elsewhere/", travelling.elsewhere, name="library-elsewhere"),
    path("elsewhere/<int:source>/", travelling.copy_from_elsewhere, name="library-copy-many"),
    path("pack/", travelling.choose_a_pack, name="library-pack"),
    path("pack/download", travelling.download_a_pack, name="library-pack-download"),
    path("print/reference/", printing.healers_reference, name="print-reference"),
    path("print/codes/", printing.players_codes, name="print-codes"),
    path("<int:number>/", reading.entry, name="ailment"),
    path("<int:number>/edit/", editor.edit, name="library-edit"),
    path("<int:number>/give/", giving.give, name="library-give"),
    path("<int:number>/specific/", specifics.specific, name="library-specific"),
    path("<int:number>/text/", reading.text, name="library-text"),
    path("<int:number>/retire/", reading.retire, name="library-retire"),
    path("<int:number>/print/", printing.entry, name="print-entry"),
    path("<int:number>/print/symptoms/", printing.symptom_cards, name="print-symptoms"),
]

urlpatterns = [
    path("c/<int:campaign_id>/ailment-preview", preview.preview, name="ailment-preview"),
    path("c/<int:campaign_id>/library/", include(_library)),
]
