"""Routes for printouts."""

from django.urls import path

from legions.printouts import api, views

urlpatterns = [path("forces/<uuid:force_id>/print/", views.terminals, name="print")]

api_urlpatterns = [path("forces/<uuid:force_id>/terminals/", api.Terminals.as_view())]
