"""Routes for correcting an entry."""

from django.urls import path

from battles.corrections import views

pages = [path("battles/<uuid:battle_id>/entries/<int:number>/", views.correct, name="correct")]
