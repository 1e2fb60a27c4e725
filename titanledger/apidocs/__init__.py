"""How the API describes itself: its OpenAPI document, and the reference page drawn from that."""
