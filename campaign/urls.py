"""Gathers each feature's routes: pages at the site's root, and the API under /api/v1/."""

from importlib import import_module

FEATURES = (
    "founding", "settings", "members", "forces", "rounds", "missions", "fixtures", "challenges", "results",
    "crews", "armoury", "territories", "story", "war", "posts", "dashboard", "statistics", "spreadsheets", "transfer",
    "webhooks", "battle_lists", "lists", "information", "deletion",
    "awards", "event_day",
    "clock", "big_screen",
)  # fmt: skip
_ROUTES = [import_module(f"campaign.{feature}.urls") for feature in FEATURES]

app_name = "campaign"
urlpatterns = [route for routes in _ROUTES for route in routes.urlpatterns]
api_urlpatterns = [route for routes in _ROUTES for route in routes.api_urlpatterns]
