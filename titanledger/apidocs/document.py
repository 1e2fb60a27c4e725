"""The OpenAPI document, with its routes sorted into topics."""

import re
from functools import cache
from typing import Any

from django.conf import settings
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema

from rules_core.documents import Json
from titanledger.accounts.tokens import TokenAuthentication

PREFIX = "/api/v1/"
_CAMPAIGN = "campaigns/{campaign_id}/"
# In the order in which they are shown. A route belongs to the topic that matches most of its path.
_TOPICS = {
    "Battles": "battles/|invitations/",
    "Battle reports": "reports/|battles/{battle_id}/(report|moments)/",
    "Forces": "forces/",
    "Legions": "legions/|games/",
    "Catalogues": "catalogues/|missions/",
    "Campaigns": "campaigns/",
    "Campaign players": f"{_CAMPAIGN}(members|join|invitation|force)/",
    "Campaign rounds": f"{_CAMPAIGN}(rounds|clock|fixtures|battles|overview|chat|statistics|standings)/",
    "Campaign crews": f"{_CAMPAIGN}(crews|titans|rolls|pictures)/",
    "Campaign armouries": f"{_CAMPAIGN}(armoury|economy|map)/",
    "Campaign prizes": f"{_CAMPAIGN}(prizes|voting)/",
    "Campaign posts": f"{_CAMPAIGN}posts/",
    "Campaign webhooks": f"{_CAMPAIGN}webhooks/",
    "Campaign files": f"campaigns/import/|{_CAMPAIGN}(sheets|export)/",
    "Account": "account/",
    "Other": "",
}


class TokenScheme(OpenApiAuthenticationExtension):
    target_class = TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "apiKey", "in": "header", "name": "Authorization", "description": "`Token ` and your token"}


def openapi_document() -> Json:
    """It is slow to make and anyone may ask for it, so all callers share one. None may change it."""
    return _document_of(settings.ROOT_URLCONF)


@cache
def _document_of(urlconf: str) -> Json:
    document: Any = SchemaGenerator(urlconf=urlconf).get_schema(public=True)
    topics = {path: _topic_of(path.removeprefix(PREFIX)) for path in document["paths"]}
    for path, operations in document["paths"].items():
        for operation in operations.values():
            operation["tags"] = [topics[path]]
    # Every reply has them. A request may leave them out beside `bands`, which one shared schema cannot say.
    if objective := document["components"]["schemas"].get("CampaignObjective"):
        objective["required"] = sorted({*objective["required"], "points"})
    return document | {"tags": [{"name": topic} for topic in _TOPICS if topic in topics.values()]}


def _topic_of(route: str) -> str:
    matched = {topic: found.end() for topic, pattern in _TOPICS.items() if (found := re.match(pattern, route))}
    return max(matched, key=matched.__getitem__)
