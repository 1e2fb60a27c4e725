"""The dashboard and the standings."""

from django.urls import URLPattern, path

from campaign.api import dashboard as api
from campaign.views import dashboard

urlpatterns: list[URLPattern] = [
    path("campaigns/<uuid:campaign_id>/", dashboard.dashboard, name="dashboard"),
    path("campaigns/<uuid:campaign_id>/news/", dashboard.news, name="news"),
    path("campaigns/<uuid:campaign_id>/standings/", dashboard.standings, name="standings"),
    path("campaigns/<uuid:campaign_id>/battles/", dashboard.battles, name="battles"),
    path("campaigns/<uuid:campaign_id>/share/", dashboard.share, name="share"),
    path("campaigns/<uuid:campaign_id>/share/print/", dashboard.print_round, name="print_round"),
]

api_urlpatterns: list[URLPattern] = [
    path("campaigns/<uuid:campaign_id>/standings/", api.CampaignStandings.as_view()),
    path("campaigns/<uuid:campaign_id>/standings/full/", api.CampaignFullStandings.as_view()),
    path("campaigns/<uuid:campaign_id>/battles/", api.CampaignBattles.as_view()),
    path("campaigns/<uuid:campaign_id>/dashboard/", api.CampaignDashboard.as_view()),
    path("campaigns/<uuid:campaign_id>/chat/", api.CampaignChat.as_view()),
]
