from django.urls import path

from campaign.transfer import api, views

urlpatterns = [
    path("campaigns/import/", views.import_campaign, name="import_campaign"),
    path("campaigns/<uuid:campaign_id>/export/", views.export_campaign, name="export_campaign"),
]
api_urlpatterns = [
    path("campaigns/import/", api.CampaignImport.as_view()),
    path("campaigns/<uuid:campaign_id>/export/", api.CampaignExport.as_view()),
]
