"""Gathers each feature's routes: pages at the site's root, the API under /api/v1/."""

from battles.careers import urls as careers
from battles.corrections import urls as corrections
from battles.entries import urls as entries
from battles.files import urls as files
from battles.invitations import urls as invitations
from battles.live import urls as live
from battles.odds import urls as odds
from battles.reports import urls as reports
from battles.results import urls as results
from battles.set_up import urls as set_up
from battles.starting import urls as starting
from battles.table import urls as table

app_name = "battles"

urlpatterns = [
    *starting.pages,
    *invitations.pages,
    *set_up.pages,
    *table.pages,
    *corrections.pages,
    *files.pages,
    *results.pages,
    *careers.pages,
    *odds.pages,
    *reports.pages,
]
api_urlpatterns = [
    *starting.api_routes,
    *invitations.api_routes,
    *entries.api_routes,
    *live.api_routes,
    *files.api_routes,
    *results.api_routes,
    *careers.api_routes,
    *odds.api_routes,
    *reports.api_routes,
]
