from django.urls import path

from battles.set_up import views

pages = [path("battles/<uuid:battle_id>/set-up/", views.set_up_page, name="set_up")]
