from django.urls import path

from campaign.founding import api, views

urlpatterns = [
    path("campaigns/new/", views.new_campaign, name="new"),
    path("campaigns/<uuid:campaign_id>/next-season/", views.next_season, name="next_season"),
]
api_urlpatterns = [
    path("campaigns/", api.Campaigns.as_view()),
    path("campaigns/<uuid:campaign_id>/", api.OneCampaign.as_view()),
    path("campaigns/<uuid:campaign_id>/next-season/", api.NextSeason.as_view()),
]
