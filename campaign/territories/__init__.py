"""The map: who holds each territory, and what is at stake."""
