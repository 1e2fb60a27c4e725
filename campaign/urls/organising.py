"""Founding, joining and running a campaign."""

from django.urls import URLPattern, path

from campaign.api import campaigns
from campaign.api import cards as cards_api
from campaign.api import organising as organising_api
from campaign.api import stalls as stalls_api
from campaign.views import cards, joining, objectives, organising, pairing, players, stalls

_CAMPAIGN = "campaigns/<uuid:campaign_id>/"
_MEMBER = f"{_CAMPAIGN}members/<int:number>/"

urlpatterns: list[URLPattern] = [
    path("campaigns/", joining.campaigns, name="list"),
    path("campaigns/new/", joining.new_campaign, name="new"),
    path("join/<slug:invite>/", joining.invitation, name="invitation"),
    path("campaigns/<uuid:campaign_id>/cards/", cards.pinned_cards, name="cards"),
    path("campaigns/<uuid:campaign_id>/cards/adopt/", cards.adopt, name="adopt"),
    path("campaigns/<uuid:campaign_id>/rounds/<int:number>/open/", pairing.open_round, name="open_round"),
    path(f"{_CAMPAIGN}rounds/<int:number>/pair/", pairing.pair, name="pair"),
    path(f"{_CAMPAIGN}organise/", organising.organise, name="organise"),
    path(f"{_CAMPAIGN}settings/", organising.settings, name="settings"),
    path(f"{_CAMPAIGN}objectives/", objectives.objectives, name="objectives"),
    path(f"{_CAMPAIGN}stalls/retry/", stalls.retry, name="retry_stalls"),
    path(f"{_CAMPAIGN}finish/", organising.finish, name="finish"),
    path(f"{_CAMPAIGN}invitation/", players.replace_invitation, name="replace_invitation"),
    path(f"{_CAMPAIGN}players/", players.players, name="players"),
    path(f"{_CAMPAIGN}players/<int:number>/", players.player, name="player"),
]

api_urlpatterns: list[URLPattern] = [
    path("campaigns/", campaigns.Campaigns.as_view()),
    path("campaigns/<uuid:campaign_id>/", campaigns.OneCampaign.as_view()),
    path("campaigns/<uuid:campaign_id>/join/", campaigns.Join.as_view()),
    path("campaigns/<uuid:campaign_id>/catalogue/", cards_api.PinnedCards.as_view()),
    path("campaigns/<uuid:campaign_id>/catalogue/preview/", cards_api.AdoptionPreview.as_view()),
    path("campaigns/<uuid:campaign_id>/rounds/", campaigns.Rounds.as_view()),
    path(f"{_CAMPAIGN}rounds/<int:number>/pairings/", organising_api.RoundPairings.as_view()),
    path(f"{_CAMPAIGN}settings/", organising_api.CampaignSettings.as_view()),
    path(f"{_CAMPAIGN}overview/", organising_api.CampaignOverview.as_view()),
    path(f"{_CAMPAIGN}stalls/", stalls_api.Stalls.as_view()),
    path(f"{_CAMPAIGN}stalls/retry/", stalls_api.Retry.as_view()),
    path(f"{_CAMPAIGN}finish/", organising_api.Ending.as_view()),
    path(f"{_CAMPAIGN}invitation/", organising_api.ReplacedInvitation.as_view()),
    path(f"{_CAMPAIGN}members/", organising_api.Names.as_view()),
    path(f"{_MEMBER}name/", organising_api.Name.as_view()),
    path(f"{_MEMBER}claim/", organising_api.Offer.as_view()),
    path(f"{_MEMBER}role/", organising_api.Role.as_view()),
    path(f"{_MEMBER}withdrawal/", organising_api.Withdrawal.as_view()),
]
