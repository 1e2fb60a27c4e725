"""Routes: pages at the site's root, the API under /api/v1/."""

from django.urls import path

from battles.careers import api as agreement_api
from battles.careers import views
from battles.corrections import views as correcting
from battles.entries import api as battles_api
from battles.odds import api as odds_api
from battles.odds import views as odds
from battles.reports import api as reports_api
from battles.reports import views as reports
from battles.results import views as results
from battles.starting import views as starting
from battles.table import views as watching

app_name = "battles"

urlpatterns = [
    path("battles/", starting.battle_list, name="list"),
    path("terminal-worker.js", watching.service_worker, name="worker"),
    path("battles/new/", starting.new_battle, name="new"),
    path("battles/<uuid:battle_id>/", watching.battle_page, name="battle"),
    path("battles/<uuid:battle_id>/file/", watching.download, name="file"),
    path("battles/<uuid:battle_id>/result/", results.enter_result, name="result"),
    path("battles/<uuid:battle_id>/entries/<int:number>/", correcting.correct, name="correct"),
    path("battles/<uuid:battle_id>/agreement/", views.agree, name="agree"),
    path("battles/<uuid:battle_id>/odds/", odds.odds, name="odds"),
    path("battles/<uuid:battle_id>/report/", reports.for_watchers, name="report"),
    path("battles/<uuid:battle_id>/report/link/", reports.share, name="share"),
    path("battles/<uuid:battle_id>/steps/", reports.for_watchers, {"stepping": True}, name="steps"),
    path("reports/<slug:token>/", reports.for_the_public, name="public_report"),
    path("reports/<slug:token>/steps/", reports.for_the_public, {"stepping": True}, name="public_steps"),
]

api_urlpatterns = [
    path("battles/", battles_api.Battles.as_view()),
    path("battles/<uuid:battle_id>/", battles_api.BattleState.as_view()),
    path("battles/<uuid:battle_id>/entries/", battles_api.Entries.as_view()),
    path("battles/<uuid:battle_id>/preview/", battles_api.Preview.as_view()),
    path("battles/<uuid:battle_id>/export/", battles_api.Export.as_view()),
    path("battles/<uuid:battle_id>/result/", battles_api.Score.as_view()),
    path("battles/<uuid:battle_id>/agreement/", agreement_api.Agreement.as_view()),
    path("battles/<uuid:battle_id>/odds/", odds_api.AttackOdds.as_view()),
    path("battles/<uuid:battle_id>/odds/table/", odds_api.OddsTable.as_view()),
    path("battles/<uuid:battle_id>/report/", reports_api.Report.as_view()),
    path("battles/<uuid:battle_id>/report/link/", reports_api.Link.as_view()),
    path("battles/<uuid:battle_id>/moments/<int:number>/", reports_api.BattleMoment.as_view()),
    path("reports/<slug:token>/", reports_api.PublicReport.as_view()),
    path("reports/<slug:token>/moments/<int:number>/", reports_api.PublicMoment.as_view()),
]
