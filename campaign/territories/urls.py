from django.urls import path

from campaign.territories import api, views

urlpatterns = [path("campaigns/<uuid:campaign_id>/map/", views.campaign_map, name="map")]
api_urlpatterns = [path("campaigns/<uuid:campaign_id>/map/", api.MapView.as_view())]
