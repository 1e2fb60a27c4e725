from django.urls import path

from campaign.rounds import api, pairing_views, table_views, team_views, views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/organise/", views.organise, name="organise"),
    path("campaigns/<uuid:campaign_id>/finish/", views.finish, name="finish"),
    path("campaigns/<uuid:campaign_id>/rounds/<int:number>/pair/", pairing_views.pair, name="pair"),
    path("campaigns/<uuid:campaign_id>/rounds/<int:number>/open/", pairing_views.open_round, name="open_round"),
    path("campaigns/<uuid:campaign_id>/rounds/<int:number>/teams/", team_views.team_game, name="team_game"),
    path("campaigns/<uuid:campaign_id>/fixtures/<int:fixture_id>/teams/", team_views.rearrange, name="rearrange"),
    path("campaigns/<uuid:campaign_id>/fixtures/<int:fixture_id>/table/", table_views.move_game, name="move_game"),
]
api_urlpatterns = [
    path("campaigns/<uuid:campaign_id>/rounds/", api.Rounds.as_view()),
    path("campaigns/<uuid:campaign_id>/rounds/<int:number>/pairings/", api.RoundPairings.as_view()),
    path("campaigns/<uuid:campaign_id>/overview/", api.CampaignOverview.as_view()),
    path("campaigns/<uuid:campaign_id>/finish/", api.CampaignEnd.as_view()),
]
