"""The turn: deployment, phases, orders and moves."""
