"""Routes: pages at the site's root, the API under /api/v1/."""

from django.urls import path

from catalogues import api, views
from catalogues.card_form import views as cards
from catalogues.missions import urls as missions

app_name = "catalogues"

urlpatterns = [
    path("catalogues/", views.cards_page, name="list"),
    path("catalogues/<uuid:catalogue_id>/", views.catalogue_page, name="catalogue"),
    path("catalogues/<uuid:catalogue_id>/history/", views.history_page, name="history"),
    path("catalogues/<uuid:catalogue_id>/history/<int:version>/restore/", views.new_version, name="restore"),
    path("catalogues/<uuid:catalogue_id>/update/", views.new_version, name="update"),
    path("catalogues/<uuid:catalogue_id>/download/", views.download, name="download"),
    path("catalogues/<uuid:catalogue_id>/upload/", views.upload, name="upload"),
    path("catalogues/<uuid:catalogue_id>/follow/", views.follow, name="follow"),
    path("catalogues/<uuid:catalogue_id>/delete/", views.delete_catalogue, name="delete"),
    path("catalogues/<uuid:catalogue_id>/new/<slug:kind_key>/", cards.new_card, name="new_card"),
    path("catalogues/<uuid:catalogue_id>/cards/<slug:kind_key>/<str:key>/", cards.card_page, name="card"),
    *missions.urlpatterns,
]

api_urlpatterns = [
    path("catalogues/", api.Catalogues.as_view()),
    path("catalogues/<uuid:catalogue_id>/", api.OneCatalogue.as_view()),
    path("catalogues/<uuid:catalogue_id>/cards/", api.Cards.as_view()),
    path("catalogues/<uuid:catalogue_id>/export/", api.CardExport.as_view()),
    path("catalogues/<uuid:catalogue_id>/versions/", api.Versions.as_view()),
    *missions.api_urlpatterns,
]
