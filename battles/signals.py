"""What battles tell the apps above them."""

from django.dispatch import Signal

# Sent inside the transaction that saves a result, with `battle`, `result` (the `BattleResult` just saved), `was_ended`
# (whether the result that it replaces was of an ended battle) and `logged_by` (the id of the user who logged the last
# entry). It may repeat for the same entry.
battle_scored = Signal()
