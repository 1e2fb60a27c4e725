"""The round clock, which organisers work and every phone shows."""
