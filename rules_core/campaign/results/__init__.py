"""Who may change a result, and what a change would do. The events of a result are in `fixtures.result_events`."""
