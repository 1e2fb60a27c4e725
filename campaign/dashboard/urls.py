from django.urls import path

from campaign.dashboard import api, views

urlpatterns = [
    path("campaigns/", views.campaigns, name="list"),
    path("campaigns/<uuid:campaign_id>/", views.dashboard, name="dashboard"),
    path("campaigns/<uuid:campaign_id>/news/", views.news, name="news"),
    path("campaigns/<uuid:campaign_id>/standings/", views.standings, name="standings"),
    path("campaigns/<uuid:campaign_id>/battles/", views.battles, name="battles"),
    path("campaigns/<uuid:campaign_id>/share/", views.share, name="share"),
    path("campaigns/<uuid:campaign_id>/share/print/", views.print_round, name="print_round"),
    path("campaigns/<uuid:campaign_id>/stalls/retry/", views.retry, name="retry_stalls"),
]
api_urlpatterns = [
    path("campaigns/<uuid:campaign_id>/standings/", api.CampaignStandings.as_view()),
    path("campaigns/<uuid:campaign_id>/standings/full/", api.CampaignFullStandings.as_view()),
    path("campaigns/<uuid:campaign_id>/battles/", api.CampaignBattles.as_view()),
    path("campaigns/<uuid:campaign_id>/dashboard/", api.CampaignDashboard.as_view()),
    path("campaigns/<uuid:campaign_id>/live/", api.CampaignLive.as_view(), name="campaign-live"),
    path("campaigns/<uuid:campaign_id>/chat/", api.CampaignChat.as_view()),
    path("campaigns/<uuid:campaign_id>/stalls/", api.Stalls.as_view()),
    path("campaigns/<uuid:campaign_id>/stalls/retry/", api.Retry.as_view()),
]
