"""What careers ask of the apps above, which own the logs that chapters come from."""

from django.dispatch import Signal

# With `owners`, a collection of user ids. Receivers bring those players' chapters up to date before they return.
# Never sent inside a transaction, since a projection may be waiting for the database's write lock.
chapters_wanted = Signal()

# With `titan`, inside a transaction. Receivers stop every campaign from adding to its career.
crew_released = Signal()
