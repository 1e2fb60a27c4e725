"""Every write to legions and forces. Pages, the API and other apps all come through here."""

from legions.services.forces import (
    Stale,
    clone_force,
    create_force,
    edit_force,
    replace_force,
    restore_force,
    set_visibility,
    undo_change,
)
from legions.services.pricing import choose_catalogue
from legions.services.titans import add_titan, create_legion, rename_legion, update_titan

__all__ = [
    "Stale",
    "add_titan",
    "choose_catalogue",
    "clone_force",
    "create_force",
    "create_legion",
    "edit_force",
    "rename_legion",
    "replace_force",
    "restore_force",
    "set_visibility",
    "undo_change",
    "update_titan",
]
