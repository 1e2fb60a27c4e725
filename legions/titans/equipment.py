"""What a legion's Titans last carried. The builder asks on every edit, so each version of a force is read once."""

import json
from collections.abc import Collection, Mapping
from functools import lru_cache

from django.db.models import TextField
from django.db.models.functions import Cast

from catalogues.models import game_of
from legions.models import Force, Legion
from rules_core.registry import ruleset_named

FORCES_SEARCHED = 20


def last_equipment(legion: Legion, tags: Collection[str], *, apart_from: Force | None) -> dict[str, tuple[str, ...]]:
    """By tag, from the most recently changed force in which the Titan carries anything. It takes one query."""
    others = legion.forces.exclude(pk=apart_from.pk) if apart_from else legion.forces.all()
    latest = others.order_by("-changed").values_list("catalogue__edition", Cast("document", TextField()))
    found: dict[str, tuple[str, ...]] = {}
    for edition, text in reversed(list(latest[:FORCES_SEARCHED])):
        found |= _equipment_in(legion.ruleset, edition, text)
    return {tag: found[tag] for tag in tags if tag in found}


@lru_cache(maxsize=10 * FORCES_SEARCHED)
def _equipment_in(ruleset: str, edition: str | None, text: str) -> Mapping[str, tuple[str, ...]]:
    game = game_of(edition) if edition else ruleset_named(ruleset)
    return {unit.id: unit.equipment for unit in game.forces.check(json.loads(text)).units if unit.equipment}
