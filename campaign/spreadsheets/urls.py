from django.urls import path

from campaign.spreadsheets import api, views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/sheets/", views.spreadsheets, name="sheets"),
    path("campaigns/<uuid:campaign_id>/sheets/balances/", views.opening_balances, name="opening_balances"),
    path("campaigns/<uuid:campaign_id>/sheets/<int:import_id>/undo/", views.undo_import, name="undo_import"),
    path("campaigns/<uuid:campaign_id>/results.<slug:kind>", views.results, name="results_sheet"),
]
api_urlpatterns = [
    path("campaigns/<uuid:campaign_id>/sheets/", api.SpreadsheetImports.as_view()),
    path("campaigns/<uuid:campaign_id>/sheets/balances/", api.OpeningBalances.as_view()),
    path("campaigns/<uuid:campaign_id>/sheets/balances/preview/", api.BalancePreviews.as_view()),
    path("campaigns/<uuid:campaign_id>/sheets/preview/", api.SpreadsheetPreviews.as_view()),
    path("campaigns/<uuid:campaign_id>/sheets/<int:import_id>/", api.OneSpreadsheetImport.as_view()),
    path("campaigns/<uuid:campaign_id>/sheets/export/<slug:kind>/", api.ResultsSpreadsheet.as_view()),
]
