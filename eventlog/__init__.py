"""Append-only, hash-chained logs, and the dispatcher that keeps their projections current. Knows no game."""
