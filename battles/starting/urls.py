"""Routes for listing and starting battles."""

from django.urls import path

from battles.starting import api, views

pages = [path("battles/", views.battle_list, name="list"), path("battles/new/", views.new_battle, name="new")]
api_routes = [path("battles/", api.Battles.as_view())]
