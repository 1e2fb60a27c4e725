"""Routes for a force's odds."""

from django.urls import path

from legions.odds import api, views

urlpatterns = [path("forces/<uuid:force_id>/odds/", views.odds, name="odds")]

api_urlpatterns = [path("forces/<uuid:force_id>/odds/", api.ForceOdds.as_view())]
