"""Checks the logs, and all that is worked out from them: the work behind `verify` and `rebuild`."""
