"""Crews and their honours."""

from django.urls import URLPattern, path

from campaign.api import campaigns
from campaign.views import dashboard

urlpatterns: list[URLPattern] = [
    path("campaigns/<uuid:campaign_id>/crews/", dashboard.crews, name="crews"),
]

api_urlpatterns: list[URLPattern] = [
    path("campaigns/<uuid:campaign_id>/crews/", campaigns.CampaignCrews.as_view()),
]
