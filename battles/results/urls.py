"""Routes for a battle's result."""

from django.urls import path

from battles.results import api, views

pages = [path("battles/<uuid:battle_id>/result/", views.enter_result, name="result")]
api_routes = [path("battles/<uuid:battle_id>/result/", api.CurrentScore.as_view())]
