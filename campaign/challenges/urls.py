from django.urls import path

from campaign.challenges import api, views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/challenge/", views.challenge, name="challenge"),
    path("campaigns/<uuid:campaign_id>/fixtures/<int:fixture_id>/answer/", views.answer, name="answer_challenge"),
]
api_urlpatterns = [path("campaigns/<uuid:campaign_id>/challenges/", api.Challenges.as_view())]
