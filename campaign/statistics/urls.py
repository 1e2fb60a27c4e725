from django.urls import path

from campaign.statistics import api, views

urlpatterns = [path("campaigns/<uuid:campaign_id>/statistics/", views.statistics, name="statistics")]
api_urlpatterns = [path("campaigns/<uuid:campaign_id>/statistics/", api.CampaignStatistics.as_view())]
