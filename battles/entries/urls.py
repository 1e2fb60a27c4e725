"""Routes for a battle's entries."""

from django.urls import path

from battles.entries import api

api_routes = [
    path("battles/<uuid:battle_id>/", api.BattleState.as_view()),
    path("battles/<uuid:battle_id>/entries/", api.Entries.as_view()),
    path("battles/<uuid:battle_id>/preview/", api.EntryPreview.as_view()),
]
