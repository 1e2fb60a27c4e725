from django.urls import path

from campaign.information import api, views

urlpatterns = [path("campaigns/<uuid:campaign_id>/information/", views.information, name="information")]
api_urlpatterns = [path("campaigns/<uuid:campaign_id>/information/", api.CampaignInformation.as_view())]
