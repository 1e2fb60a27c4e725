"""Routes for agreeing a one-off."""

from django.urls import path

from battles.careers import api, views

pages = [path("battles/<uuid:battle_id>/agreement/", views.agree, name="agree")]
api_routes = [path("battles/<uuid:battle_id>/agreement/", api.ResultAgreement.as_view())]
