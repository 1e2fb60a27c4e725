"""Routes for the live page."""

from django.urls import path

from battles.table import views

pages = [
    path("battles/<uuid:battle_id>/", views.battle_page, name="battle"),
    path("terminal-worker.js", views.service_worker, name="worker"),
]
