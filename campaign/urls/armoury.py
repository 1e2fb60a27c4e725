"""The armoury and the map."""

from django.urls import URLPattern, path

from campaign.api import armoury as api
from campaign.views import armoury, house_rules, territories

urlpatterns: list[URLPattern] = [
    path("campaigns/<uuid:campaign_id>/armoury/", armoury.armoury, name="armoury"),
    path("campaigns/<uuid:campaign_id>/economy/", house_rules.economy, name="economy"),
    path("campaigns/<uuid:campaign_id>/map/", territories.campaign_map, name="map"),
]

api_urlpatterns: list[URLPattern] = [
    path("campaigns/<uuid:campaign_id>/economy/", api.EconomyView.as_view()),
    path("campaigns/<uuid:campaign_id>/armoury/<int:number>/", api.ArmouryView.as_view()),
    path("campaigns/<uuid:campaign_id>/armoury/<int:number>/damage/", api.DamageView.as_view()),
    path("campaigns/<uuid:campaign_id>/armoury/<int:number>/refit/", api.RefitView.as_view()),
    path("campaigns/<uuid:campaign_id>/map/", api.MapView.as_view()),
]
