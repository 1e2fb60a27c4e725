"""Crews and their honours. A Titan is addressed by its member's number and its id in their force."""

from django.urls import URLPattern, path

from campaign.api import campaigns
from campaign.api import crews as api
from campaign.views import crews, house_rules
from campaign.views.after_battle import after_battle

_CAMPAIGN = "campaigns/<uuid:campaign_id>/"
_TITAN = "<int:number>/<path:unit>/"

urlpatterns: list[URLPattern] = [
    path(f"{_CAMPAIGN}crews/", crews.crews, name="crews"),
    path(f"{_CAMPAIGN}crews/fallen/", crews.fallen, name="fallen"),
    path(f"{_CAMPAIGN}crews/rules/", house_rules.crew_rules, name="crew_rules"),
    path(f"{_CAMPAIGN}crews/paperwork/", after_battle, name="paperwork"),
    path(f"{_CAMPAIGN}fixtures/<int:fixture_id>/after/", after_battle, name="after_battle"),
    path(f"{_CAMPAIGN}titans/{_TITAN}", crews.titan, name="titan"),
    path(f"{_CAMPAIGN}pictures/{_TITAN}", crews.picture, name="picture"),
]

api_urlpatterns: list[URLPattern] = [
    path(f"{_CAMPAIGN}crews/", campaigns.CampaignCrews.as_view()),
    path(f"{_CAMPAIGN}crews/fallen/", api.Fallen.as_view()),
    path(f"{_CAMPAIGN}crews/rules/", api.Rules.as_view()),
    path(f"{_CAMPAIGN}titans/{_TITAN}", api.Titan.as_view()),
    path(f"{_CAMPAIGN}rolls/{_TITAN}", api.Rolls.as_view()),
    path(f"{_CAMPAIGN}pictures/{_TITAN}", api.TitanPicture.as_view()),
]
