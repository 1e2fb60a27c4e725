"""Routes for the next season."""

from django.urls import URLPattern, path

from campaign.next_season import api, views

_ADDRESS = "campaigns/<uuid:campaign_id>/next-season/"

urlpatterns: list[URLPattern] = [path(_ADDRESS, views.next_season, name="next_season")]
api_urlpatterns: list[URLPattern] = [path(_ADDRESS, api.NextSeason.as_view())]
