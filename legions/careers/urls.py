"""Routes for careers."""

from django.urls import path

from legions.careers import api, views

urlpatterns = [path("legions/<uuid:legion_id>/titans/<slug:tag>/release/", views.release, name="release")]

api_urlpatterns = [path("legions/<uuid:legion_id>/titans/<slug:tag>/release/", api.Release.as_view())]
