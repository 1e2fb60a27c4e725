"""What battles tell the apps above them."""

from django.dispatch import Signal

# Sent inside the transaction that saves a result, with `battle`, `result` (the `BattleResult` just saved) and
# `was_ended`, which is whether the result that it replaces was of an ended battle. It may repeat for the same entry.
battle_scored = Signal()
