"""How higher apps hear of a catalogue's changes."""

from django.dispatch import Signal

# Sent with `catalogue`, inside the transaction that saves a new version.
version_saved = Signal()
