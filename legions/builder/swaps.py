"""A unit's panel is keyed by its Titan, so swapping the Titan changes the key. The page is told, and follows it."""

from legions.forces import history
from legions.models import Force


def key_after(force: Force, version: int, key: str) -> str:
    """The key of the panel that took this one's place in that change, or else the same key."""
    before, after = (_keys(force, number) for number in (version - 1, version))
    return next(iter(after - before)) if before - after == {key} and len(after - before) == 1 else key


def _keys(force: Force, version: int) -> set[str]:
    document = history.document_at(force, version)
    return {panel.key for panel in force.game.forces.outline(document, (), "").walk()} if document else set()
