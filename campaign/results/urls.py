from django.urls import path

from campaign.results import api, ruling_views, views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/fixtures/<int:fixture_id>/result/", views.report, name="report"),
    path("campaigns/<uuid:campaign_id>/fixtures/<int:fixture_id>/ruling/", ruling_views.rule, name="rule"),
]
api_urlpatterns = [path("campaigns/<uuid:campaign_id>/fixtures/<int:fixture_id>/result/", api.FixtureResult.as_view())]
