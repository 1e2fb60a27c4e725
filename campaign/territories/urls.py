from django.urls import path

from campaign.territories import api, editor_views, views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/map/", views.campaign_map, name="map"),
    path("campaigns/<uuid:campaign_id>/map/picture/", views.picture, name="map_picture"),
    path("campaigns/<uuid:campaign_id>/map/edit/", editor_views.edit_map, name="edit_map"),
    path("campaigns/<uuid:campaign_id>/map/upload/", editor_views.upload_picture, name="upload_map"),
]
api_urlpatterns = [
    path("campaigns/<uuid:campaign_id>/map/", api.MapView.as_view()),
    path("campaigns/<uuid:campaign_id>/map/picture/", api.MapPictureView.as_view()),
]
