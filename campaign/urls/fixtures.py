"""Forces, pairings, results and the campaign's log."""

from django.urls import URLPattern, path

from campaign.api import campaigns, events
from campaign.api import fixtures as fixtures_api
from campaign.views import fixtures, history, playing, printing, reporting, rulings

_FIXTURE = "campaigns/<uuid:campaign_id>/fixtures/<int:fixture_id>/"

urlpatterns: list[URLPattern] = [
    path("campaigns/<uuid:campaign_id>/force/", playing.enter_force, name="enter_force"),
    path(_FIXTURE, fixtures.fixture, name="fixture"),
    path(_FIXTURE + "result/", reporting.report, name="report"),
    path(_FIXTURE + "ruling/", rulings.rule, name="rule"),
    path(_FIXTURE + "print/", printing.print_fixture, name="print_fixture"),
    path("campaigns/<uuid:campaign_id>/battles/<uuid:battle_id>/<slug:page>/", fixtures.via_battle, name="via_battle"),
    path("campaigns/<uuid:campaign_id>/forces/print/", printing.print_forces, name="print_forces"),
    path("campaigns/<uuid:campaign_id>/history/", history.history, name="history"),
    path("campaigns/<uuid:campaign_id>/history/<int:number>/undo/", rulings.undo, name="undo"),
]

api_urlpatterns: list[URLPattern] = [
    path("campaigns/<uuid:campaign_id>/force/", campaigns.OwnForce.as_view()),
    path("campaigns/<uuid:campaign_id>/events/", events.CampaignEvents.as_view()),
    path("campaigns/<uuid:campaign_id>/events/preview/", fixtures_api.EventsPreview.as_view()),
    path("campaigns/<uuid:campaign_id>/fixtures/", fixtures_api.Fixtures.as_view()),
    path(_FIXTURE, fixtures_api.OneFixture.as_view()),
    path(_FIXTURE + "battle/", fixtures_api.FixtureBattle.as_view()),
    path(_FIXTURE + "result/", fixtures_api.FixtureResult.as_view()),
]
