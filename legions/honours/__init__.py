"""Rolling for and picking battle honours."""
