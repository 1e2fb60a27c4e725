"""Every feature's routes: pages at the site's root, the API under /api/v1/."""

from legions.builder import urls as builder
from legions.forces import urls as forces
from legions.honours import urls as honours
from legions.odds import urls as odds
from legions.printouts import urls as printouts
from legions.rosters import urls as rosters
from legions.showcase import urls as showcase
from legions.titans import urls as titans

app_name = "legions"

_FEATURES = (titans, honours, showcase, forces, builder, rosters, printouts, odds)
urlpatterns = [route for feature in _FEATURES for route in feature.urlpatterns]
api_urlpatterns = [route for feature in _FEATURES for route in feature.api_urlpatterns]
