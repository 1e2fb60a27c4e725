from django.urls import path

from campaign.deletion import api, views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/deletion/", views.deletion, name="deletion"),
    path("campaigns/<uuid:campaign_id>/delete/", views.delete, name="delete"),
]
api_urlpatterns = [path("campaigns/<uuid:campaign_id>/deletion/", api.CampaignDeletion.as_view())]
