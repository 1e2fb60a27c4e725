"""Forces, pairings, results and the campaign's log."""

from django.urls import URLPattern, path

from campaign.api import campaigns, events
from campaign.views import playing

urlpatterns: list[URLPattern] = [
    path("campaigns/<uuid:campaign_id>/force/", playing.enter_force, name="enter_force"),
    path("campaigns/<uuid:campaign_id>/challenge/", playing.challenge, name="challenge"),
]

api_urlpatterns: list[URLPattern] = [
    path("campaigns/<uuid:campaign_id>/force/", campaigns.OwnForce.as_view()),
    path("campaigns/<uuid:campaign_id>/events/", events.CampaignEvents.as_view()),
]
