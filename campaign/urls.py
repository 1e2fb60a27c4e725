"""Routes: pages at the site's root, the API under /api/v1/."""

from django.urls import path

from campaign import api, cards_api
from campaign.views import cards, dashboard, joining, playing

app_name = "campaign"

urlpatterns = [
    path("campaigns/", joining.campaigns, name="list"),
    path("campaigns/new/", joining.new_campaign, name="new"),
    path("join/<slug:invite>/", joining.invitation, name="invitation"),
    path("campaigns/<uuid:campaign_id>/", dashboard.dashboard, name="dashboard"),
    path("campaigns/<uuid:campaign_id>/news/", dashboard.news, name="news"),
    path("campaigns/<uuid:campaign_id>/crews/", dashboard.crews, name="crews"),
    path("campaigns/<uuid:campaign_id>/battles/", dashboard.battles, name="battles"),
    path("campaigns/<uuid:campaign_id>/cards/", cards.pinned_cards, name="cards"),
    path("campaigns/<uuid:campaign_id>/cards/adopt/", cards.adopt, name="adopt"),
    path("campaigns/<uuid:campaign_id>/force/", playing.enter_force, name="enter_force"),
    path("campaigns/<uuid:campaign_id>/challenge/", playing.challenge, name="challenge"),
    path("campaigns/<uuid:campaign_id>/rounds/<int:number>/open/", playing.open_round, name="open_round"),
]

api_urlpatterns = [
    path("campaigns/", api.Campaigns.as_view()),
    path("campaigns/<uuid:campaign_id>/", api.OneCampaign.as_view()),
    path("campaigns/<uuid:campaign_id>/join/", api.Join.as_view()),
    path("campaigns/<uuid:campaign_id>/force/", api.OwnForce.as_view()),
    path("campaigns/<uuid:campaign_id>/catalogue/", cards_api.PinnedCards.as_view()),
    path("campaigns/<uuid:campaign_id>/catalogue/preview/", cards_api.AdoptionPreview.as_view()),
    path("campaigns/<uuid:campaign_id>/rounds/", api.Rounds.as_view()),
    path("campaigns/<uuid:campaign_id>/standings/", api.CampaignStandings.as_view()),
    path("campaigns/<uuid:campaign_id>/crews/", api.CampaignCrews.as_view()),
]
