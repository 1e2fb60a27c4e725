from django.urls import path

from campaign.forces import api, views

urlpatterns = [path("campaigns/<uuid:campaign_id>/force/", views.enter_force, name="enter_force")]
api_urlpatterns = [path("campaigns/<uuid:campaign_id>/force/", api.OwnForce.as_view())]
