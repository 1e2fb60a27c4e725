"""Routes for honours."""

from django.urls import path

from legions.honours import api, views

urlpatterns = [path("legions/<uuid:legion_id>/titans/<slug:tag>/honours/", views.honours, name="honours")]

api_urlpatterns = [path("legions/<uuid:legion_id>/titans/<slug:tag>/honours/", api.Honours.as_view())]
