from django.urls import path

from campaign.lists import api, views

urlpatterns = [path("campaigns/<uuid:campaign_id>/lists/", views.lists, name="lists")]
api_urlpatterns = [path("campaigns/<uuid:campaign_id>/lists/", api.CampaignLists.as_view())]
