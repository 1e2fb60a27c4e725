"""Routes for a force's odds."""

from django.urls import path

from legions.odds import api, views

urlpatterns = [
    path("forces/<uuid:force_id>/odds/", views.odds, name="odds"),
    path("forces/<uuid:force_id>/compare/", views.compare, name="compare"),
]

api_urlpatterns = [
    path("forces/<uuid:force_id>/odds/", api.ForceOdds.as_view()),
    path("forces/<uuid:force_id>/compare/", api.WeaponComparison.as_view()),
]
