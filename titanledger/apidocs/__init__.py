"""How the API describes itself: its OpenAPI document, and the reference pages drawn from that."""
