"""The dashboard and the standings."""

from django.urls import URLPattern, path

from campaign.api import campaigns
from campaign.views import dashboard

urlpatterns: list[URLPattern] = [
    path("campaigns/<uuid:campaign_id>/", dashboard.dashboard, name="dashboard"),
    path("campaigns/<uuid:campaign_id>/news/", dashboard.news, name="news"),
    path("campaigns/<uuid:campaign_id>/battles/", dashboard.battles, name="battles"),
]

api_urlpatterns: list[URLPattern] = [
    path("campaigns/<uuid:campaign_id>/standings/", campaigns.CampaignStandings.as_view()),
]
