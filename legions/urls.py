"""Routes: pages at the site's root, the API under /api/v1/."""

from django.urls import URLPattern

app_name = "legions"

urlpatterns: list[URLPattern] = []

api_urlpatterns: list[URLPattern] = []
