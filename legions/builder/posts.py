"""Reads what the builder page posts, and makes the change."""

import msgspec
from django.db import transaction
from django.http import QueryDict

from eventlog.store import sent_with
from legions.builder.controls import ShownField
from legions.forces import history, selectors, services
from legions.models import Force
from rules_core.documents import Json
from rules_core.refusal import Refusal
from sitekit.posts import number_in, numbers_in


@transaction.atomic
def edit(force: Force, data: QueryDict, key: str) -> Force:
    """Changes to different fields merge, from any number of phones. One that would hide another's is refused."""
    if "was" in data:
        force = services.latest(force)
        if _changed_elsewhere(force, data) and not sent_with(force.stream_id, key):
            _refuse_overwriting(force, data)
    return services.edit_force(force=force, edit=_edit_in(data), key=key)


@transaction.atomic
def undo(force: Force, data: QueryDict, key: str) -> Force:
    """Reverses only the change that the button named."""
    force = services.latest(force)
    last = history.undoable(force)
    if last and last.number != number_in(data, "undoes") and not sent_with(force.stream_id, key):
        raise Refusal("stale", f"Nothing was undone, since the last change is now another: {last.summary}.")
    return services.undo_change(force=force, key=key)


def _edit_in(data: QueryDict) -> Json:
    if "sends" in data:
        try:
            return msgspec.json.decode(data.get("sends", ""), type=Json)
        except (msgspec.DecodeError, RecursionError):
            raise Refusal("malformed", "That button could not be read. Reload the page and try again.") from None
    return {name: data.get(name) or None for name in ("at", "set", "value", "add", "remove") if name in data}


def _changed_elsewhere(force: Force, data: QueryDict) -> bool:
    """`seen` is the version that the page showed, and `own` lists those that this phone has made since."""
    since = range((number_in(data, "seen") or 0) + 1, force.stream.head + 1)
    return len(since) > sum(number in since for number in numbers_in(data, "own"))


def _refuse_overwriting(force: Force, data: QueryDict) -> None:
    at, name = data.get("at", ""), data.get("set")
    panels = force.game.forces.outline(selectors.owners_document(force), (), at).walk()
    field = next((field for panel in panels if panel.key == at for field in panel.fields if field.name == name), None)
    if field is None:
        raise services.Stale
    shown = ShownField(at, field)
    if shown.text not in (data.get("was"), data.get("value")):
        now = shown.chosen[0].label if shown.chosen else shown.text or "nothing"
        raise Refusal("stale", f"{field.label} was changed elsewhere, to {now}. Change it again to replace that.")
