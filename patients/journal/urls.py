from django.urls import path

from patients.journal import notes, views

urlpatterns = [
    path("c/<int:campaign_id>/journal/", views.journal, name="journal"),
    path("c/<int:campaign_id>/journal/<int:number>", views.entry, name="entry"),
    path("c/<int:campaign_id>/journal/note", notes.write, {"kind": notes.NoteForm}, name="write-note"),
    path("c/<int:campaign_id>/journal/chapter", notes.write, {"kind": notes.ChapterForm}, name="start-chapter"),
    path("c/<int:campaign_id>/journal/note/<int:number>", notes.edit, name="edit-note"),
    path("c/<int:campaign_id>/journal/note/<int:number>/delete", notes.delete, name="delete-note"),
]
