from django.urls import path

from campaign.settings import api, catalogue_views, objectives, views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/settings/", views.settings, name="settings"),
    path("campaigns/<uuid:campaign_id>/objectives/", objectives.objectives, name="objectives"),
    path("campaigns/<uuid:campaign_id>/cards/", catalogue_views.pinned_cards, name="cards"),
    path("campaigns/<uuid:campaign_id>/cards/adopt/", catalogue_views.adopt, name="adopt"),
]
api_urlpatterns = [
    path("campaigns/<uuid:campaign_id>/settings/", api.CampaignSettings.as_view()),
    path("campaigns/<uuid:campaign_id>/catalogue/", api.PinnedCards.as_view()),
    path("campaigns/<uuid:campaign_id>/catalogue/preview/", api.AdoptionPreview.as_view()),
]
