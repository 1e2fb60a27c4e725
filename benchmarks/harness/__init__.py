"""Runs a benchmark on a throwaway site, times it, and judges it against its target."""
