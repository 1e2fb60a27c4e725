"""The odds routes, which `battles.urls` includes."""

from django.urls import path

from battles.odds import api, views

urlpatterns = [path("battles/<uuid:battle_id>/odds/", views.odds, name="odds")]

api_urlpatterns = [
    path("battles/<uuid:battle_id>/odds/", api.AttackOdds.as_view()),
    path("battles/<uuid:battle_id>/odds/table/", api.OddsTable.as_view()),
]
