"""Sheets of results, and whole campaigns as files."""

from django.urls import URLPattern, path

from campaign.api import sheets as api
from campaign.views import sheets, transfer

urlpatterns: list[URLPattern] = [
    path("campaigns/import/", transfer.import_campaign, name="import_campaign"),
    path("campaigns/<uuid:campaign_id>/export/", transfer.export_campaign, name="export_campaign"),
    path("campaigns/<uuid:campaign_id>/sheets/", sheets.sheets, name="sheets"),
    path("campaigns/<uuid:campaign_id>/sheets/balances/", sheets.opening_balances, name="opening_balances"),
    path("campaigns/<uuid:campaign_id>/sheets/<int:import_id>/undo/", sheets.undo_import, name="undo_import"),
    path("campaigns/<uuid:campaign_id>/results.<slug:kind>", sheets.results, name="results_sheet"),
]

api_urlpatterns: list[URLPattern] = [
    path("campaigns/import/", api.CampaignImport.as_view()),
    path("campaigns/<uuid:campaign_id>/export/", api.CampaignExport.as_view()),
    path("campaigns/<uuid:campaign_id>/sheets/", api.SheetImports.as_view()),
    path("campaigns/<uuid:campaign_id>/sheets/balances/", api.OpeningBalances.as_view()),
    path("campaigns/<uuid:campaign_id>/sheets/balances/preview/", api.BalancePreviews.as_view()),
    path("campaigns/<uuid:campaign_id>/sheets/preview/", api.SheetPreviews.as_view()),
    path("campaigns/<uuid:campaign_id>/sheets/<int:import_id>/", api.OneSheetImport.as_view()),
    path("campaigns/<uuid:campaign_id>/sheets/export/<slug:kind>/", api.ResultsSheet.as_view()),
]
