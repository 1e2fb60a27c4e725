"""Routes for legions and their Titans."""

from django.urls import path

from legions.titans import api, views

urlpatterns = [
    path("legions/", views.legion_list, name="legions"),
    path("legions/<uuid:legion_id>/", views.legion_page, name="legion"),
    path("legions/<uuid:legion_id>/titans/<slug:tag>/release/", views.release_crew, name="release"),
    path("legions/<uuid:legion_id>/titans/<slug:tag>/delete/", views.delete_titan, name="delete_titan"),
]

api_urlpatterns = [
    path("games/", api.Games.as_view()),
    path("legions/", api.Legions.as_view()),
    path("legions/<uuid:legion_id>/", api.OneLegion.as_view()),
    path("legions/<uuid:legion_id>/titans/", api.Titans.as_view()),
    path("legions/<uuid:legion_id>/titans/<slug:tag>/", api.OneTitan.as_view()),
    path("legions/<uuid:legion_id>/titans/<slug:tag>/release/", api.Release.as_view()),
]
