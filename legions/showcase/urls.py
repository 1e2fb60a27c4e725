"""A shared page has its owner's address, with `shared/` and the link's secret in place of the legion's id."""

from django.urls import path

from legions.showcase import api, editor_views, views

_OWN, _SHARED, _TITAN = "legions/<uuid:legion_id>/", "legions/shared/<slug:link>/", "titans/<slug:tag>/"

urlpatterns = [
    path(f"{_OWN}edit/", editor_views.edit_legion, name="edit_legion"),
    path(f"{_OWN}link/", editor_views.change_link, name="legion_link"),
    path(f"{_OWN}{_TITAN}", views.titan, name="titan"),
    path(f"{_OWN}{_TITAN}edit/", editor_views.edit_titan, name="edit_titan"),
    path(f"{_OWN}{_TITAN}link/", editor_views.change_link, name="titan_link"),
    path(f"{_OWN}{_TITAN}notes/<uuid:battle>/", editor_views.edit_note, name="battle_note"),
    path(f"{_OWN}{_TITAN}picture/", views.picture, name="picture"),
    path(_SHARED, views.shared_legion, name="shared_legion"),
    path(f"{_SHARED}{_TITAN}", views.shared_titan, name="shared_titan"),
    path(f"{_SHARED}{_TITAN}picture/", views.shared_picture, name="shared_picture"),
    path("drawings/<slug:figure>/<slug:colours>.svg", views.drawing, name="drawing"),
]

api_urlpatterns = [
    path(f"{_OWN}page/", api.OwnLegionPage.as_view()),
    path(f"{_OWN}colours/", api.LegionColours.as_view()),
    path(f"{_OWN}link/", api.LegionLink.as_view()),
    path(f"{_OWN}{_TITAN}page/", api.OwnTitanPage.as_view()),
    path(f"{_OWN}{_TITAN}link/", api.TitanLink.as_view()),
    path(f"{_OWN}{_TITAN}notes/<uuid:battle>/", api.Note.as_view()),
    path(f"{_OWN}{_TITAN}picture/", api.TitanPicture.as_view()),
    path(_SHARED, api.SharedLegion.as_view()),
    path(f"{_SHARED}{_TITAN}", api.SharedTitan.as_view()),
]
