"""The mission library's routes."""

from django.urls import path

from catalogues.missions import api, editor, views

urlpatterns = [
    path("missions/", views.library, name="missions"),
    path("missions/new/", editor.new_mission, name="new_mission"),
    path("missions/preview/", editor.preview, name="mission_preview"),
    path("missions/pictures/<slug:picture_name>/", views.picture, name="mission_picture"),
    path("missions/<slug:ruleset>/<str:mission_key>/", views.shipped_mission, name="shipped_mission"),
    path("catalogues/<uuid:catalogue_id>/missions/<str:mission_key>/", views.club_mission, name="mission"),
    path("catalogues/<uuid:catalogue_id>/missions/<str:mission_key>/edit/", editor.edit_mission, name="edit_mission"),
]

api_urlpatterns = [
    path("missions/", api.Missions.as_view()),
    path("missions/pictures/", api.MissionPictures.as_view()),
]
