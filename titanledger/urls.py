"""Every route of the site. Each app lists its own. They are tried in order, so battles come first."""

from django.urls import include, path, re_path

from battles import urls as battles
from campaign import urls as campaign
from catalogues import urls as catalogues
from legions import urls as legions
from titanledger.accounts import urls as accounts
from titanledger.apidocs import views as apidocs
from titanledger.failures import answer_bad_request, answer_failure
from titanledger.front.waits import progress
from titanledger.views import healthz, home

api_urlpatterns = [
    *battles.api_urlpatterns,
    *accounts.api_urlpatterns,
    *legions.api_urlpatterns,
    *catalogues.api_urlpatterns,
    *campaign.api_urlpatterns,
    path("schema/", apidocs.Schema.as_view(), name="api-schema"),
    path("docs/", apidocs.reference, name="api-docs"),
]

urlpatterns = [
    path("", home, name="home"),
    path("healthz", healthz, name="healthz"),
    path("progress/", progress, name="progress"),
    path("api/v1/", include(api_urlpatterns)),
    re_path(r"^api/", apidocs.no_such_route),
    path("", include(battles)),
    path("", include(accounts)),
    path("", include(legions)),
    path("", include(catalogues)),
    path("", include(campaign)),
]

handler400 = answer_bad_request
handler500 = answer_failure
