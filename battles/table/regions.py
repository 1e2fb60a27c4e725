"""The parts of the battle page that are drawn apart."""

import json

from rules_core.documents import Json
from sitekit import regions


class Region(regions.Region):
    folder = "battles/table"


def as_json(entry: Json) -> str:
    """An entry as a button's value. The template escapes it."""
    return json.dumps(entry, separators=(",", ":"))
