"""Routes for a battle's file."""

from django.urls import path

from battles.files import api, views

pages = [path("battles/<uuid:battle_id>/file/", views.download, name="file")]
api_routes = [path("battles/<uuid:battle_id>/export/", api.BattleExport.as_view())]
