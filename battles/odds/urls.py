"""Routes for an attack's odds."""

from django.urls import path

from battles.odds import api, views

pages = [path("battles/<uuid:battle_id>/odds/", views.odds, name="odds")]
api_routes = [
    path("battles/<uuid:battle_id>/odds/", api.AttackOdds.as_view()),
    path("battles/<uuid:battle_id>/odds/table/", api.OddsTable.as_view()),
]
