"""Every write to legions and forces. Pages, the API and other apps all come through here."""

from legions.services.forces import Stale, create_force, edit_force, replace_force
from legions.services.titans import add_titan, create_legion, rename_legion, update_titan

__all__ = [
    "Stale",
    "add_titan",
    "create_force",
    "create_legion",
    "edit_force",
    "rename_legion",
    "replace_force",
    "update_titan",
]
