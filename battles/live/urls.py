from django.urls import path

from battles.live import api

api_routes = [path("battles/<uuid:battle_id>/live/", api.BattleLive.as_view(), name="battle-live")]
