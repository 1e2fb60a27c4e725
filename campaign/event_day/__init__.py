"""The day of an event: its schedule, check-in, and the page from which an organiser runs it."""
