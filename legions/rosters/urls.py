"""Routes for uploading a roster."""

from django.urls import path

from legions.rosters import api, views

urlpatterns = [
    path("forces/upload/", views.upload, name="upload"),
    path("forces/upload/answer/", views.answer, name="answer_upload"),
    path("forces/upload/keep/", views.keep, name="keep_upload"),
]

api_urlpatterns = [path("forces/preview/", api.PreviewRoster.as_view())]
