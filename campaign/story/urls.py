from django.urls import path

from campaign.story import api, views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/history/", views.history, name="history"),
    path("campaigns/<uuid:campaign_id>/history/<int:number>/undo/", views.undo, name="undo"),
]
api_urlpatterns = [
    path("campaigns/<uuid:campaign_id>/events/", api.CampaignEvents.as_view()),
    path("campaigns/<uuid:campaign_id>/events/preview/", api.EventsPreview.as_view()),
]
