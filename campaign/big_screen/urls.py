from django.urls import URLPattern, path

from campaign.big_screen import views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/screen/", views.big_screen, name="big_screen"),
    path("campaigns/<uuid:campaign_id>/screen/news/", views.news, name="big_screen_news"),
]
api_urlpatterns: list[URLPattern] = []
