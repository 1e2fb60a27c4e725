from django.urls import path

from campaign.crews import after_battle_views, api, views

_CAMPAIGN = "campaigns/<uuid:campaign_id>/"

urlpatterns = [
    path(f"{_CAMPAIGN}crews/", views.crews, name="crews"),
    path(f"{_CAMPAIGN}crews/fallen/", views.fallen, name="fallen"),
    path(f"{_CAMPAIGN}crews/rules/", views.crew_rules, name="crew_rules"),
    path(f"{_CAMPAIGN}crews/paperwork/", after_battle_views.after_battle, name="paperwork"),
    path(f"{_CAMPAIGN}fixtures/<int:fixture_id>/after/", after_battle_views.after_battle, name="after_battle"),
    path(f"{_CAMPAIGN}titans/<int:number>/<path:unit>/", views.titan, name="titan"),
    path(f"{_CAMPAIGN}pictures/<int:number>/<path:unit>/", views.picture, name="picture"),
]
api_urlpatterns = [
    path(f"{_CAMPAIGN}crews/", api.CampaignCrews.as_view()),
    path(f"{_CAMPAIGN}crews/fallen/", api.RollOfHonour.as_view()),
    path(f"{_CAMPAIGN}crews/rules/", api.CampaignCrewRules.as_view()),
    path(f"{_CAMPAIGN}titans/<int:number>/<path:unit>/", api.CampaignTitan.as_view()),
    path(f"{_CAMPAIGN}rolls/<int:number>/<path:unit>/", api.CampaignTitanRolls.as_view()),
    path(f"{_CAMPAIGN}pictures/<int:number>/<path:unit>/", api.CampaignTitanPicture.as_view()),
]
