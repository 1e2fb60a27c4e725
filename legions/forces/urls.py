"""Routes for forces."""

from django.urls import path

from legions.forces import api, views

urlpatterns = [
    path("forces/", views.force_list, name="forces"),
    path("forces/new/", views.new_force, name="new_force"),
    path("forces/<uuid:force_id>/sheet/", views.force_page, name="sheet"),
    path("forces/<uuid:force_id>/notes/", views.notes, name="notes"),
    path("forces/<uuid:force_id>/download/", views.download, name="download"),
    path("forces/<uuid:force_id>/clone/", views.clone, name="clone"),
    path("forces/<uuid:force_id>/catalogue/", views.choose_catalogue, name="catalogue"),
    path("forces/<uuid:force_id>/visibility/", views.visibility, name="visibility"),
    path("forces/<uuid:force_id>/delete/", views.delete_force, name="delete_force"),
]

api_urlpatterns = [
    path("forces/", api.ForceList.as_view()),
    path("forces/<uuid:force_id>/", api.OneForce.as_view()),
    path("forces/<uuid:force_id>/text/", api.ForceText.as_view()),
    path("forces/<uuid:force_id>/clone/", api.Clone.as_view()),
]
