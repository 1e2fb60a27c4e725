from django.urls import path

from campaign.armoury import api, views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/armoury/", views.armoury, name="armoury"),
    path("campaigns/<uuid:campaign_id>/economy/", views.economy, name="economy"),
]
api_urlpatterns = [
    path("campaigns/<uuid:campaign_id>/economy/", api.EconomyView.as_view()),
    path("campaigns/<uuid:campaign_id>/armoury/<int:number>/", api.ArmouryView.as_view()),
    path("campaigns/<uuid:campaign_id>/armoury/<int:number>/damage/", api.DamageView.as_view()),
    path("campaigns/<uuid:campaign_id>/armoury/<int:number>/refit/", api.RefitView.as_view()),
]
