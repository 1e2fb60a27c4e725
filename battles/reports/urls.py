"""Routes for a battle's report."""

from django.urls import path

from battles.reports import api, views

pages = [
    path("battles/<uuid:battle_id>/report/", views.report, name="report"),
    path("battles/<uuid:battle_id>/report/link/", views.share, name="share"),
    path("battles/<uuid:battle_id>/steps/", views.steps, name="steps"),
    path("reports/<slug:token>/", views.public_report, name="public_report"),
    path("reports/<slug:token>/steps/", views.public_steps, name="public_steps"),
]
api_routes = [
    path("battles/<uuid:battle_id>/report/", api.WatchersReport.as_view()),
    path("battles/<uuid:battle_id>/report/link/", api.Sharing.as_view()),
    path("battles/<uuid:battle_id>/moments/<int:number>/", api.WatchersMoment.as_view()),
    path("reports/<slug:token>/", api.PublicReport.as_view()),
    path("reports/<slug:token>/moments/<int:number>/", api.PublicMoment.as_view()),
]
