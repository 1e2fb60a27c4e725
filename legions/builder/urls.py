"""Routes for the builder."""

from django.urls import path

from legions.builder import api, views

urlpatterns = [
    path("forces/<uuid:force_id>/", views.builder, name="force"),
    path("forces/<uuid:force_id>/edit/", views.edit, name="edit"),
    path("forces/<uuid:force_id>/undo/", views.undo, name="undo"),
    path("forces/<uuid:force_id>/history/", views.history_page, name="history"),
]

api_urlpatterns = [
    path("forces/<uuid:force_id>/layout/", api.Layout.as_view()),
    path("forces/<uuid:force_id>/edits/", api.Edits.as_view()),
    path("forces/<uuid:force_id>/undo/", api.Undo.as_view()),
    path("forces/<uuid:force_id>/restore/", api.Restore.as_view()),
    path("forces/<uuid:force_id>/versions/", api.ForceVersions.as_view()),
]
