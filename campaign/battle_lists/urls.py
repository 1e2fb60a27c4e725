from django.urls import path

from campaign.battle_lists import api, views

_FORCE = "campaigns/<uuid:campaign_id>/fixtures/<int:fixture_id>/force/"

urlpatterns = [path(_FORCE, views.battle_force, name="battle_force")]
api_urlpatterns = [path(_FORCE, api.FixtureForce.as_view())]
