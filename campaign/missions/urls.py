from django.urls import path

from campaign.missions import api, views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/rounds/<int:number>/mission/", views.mission, name="mission"),
    path("campaigns/<uuid:campaign_id>/rounds/<int:number>/mission/set/", views.set_mission, name="set_mission"),
]
api_urlpatterns = [
    path("campaigns/<uuid:campaign_id>/rounds/<int:number>/mission/", api.RoundsMission.as_view()),
    path("campaigns/<uuid:campaign_id>/rounds/<int:number>/mission/roll/", api.RollOfMission.as_view()),
]
