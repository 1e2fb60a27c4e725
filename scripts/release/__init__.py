"""Records what a release promises, for tests/release/ to hold every later one to."""
