"""Routes for correcting an entry, and for giving a fate late."""

from django.urls import path

from battles.corrections import views

pages = [
    path("battles/<uuid:battle_id>/entries/<int:number>/", views.correct, name="correct"),
    path("battles/<uuid:battle_id>/fate/", views.give_fate, name="fate"),
]
