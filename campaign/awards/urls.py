from django.urls import path

from campaign.awards import api, views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/prizes/", views.prizes, name="prizes"),
    path("campaigns/<uuid:campaign_id>/vote/", views.vote, name="vote"),
    path("campaigns/<uuid:campaign_id>/awards/", views.awards, name="awards"),
]
api_urlpatterns = [
    path("campaigns/<uuid:campaign_id>/prizes/", api.CampaignPrizes.as_view()),
    path("campaigns/<uuid:campaign_id>/voting/", api.Voting.as_view()),
    path("campaigns/<uuid:campaign_id>/voting/ballot/", api.Ballot.as_view()),
]
