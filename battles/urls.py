"""Routes: pages at the site's root, the API under /api/v1/."""

from django.urls import path

from battles import api
from battles.odds import urls as odds
from battles.report import urls as report
from battles.views import correcting, reporting, starting, watching

app_name = "battles"

urlpatterns = [
    path("battles/", starting.battle_list, name="list"),
    path("terminal-worker.js", watching.service_worker, name="worker"),
    path("battles/new/", starting.new_battle, name="new"),
    path("battles/<uuid:battle_id>/", watching.battle_page, name="battle"),
    path("battles/<uuid:battle_id>/file/", watching.download, name="file"),
    path("battles/<uuid:battle_id>/result/", reporting.report, name="result"),
    path("battles/<uuid:battle_id>/entries/<int:number>/", correcting.correct, name="correct"),
    *odds.urlpatterns,
    *report.urlpatterns,
]

api_urlpatterns = [
    path("battles/", api.Battles.as_view()),
    path("battles/<uuid:battle_id>/", api.BattleState.as_view()),
    path("battles/<uuid:battle_id>/entries/", api.Entries.as_view()),
    path("battles/<uuid:battle_id>/preview/", api.Preview.as_view()),
    path("battles/<uuid:battle_id>/export/", api.Export.as_view()),
    path("battles/<uuid:battle_id>/result/", api.Score.as_view()),
    *odds.api_urlpatterns,
    *report.api_urlpatterns,
]
