from django.urls import URLPattern, path

from campaign.event_day import views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/check-in/", views.check_in, name="check_in"),
    path("campaigns/<uuid:campaign_id>/day/", views.run_day, name="run_day"),
]
api_urlpatterns: list[URLPattern] = []
