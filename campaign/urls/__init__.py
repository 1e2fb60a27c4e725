"""Routes: pages at the site's root, the API under /api/v1/."""

from campaign.challenges import urls as challenges
from campaign.next_season import urls as next_season
from campaign.urls import armoury, crews, dashboard, fixtures, organising, sheets

app_name = "campaign"

_PARTS = (organising, dashboard, fixtures, challenges, next_season, crews, armoury, sheets)
urlpatterns = [route for part in _PARTS for route in part.urlpatterns]
api_urlpatterns = [route for part in _PARTS for route in part.api_urlpatterns]
