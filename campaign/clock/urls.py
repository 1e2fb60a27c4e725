from django.urls import path

from campaign.clock import api, views

urlpatterns = [path("campaigns/<uuid:campaign_id>/clock/", views.work_clock, name="clock")]
api_urlpatterns = [path("campaigns/<uuid:campaign_id>/clock/", api.CampaignClock.as_view(), name="campaign-clock")]
