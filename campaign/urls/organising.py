"""Founding, joining and running a campaign."""

from django.urls import URLPattern, path

from campaign.api import campaigns
from campaign.api import cards as cards_api
from campaign.views import cards, joining, playing

urlpatterns: list[URLPattern] = [
    path("campaigns/", joining.campaigns, name="list"),
    path("campaigns/new/", joining.new_campaign, name="new"),
    path("join/<slug:invite>/", joining.invitation, name="invitation"),
    path("campaigns/<uuid:campaign_id>/cards/", cards.pinned_cards, name="cards"),
    path("campaigns/<uuid:campaign_id>/cards/adopt/", cards.adopt, name="adopt"),
    path("campaigns/<uuid:campaign_id>/rounds/<int:number>/open/", playing.open_round, name="open_round"),
]

api_urlpatterns: list[URLPattern] = [
    path("campaigns/", campaigns.Campaigns.as_view()),
    path("campaigns/<uuid:campaign_id>/", campaigns.OneCampaign.as_view()),
    path("campaigns/<uuid:campaign_id>/join/", campaigns.Join.as_view()),
    path("campaigns/<uuid:campaign_id>/catalogue/", cards_api.PinnedCards.as_view()),
    path("campaigns/<uuid:campaign_id>/catalogue/preview/", cards_api.AdoptionPreview.as_view()),
    path("campaigns/<uuid:campaign_id>/rounds/", campaigns.Rounds.as_view()),
]
